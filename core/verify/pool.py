"""Runs trials side by side, in workers that are started once and stay warm.

A worker is a new interpreter, not a fork of this one, so the caller may have threads. It has a
session of its own, so Ctrl-C reaches only the caller, who then closes the pool.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from multiprocessing.connection import Pipe, wait
from typing import Any

from c89.contracts.trials import Outcome, Trial
from c89.core.errors import Error, ToolError
from c89.core.verify.agent_builds import halt_of
from c89.core.verify.packing import pack, unpack
from c89.core.verify.sandbox import UNCONFINED, find_sandbox
from c89.core.verify.settings import Settings

Progress = Callable[[int, int], None]
"""Is told how many trials are done, and how many there are."""


class TrialPool:
    """A context manager. Workers start as they are needed, up to `settings.jobs`.

    `traces` are those of the compiles so far that had agents.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._workers: list[Worker] = []
        self._has_probed = False
        self.traces: list[str] = []

    def __enter__(self) -> TrialPool:
        return self

    def __exit__(self, *exception: object) -> None:
        self._close()

    def run(self, trials: Sequence[Trial], on_progress: Progress | None = None) -> list[Outcome]:
        """The outcomes, in the order of the trials.

        If the agents cannot go on, it raises once the trials under way have stored their answers.
        """
        try:
            while len(self._workers) < min(self._settings.jobs, len(trials)):
                self._workers.append(Worker("c89.core.verify.worker", {}))
                self._workers[-1].send(self._settings)
            if any(each.case.refused_at is None and not each.case.is_written for each in trials):
                self._say_if_unconfined()
            return self._share_out(trials, on_progress)
        except BaseException:
            # Some may be busy, and their answers must not be taken for those of the next run.
            self._close()
            raise

    def _share_out(self, trials: Sequence[Trial], on_progress: Progress | None) -> list[Outcome]:
        outcomes: dict[int, Outcome] = {}
        waiting = list(reversed(range(len(trials))))
        busy: dict[Worker, int] = {}
        halt: Error | None = None
        while True:
            for worker in self._workers:
                if waiting and halt is None and worker not in busy:
                    busy[worker] = waiting.pop()
                    worker.send(trials[busy[worker]])
            if on_progress is not None:
                on_progress(len(outcomes), len(trials))
            if not busy:
                if halt is not None:
                    raise halt
                return [outcomes[index] for index in range(len(trials))]
            ready = wait([worker.connection for worker in busy])
            for worker in [each for each in busy if each.connection in ready]:
                outcome = outcomes[busy.pop(worker)] = worker.receive()
                self.traces += filter(None, [outcome.trace])
                halt = halt or halt_of(outcome)

    def _say_if_unconfined(self) -> None:
        if not self._has_probed and find_sandbox() is None:
            print(f"c89: note: {UNCONFINED}", file=sys.stderr)
        self._has_probed = True

    def _close(self) -> None:
        # A second Ctrl-C must not cut this short.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            for worker in self._workers:
                worker.connection.close()
            while self._workers:
                self._workers.pop().process.wait()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class Worker:
    """An interpreter that runs `module`, whose standard input is the far end of `connection`."""

    def __init__(self, module: str, variables: Mapping[str, str]) -> None:
        # It finds the plugins that this process does, and none in the working directory.
        path = os.pathsep.join(filter(None, sys.path))
        environment = {**os.environ, **variables, "PYTHONPATH": path}
        try:
            self.connection, far_end = Pipe()
            with far_end:
                self.process = subprocess.Popen(
                    [sys.executable, "-P", "-m", module],
                    stdin=far_end.fileno(),
                    stdout=subprocess.DEVNULL,
                    env=environment,
                    start_new_session=True,
                )
        except OSError as error:
            raise ToolError(f"cannot start a worker: {error.strerror}") from None

    def send(self, message: object) -> None:
        try:
            self.connection.send_bytes(pack(message))
        except ConnectionError:
            raise self._loss() from None

    def receive(self) -> Any:
        """Its answer. One that is an Error is raised."""
        try:
            answer = unpack(self.connection.recv_bytes())
        except (EOFError, ConnectionError):
            raise self._loss() from None
        if isinstance(answer, Error):
            raise answer
        return answer

    def _loss(self) -> ToolError:
        return ToolError(f"a worker ended unexpectedly, with status {self.process.wait()}")
