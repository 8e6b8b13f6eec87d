"""One run of `c89 verify`: the judgement, then any repair, and what the agents spent on both."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING

from c89.contracts.trials import Case
from c89.contracts.verify import VerifyAnswer, VerifyRequest
from c89.core.driver.options import Options
from c89.core.driver.settings import selection_of
from c89.core.driver.streams import complain
from c89.core.errors import Error
from c89.core.host.agent_options import require_extra
from c89.core.verify.campaign import verify_cases
from c89.core.verify.crew import Crew
from c89.core.verify.pool import Progress, TrialPool
from c89.core.verify.settings import Settings

if TYPE_CHECKING:
    from c89.core.verify.agent_store import AgentStore


@dataclasses.dataclass
class Run:
    """The reports add `more_text` and `more_json` to the answer. `halt` cut a repair short."""

    request: VerifyRequest
    answer: VerifyAnswer
    more_text: str = ""
    more_json: dict[str, object] = dataclasses.field(default_factory=dict)
    halt: Error | None = None


def run_verification(
    cases: Sequence[Case],
    options: Options,
    settings: Settings,
    repairs: bool,
    on_progress: Progress | None,
    crew: Crew | None = None,
) -> Run:
    """What was spent goes to standard error, however the run ends."""

    def judge_again(some: Sequence[Case]) -> VerifyAnswer:
        no_writing = dataclasses.replace(settings, most_written=0)
        return verify_cases(some, options, no_writing, pool, on_progress)[1]

    with contextlib.ExitStack() as stack:
        store = _open_store(options, repairs)
        pool = stack.enter_context(TrialPool(settings, crew))
        if store is not None:
            stack.callback(store.close)
            stack.callback(lambda: complain(map(str, store.notes_on(pool.traces))))
        run = Run(*verify_cases(cases, options, settings, pool, on_progress))
        if repairs:
            from c89.core.verify.repair import accounts
            from c89.core.verify.repair.rounds import Repairer

            repairer = Repairer(run.request, run.answer, store, pool, judge_again)
            try:
                repairer.repair()
            except Error as error:
                run.halt = error
            run.answer = repairer.answer()
            run.more_text = accounts.as_text(repairer.accounts())
            run.more_json["repair"] = accounts.as_json(repairer.accounts())
        if store is not None:
            run.more_json["spending"] = dataclasses.asdict(store.spending(pool.traces))
        return run


def _open_store(options: Options, repairs: bool) -> AgentStore | None:
    selection = selection_of(options)
    if not selection.every_agent:
        return None
    if not selection.broker:
        require_extra()
    from c89.core.verify.agent_store import AgentStore

    return AgentStore(selection, needs_cache=repairs)
