"""Asks requests again, in other processes and another order, and finds why an answer changed."""

from __future__ import annotations

from collections.abc import Callable

from c89.core.conformance.diagnosis import requests
from c89.core.conformance.diagnosis.findings import MEANINGS, Inquiry
from c89.core.conformance.isolation.cells import HASH_SEEDS, Cells
from c89.core.conformance.isolation.jobs import Ask, Question
from c89.core.conformance.plan import Plan
from c89.core.conformance.report import Finding

_FOUND_IN = "a request that was asked again"


def compare(
    start_inquiry: Callable[[], Inquiry], cells: Cells, plan: Plan, questions: list[Question]
) -> Finding | None:
    # The second order starts with the request that the first asks last, and asks it twice.
    orders = [questions, [*questions[-1:], *reversed(questions)], questions]
    first_answers: dict[Question, bytes] = {}
    for hash_seed, order in zip(HASH_SEEDS, orders):
        result = cells.run(plan, Ask(order), hash_seed)
        for question, digest in zip(order, result.digests):
            if first_answers.setdefault(question, digest) != digest:
                return _diagnose(start_inquiry(), question)
        if result.fault is not None:
            # It did not fail when it was first asked.
            failed = order[min(len(result.digests), len(order) - 1)]
            finding = _diagnose(start_inquiry(), failed)
            finding.actual, finding.trace = result.fault.message, result.fault.trace
            return finding
    return None


def _diagnose(inquiry: Inquiry, question: Question) -> Finding:
    def answer(question: Question, hash_seed: int) -> list[bytes]:
        return inquiry.run(Ask([question]), hash_seed).digests

    def differs(question: Question, hash_seed: int) -> bool:
        return answer(question, usual) != answer(question, hash_seed)

    usual = HASH_SEEDS[0]
    other = next((seed for seed in HASH_SEEDS if differs(question, seed)), None)
    finding = Finding("nondeterministic", "", _FOUND_IN, meaning=MEANINGS["nondeterministic"])
    if other is None:
        finding.message = (
            "the answer to a request changes with those that came before it: "
            "look for a counter, a cache or a default argument that outlives a request"
        )
        requests.attach(inquiry, finding, question)
        finding.commands = [inquiry.plan.command()]
        return finding
    finding.message = (
        "the same request gets different answers from run to run: "
        "look for a use of chance, the time, or a process's number"
        if other == usual
        else "the same request gets different answers in different processes: "
        "look for a loop over a set, or a use of hash() or id()"
    )
    # An answer that changes only now and then would make a poor example.
    question = requests.shrink(
        inquiry,
        question,
        lambda each: inquiry.has_time() and all(differs(each, other) for _ in range(2)),
    )
    requests.attach(inquiry, finding, question)
    finding.commands = [
        requests.replay(inquiry, question, finding.request_file, seed, "--format=json")
        for seed in (usual, other)
    ]
    return finding
