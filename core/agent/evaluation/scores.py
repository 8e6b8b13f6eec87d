"""What a request's events say of a case, and what the cases say of a role."""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from c89.core.agent.evaluation.cases import Case
from c89.core.agent.store import events

PASS_MARK = 0.8

Verdict = Literal["passed", "failed", "too-large", "declined"]
Agreement = Literal["same", "different", "undecided", "none"]


@dataclass(frozen=True)
class CaseScore:
    """A case has passed if its answer got by the checker, or if invalid, drew an error."""

    name: str
    is_hard: bool
    verdict: Verdict
    at_first_try: bool
    agreement: Agreement
    detail: str
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    seconds: float


@dataclass
class RoleScore:
    """Rates are over the cases that the model was really given, and None if there were none."""

    role: str
    model: str = ""
    definition: str = ""
    trace: str = ""
    cases: list[CaseScore] = field(default_factory=list)

    @property
    def scored(self) -> list[CaseScore]:
        return [each for each in self.cases if each.verdict in ("passed", "failed")]

    @property
    def first_try(self) -> float | None:
        return _share([each.at_first_try for each in self.scored])

    @property
    def final(self) -> float | None:
        return _share([each.verdict == "passed" for each in self.scored])

    @property
    def hard(self) -> float | None:
        return _share([each.verdict == "passed" for each in self.scored if each.is_hard])

    @property
    def agreement(self) -> float | None:
        """How often it passed and no difference from the default was found."""
        return _share([each.agreement in ("same", "undecided") for each in self.scored])

    @property
    def is_flagged(self) -> bool:
        return min(self.final or 0, self.agreement or 0) < PASS_MARK

    @property
    def tokens(self) -> int:
        return sum(each.input_tokens + each.output_tokens for each in self.cases)

    @property
    def cost(self) -> float | None:
        return _total([each.cost for each in self.cases])

    @property
    def latency(self) -> float | None:
        """The median of the seconds that a case's calls took together."""
        return statistics.median(each.seconds for each in self.scored) if self.scored else None

    def count(self, verdict: Verdict) -> int:
        return sum(each.verdict == verdict for each in self.cases)


def score_case(case: Case, chain: Sequence[events.Event]) -> CaseScore:
    """`chain` has the events of the case's request."""
    tries = [each for each in chain if isinstance(each, events.Tried)]
    *rounds, ending = [each for each in chain if isinstance(each, events.Ended)]
    verdict, detail = _verdict(case, ending, tries, chain)
    was_refused = bool(rounds) or any(each.verdict == "refused" for each in tries)
    agreement: Agreement = "same" if verdict == "passed" else "none"
    for shadow in (each for each in chain if isinstance(each, events.Shadowed)):
        if verdict == "passed" and (shadow.differences or not shadow.is_complete):
            agreement = "different" if shadow.differences else "undecided"
        detail = "; ".join(shadow.differences) or detail
    paid = [each for each in tries if not each.is_cached]
    return CaseScore(
        case.name,
        case.is_hard,
        verdict,
        verdict == "passed" and not was_refused,
        agreement,
        detail,
        len(paid),
        sum(each.input_tokens for each in paid),
        sum(each.output_tokens for each in paid),
        _total([each.cost for each in paid]),
        sum(each.seconds for each in paid),
    )


def _verdict(
    case: Case, ending: events.Ended, tries: list[events.Tried], chain: Sequence[events.Event]
) -> tuple[Verdict, str]:
    if ending.verdict == "declined":
        return "declined", ending.detail
    # An optional piece can go unanswered in a request that ends well.
    answered = {each.subject for each in tries if each.verdict != "refused"}
    for fault in (each for each in reversed(chain) if isinstance(each, events.Troubled)):
        if fault.subject not in answered:
            was_tried = any(each.subject == fault.subject for each in tries)
            is_too_large = fault.code == "agent-context" and not was_tried
            return "too-large" if is_too_large else "failed", f"{fault.detail} [{fault.code}]"
    if ending.verdict == "failed":
        return "failed", ending.detail
    if not tries:
        return "declined", "nothing was put to the model"
    if (ending.verdict == "errors") != case.is_invalid:
        return "failed", "it missed the error" if case.is_invalid else "it found an error"
    return "passed", ""


def _share(outcomes: Sequence[bool]) -> float | None:
    return sum(outcomes) / len(outcomes) if outcomes else None


def _total(costs: Sequence[float | None]) -> float | None:
    return None if None in costs else sum(filter(None, costs))
