"""What a case should do, and how an outcome falls short of it."""

from __future__ import annotations

import signal
from itertools import zip_longest
from typing import Final, final

from c89.contracts.trials import Case, Outcome

_SHOWN_BYTES: Final = 60

_ENDINGS: Final = {
    "timed-out": "the program ran past its time limit",
    "too-much-output": "the program printed past its limit",
    "refused": "the program was refused",
    "not-linked": "the program did not assemble or link",
    "compiler-failed": "the compiler failed",
}


@final
class Expectation:
    """A refusal at the case's line, or else this status and this output."""

    def __init__(self, case: Case, status: int = 0, output: bytes = b"") -> None:
        self.case = case
        self.status = status
        self.output = output

    def shortfall(self, outcome: Outcome) -> str:
        """Why the outcome is wrong, or "" if it is right."""
        if self.case.refused_at is not None:
            return self._refusal_shortfall(outcome)
        if outcome.ending != "exited":
            return describe_ending(outcome)
        if outcome.output != self.output:
            return _first_difference(outcome.output, self.output)
        if outcome.status != self.status:
            return f"it exited with {outcome.status}, not {self.status}"
        return ""

    def _refusal_shortfall(self, outcome: Outcome) -> str:
        wanted = f"it should be refused at line {self.case.refused_at}"
        if outcome.ending == "compiler-failed":
            return f"{wanted}, but {describe_ending(outcome)}"
        if outcome.ending != "refused" or not outcome.complaints:
            return f"{wanted}, but was accepted"
        first = outcome.complaints[0]
        if (first.file, first.line) != (self.case.path, self.case.refused_at):
            return f"{wanted}, but the first error is at {first.file}:{first.line}"
        return ""


def needs_reference(case: Case) -> bool:
    return case.refused_at is None and (
        case.expected_output is None or case.expected_status is None
    )


def expectation_of(case: Case, reference: Outcome | None) -> Expectation | None:
    """None if only the reference could say, and its build did not exit."""
    if case.refused_at is not None:
        return Expectation(case)
    status, output = case.expected_status, case.expected_output
    if reference is not None and reference.ending == "exited":
        status = reference.status if status is None else status
        output = reference.output if output is None else output
    return None if status is None or output is None else Expectation(case, status, output)


def has_run(outcome: Outcome) -> bool:
    return outcome.ending not in ("refused", "not-linked", "compiler-failed")


def behave_alike(one: Outcome, other: Outcome) -> bool:
    """How much a program has printed when a limit stops it is a matter of chance."""
    was_stopped = one.ending in ("timed-out", "too-much-output")
    return one.ending == other.ending and (
        was_stopped or (one.status, one.output) == (other.status, other.output)
    )


def describe_ending(outcome: Outcome) -> str:
    if outcome.ending == "signalled":
        return f"the program was ended by a signal: {signal.strsignal(outcome.status)}"
    return _ENDINGS[outcome.ending]


def _first_difference(given: bytes, wanted: bytes) -> str:
    pairs = zip_longest(given.splitlines(True), wanted.splitlines(True), fillvalue=b"")
    number, (one, other) = next(
        entry for entry in enumerate(pairs, 1) if entry[1][0] != entry[1][1]
    )
    same = next(
        (index for index, pair in enumerate(zip(one, other)) if pair[0] != pair[1]),
        min(len(one), len(other)),
    )
    start = max(0, same - _SHOWN_BYTES // 2)
    return f"line {number} of the output is {_excerpt(one, start)}, not {_excerpt(other, start)}"


def _excerpt(line: bytes, start: int) -> str:
    if not line:
        return "missing"
    shown = repr(line[start : start + _SHOWN_BYTES])[1:]
    return ("..." if start else "") + shown + ("..." if len(line) > start + _SHOWN_BYTES else "")
