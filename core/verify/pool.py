"""Runs trials side by side: on this machine's processors, or on workers behind a broker."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from c89.contracts.trials import Outcome, Trial
from c89.core.errors import Error
from c89.core.verify.agent_builds import halt_of
from c89.core.verify.crew import Crew, LocalCrew
from c89.core.verify.settings import Settings

Progress = Callable[[int, int], None]
"""Is told how many trials are done, and how many there are."""


class TrialPool:
    """A context manager. Without a `crew` it has a local one.

    `traces` are those of the compiles so far that had agents.
    """

    def __init__(self, settings: Settings, crew: Crew | None = None) -> None:
        self.is_local = crew is None
        self.crew = crew or LocalCrew(settings)
        self.traces: list[str] = []

    def __enter__(self) -> TrialPool:
        return self

    def __exit__(self, *exception: object) -> None:
        self.crew.close()

    def run(self, trials: Sequence[Trial], on_progress: Progress | None = None) -> list[Outcome]:
        """The outcomes, in the order of the trials.

        If the agents cannot go on, it raises once the trials under way have stored their answers.
        """
        try:
            return self._share_out(trials, on_progress)
        except BaseException:
            # Some may be under way, and must not be taken for those of the next run.
            self.crew.close()
            raise

    def _share_out(self, trials: Sequence[Trial], on_progress: Progress | None) -> list[Outcome]:
        outcomes: dict[int, Outcome] = {}
        started = 0
        halt: Error | None = None
        while True:
            while started < len(trials) and halt is None and self.crew.has_room():
                self.crew.start(started, trials[started])
                started += 1
            if on_progress is not None:
                on_progress(len(outcomes), len(trials))
            if len(outcomes) == started:
                if halt is not None:
                    raise halt
                return [outcomes[index] for index in range(len(trials))]
            for number, outcome in self.crew.finished():
                outcomes[number] = outcome
                self.traces += filter(None, [outcome.trace])
                halt = halt or halt_of(outcome)
