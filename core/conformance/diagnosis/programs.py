"""A program that is built wrongly, or not at all, or that should not have been."""

from __future__ import annotations

import dataclasses
import difflib
import re
import signal
from collections.abc import Callable

from c89.contracts.trials import Outcome
from c89.core.conformance.corpus import Program
from c89.core.conformance.diagnosis import requests
from c89.core.conformance.diagnosis.findings import HASTY_TIMEOUT, MEANINGS, Inquiry, finding_of
from c89.core.conformance.isolation.cells import HASH_SEEDS, Cells
from c89.core.conformance.isolation.jobs import Fault, Result
from c89.core.conformance.plan import Plan, command_line
from c89.core.conformance.report import Finding
from c89.core.conformance.schedule import Exercise, Variant
from c89.core.conformance.shrinking import shrink_source
from c89.core.errors import ToolError

# Their requests hold typed trees, so it is the source that can be shrunk.
_TYPED_ROLES = ("symbols", "typecheck", "declarator", "consteval", "irgen")
# Shrinking must not make a program whose behaviour is undefined.
SUSPICIONS = ("-Werror=return-type", "-Werror=format", "-Werror=implicit-function-declaration")
_LINES_COMPARED = 8


def behaves_as(result: Result, expected: Outcome) -> bool:
    seen = result.behaviour
    return seen is not None and _essence(seen) == _essence(expected)


def is_rightly_refused(result: Result, program: Program) -> bool:
    complaint = result.fault.complaint if result.fault else None
    place = (program.name, program.refused_at)
    return complaint is not None and (complaint.file, complaint.line) == place


def behaviour_under_builtins(cells: Cells, plan: Plan, program: Program) -> Outcome:
    result = cells.run(_lenient(plan), Exercise(program, Variant(0)).build(None))
    if result.behaviour is None or result.behaviour.ending != "exited":
        why = result.fault.message if result.fault else "it does not run to its end"
        raise ToolError(f"{program.title} fails even without the plugin: {why}")
    return result.behaviour


def diagnose(inquiry: Inquiry, exercise: Exercise, result: Result, expected: Outcome) -> Finding:
    """`result` is of a valid program."""
    fault = result.fault
    if fault is not None and fault.question is not None:
        return _at_a_request(inquiry, exercise, fault)
    if not inquiry.plan.plugin().is_builtin:
        usual = behaviour_under_builtins(inquiry.cells, inquiry.plan, exercise.program)
        if _essence(usual) != _essence(expected):
            raise ToolError(f"{exercise.program.title} misbehaves even without the plugin")
    if fault is not None:
        return _not_built(inquiry, exercise, fault)
    return _misbehaving(inquiry, exercise, result, expected)


def diagnose_invalid(inquiry: Inquiry, exercise: Exercise, result: Result) -> Finding:
    fault, line = result.fault, exercise.program.refused_at
    if fault is not None and fault.question is not None:
        return _at_a_request(inquiry, exercise, fault)
    if fault is not None and fault.kind != "refused":
        finding = finding_of(inquiry.plan, fault, exercise.title, [])
    elif fault is None:
        finding = Finding("accepted", "an invalid program was accepted", exercise.title)
    else:
        message = f"the first error is not on line {line}"
        finding = Finding("wrong-line", message, exercise.title, actual=fault.message)
    finding.meaning = finding.meaning or MEANINGS[finding.kind]
    usual = inquiry.cells.run(_lenient(inquiry.plan), exercise.build(None)).fault
    finding.expected = f"an error on line {line}" + (
        f", such as:\n{usual.message}" if usual else ""
    )
    _attach(inquiry, finding, exercise)
    finding.commands = [command_line([finding.program_file, *exercise.flags(inquiry.plan)])]
    return finding


def _at_a_request(inquiry: Inquiry, exercise: Exercise, fault: Fault) -> Finding:
    is_typed = inquiry.plan.role in _TYPED_ROLES
    finding = None if is_typed else requests.isolate(inquiry, fault, exercise.title)
    if finding is not None:
        return finding
    smallest, fault = _shrink_for(inquiry, exercise, fault, lambda candidate: True)
    finding = requests.isolate(inquiry, fault, exercise.title) if is_typed else None
    if finding is None:
        return _with_compile(inquiry, smallest, fault)
    _attach(inquiry, finding, smallest)
    return finding


def _not_built(inquiry: Inquiry, exercise: Exercise, fault: Fault) -> Finding:
    reference = _Reference(inquiry, exercise)

    def is_valid(candidate: Exercise) -> bool:
        return reference.behaviour(candidate, 0) is not None

    return _with_compile(inquiry, *_shrink_for(inquiry, exercise, fault, is_valid))


def _shrink_for(
    inquiry: Inquiry, exercise: Exercise, fault: Fault, is_suitable: Callable[[Exercise], bool]
) -> tuple[Exercise, Fault]:
    hasty = inquiry.plan_for_shrinking(fault)

    def still_fails(candidate: Exercise) -> bool:
        if not inquiry.has_time(fault):
            return False
        build = dataclasses.replace(candidate.build(hasty), runs=False)
        return fault.is_like(inquiry.cells.run(hasty, build).fault) and is_suitable(candidate)

    smallest = _shrink(inquiry, exercise, still_fails)
    confirmed = inquiry.run(smallest.build(inquiry.plan)).fault
    return (smallest, confirmed) if confirmed and fault.is_like(confirmed) else (exercise, fault)


def _with_compile(inquiry: Inquiry, exercise: Exercise, fault: Fault) -> Finding:
    plan = inquiry.plan
    finding = finding_of(plan, fault, exercise.title, [plan.command()])
    _attach(inquiry, finding, exercise)
    if fault.kind != "delegation":
        words = [finding.program_file, *exercise.flags(plan)]
        # Nothing is to be left in the user's folder.
        if "-fsyntax-only" not in words:
            words.insert(0, "run")
        finding.commands = [
            command_line(words, inquiry.hash_seed_needed(exercise.build(plan), fault))
        ]
    return finding


def _misbehaving(
    inquiry: Inquiry, exercise: Exercise, result: Result, expected: Outcome
) -> Finding:
    plan = inquiry.plan
    actual = result.behaviour or Outcome("not-linked")
    is_endless = actual.ending == "timed-out"
    reference = _Reference(inquiry, exercise)

    def seen(candidate: Exercise, hash_seed: int = HASH_SEEDS[0]) -> Outcome | None:
        build = dataclasses.replace(candidate.build(plan), run_timeout=HASTY_TIMEOUT)
        return inquiry.run(build, hash_seed).behaviour

    def still_fails(candidate: Exercise) -> bool:
        nonlocal actual, expected
        right = reference.behaviour(candidate, 0) if inquiry.has_time() else None
        wrong = right and seen(candidate)
        if right is None or wrong is None or _essence(wrong) == _essence(right):
            return False
        if wrong.ending == "timed-out" and not is_endless:
            return False
        optimised = reference.behaviour(candidate, 2)
        if optimised is None or _essence(optimised) != _essence(right):
            return False
        actual, expected = wrong, right
        return True

    smallest = _shrink(inquiry, exercise, still_fails)
    others = [seen(smallest, seed) for seed in HASH_SEEDS[1:]]
    is_sometimes_right = any(each and _essence(each) == _essence(expected) for each in others)
    finding = Finding("wrong-behaviour", _describe(actual, expected), exercise.title)
    finding.meaning = MEANINGS[finding.kind]
    finding.expected, finding.actual = _differences(expected, actual)
    _attach(inquiry, finding, smallest)
    start = ["run", finding.program_file]
    finding.commands = [
        command_line(
            [*start, *smallest.flags(plan)], HASH_SEEDS[0] if is_sometimes_right else None
        ),
        command_line([*start, *smallest.program.flags]),
    ]
    return finding


class _Reference:
    """Says what cut-down forms of a program do under the built-ins."""

    def __init__(self, inquiry: Inquiry, original: Exercise) -> None:
        self._inquiry = inquiry
        self._arrays = self._run(original, 0).arrays

    def behaviour(self, exercise: Exercise, level: int) -> Outcome | None:
        """None if there is a sign that it is undefined, or the exit status is not 0."""
        result = self._run(exercise, level)
        seen = result.behaviour
        is_sound = seen is not None and (seen.ending, seen.status) == ("exited", 0)
        return seen if is_sound and result.arrays <= self._arrays else None

    def _run(self, exercise: Exercise, level: int) -> Result:
        build = Exercise(exercise.program, Variant(level, SUSPICIONS)).build(None)
        build = dataclasses.replace(build, run_timeout=HASTY_TIMEOUT)
        return self._inquiry.cells.run(_lenient(self._inquiry.plan), build)


def _lenient(plan: Plan) -> Plan:
    """For a build by the built-ins, of which the plugin may be one."""
    return dataclasses.replace(plan, may_delegate=True)


def _shrink(inquiry: Inquiry, start: Exercise, still_fails: Callable[[Exercise], bool]) -> Exercise:
    def having(source: str) -> Exercise:
        return Exercise(dataclasses.replace(start.program, source=source), start.variant)

    source = start.program.source
    source = shrink_source(source, lambda text: still_fails(having(text)), inquiry.attempts)
    # The attempts may have run out before the shrinker came to this.
    tidy = having(re.sub(r"\n{3,}", "\n\n", source).strip("\n") + "\n")
    return tidy if tidy.program.source != source and still_fails(tidy) else having(source)


def _attach(inquiry: Inquiry, finding: Finding, exercise: Exercise) -> None:
    finding.program = exercise.program.source
    finding.program_file = inquiry.save(".c", finding.program.encode("latin-1"))


def _essence(outcome: Outcome) -> tuple[str, int, bytes]:
    return outcome.ending, outcome.status, outcome.output


def _describe(actual: Outcome, expected: Outcome) -> str:
    if actual.ending == "signalled":
        return f"the compiled program was ended by a signal: {signal.strsignal(actual.status)}"
    if actual.ending == "timed-out":
        return "the compiled program did not end"
    if actual.ending == "too-much-output":
        return "the compiled program printed without end"
    if actual.ending != "exited":
        return "the linker made no program"
    if actual.status != expected.status:
        return f"the compiled program exited with {actual.status}, not {expected.status}"
    return "the compiled program printed the wrong output"


def _differences(expected: Outcome, actual: Outcome) -> tuple[str, str]:
    """The first lines of each output that the other lacks."""
    if expected.output == actual.output or actual.ending != "exited":
        return "", ""
    right, wrong = (each.output.decode("latin-1").split("\n") for each in (expected, actual))
    changes = [
        change
        for change in difflib.SequenceMatcher(None, right, wrong[: 2 * len(right)]).get_opcodes()
        if change[0] != "equal"
    ]
    missing = [line for _, start, end, _, _ in changes for line in right[start:end]]
    surplus = [line for _, _, _, start, end in changes for line in wrong[start:end]]
    return _excerpt(missing), _excerpt(surplus)


def _excerpt(lines: list[str]) -> str:
    return "\n".join(line[:200] for line in lines[:_LINES_COMPARED]) or "(nothing)"
