"""Puts one role's cases to its agent, with the shadow on and the cache off.

Every other role has its default, so a score is that of one role alone.
"""

from __future__ import annotations

import contextlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from c89.core.agent.definitions import load_definition
from c89.core.agent.evaluation.cases import Case, request_for
from c89.core.agent.evaluation.scores import RoleScore, score_case
from c89.core.agent.settings import settings_of
from c89.core.agent.store.events import Ended, Troubled
from c89.core.agent.store.traces import Traces
from c89.core.agent.supervisor import Supervisor
from c89.core.driver.options import Options
from c89.core.errors import PluginError
from c89.core.host.agent_options import agent_name
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.selection import Selection
from c89.core.host.session import Session, TrialRunner

# After these, a low score would be the server's or the budget's, and not the model's.
_NO_FAULT_OF_THE_MODEL = (
    "agent-budget",
    "agent-key",
    "agent-unreachable",
    "agent-overloaded",
    "agent-rejected",
    "agent-timeout",
)


def examine(
    score: RoleScore, cases: Sequence[Case], options: Options, on_case: Callable[[], object]
) -> None:
    """Fill the score in, case by case, so that it holds what was done if this raises."""
    role = score.role
    with tempfile.TemporaryDirectory() as folder, _trial_runner(role) as runner:
        requests = [
            (case, request_for(role, case, Path(tempfile.mkdtemp(dir=folder)))) for case in cases
        ]
        session = Session(_selection(role, options), trial_runner=runner)
        with contextlib.closing(session):
            examiner = _Examiner(session, score, on_case)
            if runner is None:
                run_on_deep_stack(lambda: examiner.take_together(requests))
            else:
                # Trials run in child processes, which only the main thread can look after.
                for each in requests:
                    examiner.take(each)
    order = [case.name for case in cases]
    score.cases.sort(key=lambda each: order.index(each.name))


def require_ready(roles: Sequence[str], options: Options) -> None:
    """A mistake in the last role's settings must come to light before the others are paid for."""
    for role in roles:
        selection = _selection(role, options)
        selection.configured()
        settings = settings_of(role, selection.options_of(selection.agents[role]))
        load_definition(role, settings.definition)


def _selection(role: str, options: Options) -> Selection:
    name = agent_name(role)
    fixed = {f"{name}.shadow": "true", f"{name}.cache": "false"}
    return Selection([name], options={**options.plugin_options, **fixed})


class _Examiner:
    def __init__(self, session: Session, score: RoleScore, on_case: Callable[[], object]) -> None:
        self._session = session
        self._supervisor: Supervisor = session.supervisor
        self._team = self._supervisor.team
        self._score = score
        self._on_case = on_case
        self._agent = self._team.agents[score.role]
        score.model, score.trace = self._agent.settings.model, self._team.tracer.id
        score.definition = self._agent.definition.digest

    def take_together(self, requests: Sequence[tuple[Case, Any]]) -> None:
        self._team.turns.map(self.take, requests, self._agent.settings.concurrency)

    def take(self, asked: tuple[Case, Any]) -> None:
        case, request = asked
        number = self._supervisor.requests + 1
        failure = None
        try:
            self._session.call(request)
        except PluginError as error:
            failure = error
        everything = Traces(self._team.database).events(self._team.tracer.id)
        chain = [each for each in everything if getattr(each, "request", None) == number]
        # Only a fault has a code. An interrupted call, or a crash, says nothing of the model.
        ending = [each for each in chain if isinstance(each, Ended)][-1]
        if failure is not None and ending.verdict == "failed" and not ending.code:
            raise failure
        result = score_case(case, chain)
        faults = [each for each in chain if isinstance(each, Troubled)]
        if result.verdict != "passed" and faults and faults[-1].code in _NO_FAULT_OF_THE_MODEL:
            failure = PluginError(f"{self._score.role}: {faults[-1].detail} [{faults[-1].code}]")
            failure.code = faults[-1].code
            raise failure
        self._score.cases.append(result)
        self._on_case()


@contextlib.contextmanager
def _trial_runner(role: str) -> Iterator[TrialRunner | None]:
    from c89.core.verify.ledger import Ledger
    from c89.core.verify.pool import TrialPool
    from c89.core.verify.settings import Settings

    with TrialPool(Settings()) as pool:
        yield Ledger(pool, None) if role == "verify" else None
