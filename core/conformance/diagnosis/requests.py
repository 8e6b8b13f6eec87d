"""A fault that arises at one request."""

from __future__ import annotations

import contextlib
from collections.abc import Callable

from c89.contracts import wire
from c89.core.conformance.diagnosis.findings import Inquiry, finding_of
from c89.core.conformance.diagnosis.request_text import render_request
from c89.core.conformance.isolation.jobs import Ask, Fault, Question
from c89.core.conformance.plan import command_line
from c89.core.conformance.report import Finding
from c89.core.conformance.shrinking import shrink_request
from c89.core.errors import InternalError
from c89.core.host.deep_stack import run_on_deep_stack

_NOT_ALONE = ". Alone, the request does not fail so: the plugin has a memory, or depends on chance"


def diagnose(inquiry: Inquiry, fault: Fault, found_in: str) -> Finding:
    finding = isolate(inquiry, fault, found_in)
    if finding is None:
        finding = finding_of(inquiry.plan, fault, found_in, [inquiry.plan.command()])
        if fault.question is not None:
            finding.found_in += _NOT_ALONE
            attach(inquiry, finding, fault.question)
    return finding


def isolate(inquiry: Inquiry, fault: Fault, found_in: str) -> Finding | None:
    """None unless the fault shows when its request is all that the plugin is asked."""
    if fault.question is None:
        return None
    plan, hasty = inquiry.plan, inquiry.plan_for_shrinking(fault)

    def alone(question: Question) -> Ask:
        return Ask([question], are_valid=fault.kind == "refused")

    def still_fails(question: Question) -> bool:
        return inquiry.has_time(fault) and fault.is_like(
            inquiry.cells.run(hasty, alone(question)).fault
        )

    if not fault.is_like(inquiry.cells.run(hasty, alone(fault.question)).fault):
        return None
    for question in dict.fromkeys([shrink(inquiry, fault.question, still_fails), fault.question]):
        confirmed = inquiry.run(alone(question)).fault
        if confirmed is not None and fault.is_like(confirmed):
            finding = finding_of(plan, confirmed, found_in, [plan.command()])
            attach(inquiry, finding, question)
            # `c89 replay` has nothing against delegation.
            if fault.kind != "delegation":
                hash_seed = inquiry.hash_seed_needed(alone(question), fault)
                finding.commands = [replay(inquiry, question, finding.request_file, hash_seed)]
            return finding
    return None


def shrink(inquiry: Inquiry, start: Question, still_fails: Callable[[Question], bool]) -> Question:
    smallest = start

    def fails(request: object) -> bool:
        nonlocal smallest
        question = Question(wire.encode(request), getattr(request, "level", start.level))
        if still_fails(question):
            smallest = question
        return smallest is question

    # Built-ins mend the candidates. A bug in one must not cost the author the finding.
    with contextlib.suppress(InternalError):
        shrink_request(wire.decode(start.document), fails, inquiry.attempts)
    return smallest


def attach(inquiry: Inquiry, finding: Finding, question: Question) -> None:
    finding.request = run_on_deep_stack(lambda: render_request(wire.decode(question.document)))
    finding.request_file = inquiry.save(".json", question.document + b"\n")


def replay(
    inquiry: Inquiry, question: Question, path: str, hash_seed: int | None, *flags: str
) -> str:
    level = [f"-O{question.level}"] if question.level and not inquiry.plan.is_pass else []
    return command_line(["replay", path, *level, *inquiry.plan.flags(), *flags], hash_seed)
