"""A verification: each case that did not pass, then coverage and the counts."""

from __future__ import annotations

import re
import textwrap

from c89.contracts.verify import CaseResult, VerifyAnswer, VerifyRequest, WrittenCase

_WIDTH = 100
_DETAIL_LINES = 8
_UNPRINTABLE = re.compile("[^\t -~]")


def render(request: VerifyRequest, answer: VerifyAnswer, in_full: bool = False) -> str:
    """What coverage missed is cut to a line, unless it is wanted `in_full`."""
    lines = [line for result in answer.results for line in describe(result)]
    lines += [line for written in answer.written for line in describe_written(written)]
    lines += [f"note: {note}" for note in answer.notes]
    coverage = answer.coverage
    lines += _coverage("grammar rules", coverage.rules_reached, coverage.rules_missed, in_full)
    lines += _coverage(
        "constraints", coverage.constraints_reached, coverage.constraints_missed, in_full
    )
    likenesses = [result.similarity for result in answer.results if result.similarity is not None]
    if likenesses:
        lines.append(
            f"mean similarity to the reference's code: {sum(likenesses) / len(likenesses):.0%}"
        )
    if answer.written:
        added = [written.result.verdict for written in answer.written]
        lines.append(
            f"model-written cases, counted apart: {added.count('pass')} passed, "
            f"{added.count('fail')} failed"
        )
    verdicts = [result.verdict for result in answer.results]
    lines.append(
        f"{verdicts.count('pass')} passed, {verdicts.count('fail')} failed, "
        f"{verdicts.count('skip')} skipped (pass rate {answer.pass_rate:.1%})"
    )
    return "\n".join(lines) + "\n"


def describe(result: CaseResult) -> list[str]:
    """The lines for one case. One that passed has none, unless there is information on it."""
    notes: list[str] = []
    if result.verdict == "fail":
        notes += result.outcome.detail.splitlines()[:_DETAIL_LINES]
    if result.verdict == "skip" and result.reference is not None:
        notes += result.reference.detail.splitlines()[:_DETAIL_LINES]
    if result.blame is not None:
        where = f", in function '{result.blame.function}'" if result.blame.function else ""
        notes.append(f"blame: {result.blame.summary}{where}")
        notes += [f"  {experiment}" for experiment in result.blame.experiments]
    if result.explanation:
        notes.append(f"the model's explanation, unchecked: {result.explanation}")
    notes += result.outcome.agent_notes
    if result.outcome.trace and (notes or result.verdict == "fail"):
        notes.append(f"trace: {result.outcome.trace}")
    notes += [f"cppcheck: {finding}" for finding in result.outcome.findings]
    if result.similarity is not None:
        notes.append(f"similarity: {result.similarity:.0%}")
    if result.verdict == "pass" and not notes:
        return []
    heading = f"{result.verdict.upper()} {result.path}" + (
        f": {result.reason}" if result.reason else ""
    )
    return [heading, *(f"  {note}" for note in notes)]


def describe_written(written: WrittenCase) -> list[str]:
    """Its verdict and its source. What the program printed cannot drive a terminal."""
    lines = describe(written.result) or [f"PASS {written.result.path}"]
    lines.append(f"  model-written, for the rule '{written.rule}':")
    lines += [f"    {line}".rstrip() for line in written.case.source.splitlines()]
    return [_UNPRINTABLE.sub("?", line) for line in lines]


def _coverage(what: str, reached: list[str], missed: list[str], in_full: bool) -> list[str]:
    line = f"{what}: {len(reached)} of {len(reached) + len(missed)} reached"
    if missed:
        line += f"; missed: {' '.join(missed)}"
    return textwrap.wrap(
        line,
        _WIDTH,
        subsequent_indent="  ",
        break_on_hyphens=False,
        max_lines=None if in_full else 1,
        placeholder=" ... (--coverage lists all)",
    )
