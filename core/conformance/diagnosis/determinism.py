"""Asks requests again, in other processes and another order, and finds why an answer changed."""

from __future__ import annotations

from collections.abc import Callable

from c89.core.conformance.diagnosis import requests
from c89.core.conformance.diagnosis.findings import MEANINGS, Inquiry
from c89.core.conformance.isolation.cells import HASH_SEEDS, Cells
from c89.core.conformance.isolation.jobs import Ask, Question
from c89.core.conformance.plan import Plan
from c89.core.conformance.report import Finding

_USUAL_SEED = HASH_SEEDS[0]
_BY_CHANCE = (
    "the same request gets different answers from run to run: "
    "look for a use of chance, the time, or a process's number"
)
_BY_PROCESS = (
    "the same request gets different answers in different processes: "
    "look for a loop over a set, or a use of hash() or id()"
)
_BY_HISTORY = (
    "the answer to a request changes with those that came before it: "
    "look for a counter, a cache or a default argument that outlives a request"
)
_SELDOM = (
    "the same request got different answers, but not when it was tried alone or after one other: "
    "look for a use of chance, or for state that builds up over many requests"
)


def compare(
    start_inquiry: Callable[[], Inquiry], cells: Cells, plan: Plan, questions: list[Question]
) -> Finding | None:
    orders = [questions, [*questions[-1:], *reversed(questions)], questions]
    first_answers: dict[Question, bytes] = {}
    for hash_seed, order in zip(HASH_SEEDS, orders):
        result = cells.run(plan, Ask(order), hash_seed)
        for question, digest in zip(order, result.digests):
            if first_answers.setdefault(question, digest) != digest:
                return _diagnose(start_inquiry(), question, questions)
        fault = result.fault
        if fault is not None:
            # In the earlier stages, this request was answered.
            finding = _diagnose(start_inquiry(), fault.question or order[-1], questions)
            finding.actual, finding.trace = fault.message, fault.trace
            return finding
    return None


def _diagnose(inquiry: Inquiry, question: Question, others: list[Question]) -> Finding:
    def answer(asked: list[Question], hash_seed: int = _USUAL_SEED) -> list[bytes]:
        """That to the last request, or none if the plugin fails."""
        return inquiry.run(Ask(asked), hash_seed).digests[len(asked) - 1 :]

    for seed in HASH_SEEDS:

        def differs(each: Question, seed: int = seed) -> bool:
            return answer([each]) != answer([each], seed)

        if differs(question):
            message = _BY_CHANCE if seed == _USUAL_SEED else _BY_PROCESS
            finding, smallest = _shrunk(inquiry, message, question, differs)
            finding.commands = [
                requests.replay(inquiry, smallest, finding.request_file, each, "--format=json")
                for each in (_USUAL_SEED, seed)
            ]
            return finding
    alone = answer([question])
    for earlier in (question, *others):
        if inquiry.has_time() and answer([earlier, question]) != alone:

            def is_swayed(each: Question, earlier: Question = earlier) -> bool:
                return answer([each if earlier is question else earlier, each]) != answer([each])

            return _shrunk(inquiry, _BY_HISTORY, question, is_swayed)[0]
    return _shrunk(inquiry, _SELDOM, question, None)[0]


def _shrunk(
    inquiry: Inquiry, message: str, question: Question, differs: Callable[[Question], bool] | None
) -> tuple[Finding, Question]:
    if differs is not None:
        # An answer that changes only now and then would make a poor example.
        question = requests.shrink(
            inquiry, question, lambda each: inquiry.has_time() and differs(each) and differs(each)
        )
    finding = Finding("nondeterministic", message, "a request that was asked again")
    finding.meaning, finding.commands = MEANINGS[finding.kind], [inquiry.plan.command()]
    requests.attach(inquiry, finding, question)
    return finding, question
