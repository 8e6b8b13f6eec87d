"""Repairs in rounds: doubt the blamed answers, then judge again each case that used any of them.

The cache counts the tries, so those that the checkers took are not given again.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from c89.contracts.trials import Case, Player, Setup, Trial
from c89.contracts.verify import CaseResult, VerifyAnswer, VerifyRequest, WrittenCase
from c89.core.agent.faults import quoted
from c89.core.agent.store.events import Event, Tried
from c89.core.host.byte_text import to_native
from c89.core.kit.verifying.campaign import sum_up
from c89.core.kit.verifying.judging import has_run
from c89.core.kit.verifying.setups import with_players
from c89.core.verify.agent_store import AgentStore
from c89.core.verify.pool import TrialPool
from c89.core.verify.repair.accounts import Account, Ending, Retry
from c89.core.verify.repair.suspects import (
    has_found_errors,
    has_handed_over,
    suspects,
    used_answers,
)

_RULE = "behaviour"
# A new answer can make new pieces, which have tries of their own.
_MOST_ROUNDS = 10


@dataclass(eq=False)
class _Patient:
    """`doubted` are the answers to blame for its latest result, and `keys` all that it used."""

    case: Case
    result: CaseResult
    account: Account | None = None
    doubted: list[Tried] = field(default_factory=list)
    keys: set[str] | None = None


class Repairer:
    """There is no `store` if there are no agents."""

    def __init__(
        self,
        request: VerifyRequest,
        answer: VerifyAnswer,
        store: AgentStore | None,
        pool: TrialPool,
        judge: Callable[[Sequence[Case]], VerifyAnswer],
    ) -> None:
        self._setup = request.setup
        self._first = answer
        self._store = store
        self._pool = pool
        self._judge = judge
        self._given = [_Patient(*pair) for pair in zip(request.cases, answer.results)]
        self._written = [_Patient(each.case, each.result) for each in answer.written]
        self._patients = self._given + self._written

    def repair(self) -> None:
        """If it raises, the answer and the accounts are those of the last whole round."""
        judged = self._patients
        try:
            for rounds_left in reversed(range(_MOST_ROUNDS + 1)):
                self._diagnose(judged)
                keys = self._send_back(judged, rounds_left > 0)
                if not keys:
                    return
                judged = [each for each in self._patients if not keys.isdisjoint(self._keys(each))]
                for patient, result in zip(
                    judged, self._judge([each.case for each in judged]).results
                ):
                    patient.result, patient.doubted, patient.keys = result, [], None
        finally:
            self._drop_hopeless()

    def answer(self) -> VerifyAnswer:
        answer = sum_up([patient.result for patient in self._given])
        answer.notes = self._first.notes
        answer.written = tuple(
            WrittenCase(first.rule, first.case, first.reach, patient.result)
            for first, patient in zip(self._first.written, self._written)
        )
        return answer

    def accounts(self) -> list[Account]:
        return [patient.account for patient in self._patients if patient.account is not None]

    def _diagnose(self, patients: list[_Patient]) -> None:
        """Settle each account that needs no retry, and find the answers to doubt for the rest."""
        curable = []
        for patient in patients:
            result, roles = patient.result, self._blamed_roles(patient.result)
            if result.verdict != "fail":
                if patient.account is None:
                    continue
                if has_handed_over(self._events(result.outcome.trace)):
                    _settle(patient, "needs-a-person", "it passes only with --fallback")
                else:
                    _settle(patient, "helped")
            elif not roles:
                _settle(patient, "not-an-agent")
            elif result.outcome.agent_fault:
                _settle(patient, "needs-a-person", f"the {roles[0]} agent has no usable answer")
            elif any(has_found_errors(self._events(result.outcome.trace), each) for each in roles):
                _settle(patient, "needs-a-person", "the agent says that the program has an error")
            else:
                _settle(patient, "unfinished")
                curable.append((patient, roles))
        # The answers come from the cache, so only the defaults have work to do.
        shadowed = self._pool.run(
            [Trial(each.case, _with_shadows(self._setup, roles), []) for each, roles in curable]
        )
        for (patient, roles), outcome in zip(curable, shadowed):
            first, blame = patient.result.outcome, patient.result.blame
            assert blame is not None
            events = self._events((outcome if outcome.ending == first.ending else first).trace)
            patient.doubted = [
                each for role in roles for each in suspects(events, role, blame.function)
            ]

    def _send_back(self, patients: list[_Patient], may_retry: bool) -> set[str]:
        """The keys of the answers that are dropped, to be asked for again."""
        keys: set[str] = set()
        for patient in patients:
            if patient.account is None or patient.account.ending != "unfinished":
                continue
            assert self._store is not None
            cache, most_tries = self._store.cache, self._store.most_tries
            hopeful = [
                each
                for each in patient.doubted
                if may_retry
                and (each.key in keys or cache.entry(each.key).tries < most_tries[each.role])
            ]
            if not hopeful:
                why = (
                    "the tries have run out" if patient.doubted else "no stored answer is to blame"
                )
                _settle(patient, "needs-a-person", why)
                continue
            for each in hopeful:
                cache.doubt(each.key, each.role, _RULE, _evidence(patient))
                keys.add(each.key)
            subjects = [f"{each.role}: {each.subject}" for each in hopeful]
            patient.account.retries.append(Retry(subjects, _shortfall(patient)))
        return keys

    def _drop_hopeless(self) -> None:
        """Not before the end, or another case that uses the answer would get it new tries."""
        for patient in self._patients:
            if patient.account is not None and patient.account.ending == "needs-a-person":
                for each in patient.doubted:
                    assert self._store is not None
                    self._store.cache.doubt(each.key, each.role, _RULE, _evidence(patient))
                    self._store.cache.start_afresh(each.key)

    def _blamed_roles(self, result: CaseResult) -> list[str]:
        agents = [(each.role, each.name) for each in self._setup.players if each.is_agent]
        blamed = [] if result.blame is None else result.blame.suspects
        return [each.role for each in blamed if (each.role, each.plugin) in agents]

    def _keys(self, patient: _Patient) -> set[str]:
        if patient.keys is None:
            used = used_answers(self._events(patient.result.outcome.trace))
            patient.keys = {each.key for each in used}
        return patient.keys | {each.key for each in patient.doubted}

    def _events(self, trace: str) -> list[Event]:
        return [] if self._store is None else self._store.traces.events(trace)


def _settle(patient: _Patient, ending: Ending, why: str = "") -> None:
    account = patient.account = patient.account or Account(patient.case.path)
    account.ending, account.why = ending, why


def _with_shadows(setup: Setup, roles: list[str]) -> Setup:
    players = [
        Player(each.role, each.name, each.selector, [*each.options, "shadow=true"], False, True)
        if each.role in roles
        else each
        for each in setup.players
    ]
    return with_players(setup, players)


def _shortfall(patient: _Patient) -> str:
    result = patient.result
    said = "" if has_run(result.outcome) else result.outcome.detail
    return quoted(to_native(f"{result.reason}: {said}" if said else result.reason))


def _evidence(patient: _Patient) -> str:
    """How the program behaved. Nothing of a default's answer is in it."""
    count = len(patient.doubted)
    cause = (
        "This answer is the likely cause."
        if count == 1
        else f"This answer is one of {count} that may be the cause: if it is right, repeat it."
    )
    return f"the program that was compiled with it went wrong: {_shortfall(patient)}. {cause}"
