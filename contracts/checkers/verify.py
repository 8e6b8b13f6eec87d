"""The checker of `verify`: every verdict and every figure must follow from the evidence given."""

from __future__ import annotations

from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.constraints import CONSTRAINTS, constraints_broken
from c89.contracts.grammar import RULES as GRAMMAR_RULES
from c89.contracts.trials import Case, Outcome
from c89.contracts.verify import CaseResult, Verdict, VerifyAnswer, VerifyRequest

RULES: Final = {
    "every-case": "There is one result for each case, in order.",
    "evidence": "Each result has the reference's and the other back end's outcome, where needed.",
    "verdict": "Each verdict is the one that the case and its outcomes call for.",
    "reason": "Each case that did not pass says why.",
    "blame": "Only failures are blamed, all of them if asked, and only on plugins that took part.",
    "similarity": "A likeness lies between 0 and 1.",
    "pass-rate": "The pass rate is that of the verdicts.",
    "coverage": "What is reached is what the passing cases' outcomes show, and the rest is missed.",
    "written": (
        "Each added case is marked as written, takes no flags, exits when the reference builds it, "
        "and uses a missed rule of its own. There are no more than were allowed."
    ),
}

LIMITS: Final = (
    "It cannot prove that blame falls on the right plugin, or that an explanation is true. That "
    "the outcomes are real is proved by the host, which holds them to the trials that it ran."
)

_NO_PROGRAM: Final = ("refused", "not-linked", "compiler-failed")


def check(request: VerifyRequest, answer: VerifyAnswer) -> None:
    if [result.path for result in answer.results] != [case.path for case in request.cases]:
        raise Breach("every-case", "the results are not those of the cases asked about")
    for case, result in zip(request.cases, answer.results):
        _check_result(request, case, result)
    verdicts = [result.verdict for result in answer.results if result.verdict != "skip"]
    rate = verdicts.count("pass") / len(verdicts) if verdicts else 0.0
    if not abs(answer.pass_rate - rate) < 1e-6:
        raise Breach("pass-rate", f"it is {rate}")
    _check_coverage(answer)
    _check_written(request, answer)


def _check_result(request: VerifyRequest, case: Case, result: CaseResult) -> None:
    right = _verdict(case, result, request.cross_check)
    if result.verdict != right:
        raise Breach("verdict", f"{case.path} is given '{result.verdict}', and should be '{right}'")
    if right != "pass" and not result.reason:
        raise Breach("reason", f"{case.path} has none")
    if result.similarity is not None and not 0 <= result.similarity <= 1:
        raise Breach("similarity", f"{case.path} has {result.similarity}")
    _check_blame(request, result)


def _check_written(request: VerifyRequest, answer: VerifyAnswer) -> None:
    if len(answer.written) > request.most_written:
        raise Breach(
            "written", f"there are {len(answer.written)}, of {request.most_written} allowed"
        )
    missed = set(answer.coverage.rules_missed)
    for written in answer.written:
        case, result = written.case, written.result
        if not case.is_written or case.flags or result.path != case.path:
            raise Breach(
                "written", f"{case.path} is not marked, has flags, or has another's result"
            )
        if (case.expected_output, case.expected_status, case.refused_at) != (None, None, None):
            raise Breach("written", f"only the reference may say what {case.path} should do")
        if result.reference is None or result.reference.ending != "exited":
            raise Breach("written", f"the reference's build of {case.path} did not exit")
        if written.rule not in missed or written.rule not in written.reach.rules:
            raise Breach("written", f"{case.path} adds no use of '{written.rule}'")
        missed.remove(written.rule)
        _check_result(request, case, result)


def _verdict(case: Case, result: CaseResult, cross_check: bool) -> Verdict:
    outcome = result.outcome
    if case.refused_at is not None:
        places = [(each.file, each.line) for each in outcome.complaints]
        is_refused = outcome.ending == "refused" and places[:1] == [(case.path, case.refused_at)]
        return "pass" if is_refused else "fail"
    behaviours = [_behaviour(outcome)]
    if cross_check:
        if result.cross is None:
            raise Breach("evidence", f"{case.path} lacks the other back end's outcome")
        behaviours.append(_behaviour(result.cross))
    status, output = case.expected_status, case.expected_output
    if status is None or output is None:
        if result.reference is None:
            raise Breach("evidence", f"{case.path} lacks the reference's outcome")
        if result.reference.ending != "exited":
            both_exited = cross_check and None not in behaviours
            disagree = both_exited and behaviours[0] != behaviours[1]
            is_unbuilt = (
                outcome.ending in _NO_PROGRAM and result.reference.ending not in _NO_PROGRAM
            )
            has_failed = disagree or is_unbuilt or outcome.ending == "compiler-failed"
            return "fail" if has_failed else "skip"
        status = result.reference.status if status is None else status
        output = result.reference.output if output is None else output
    return "pass" if all(each == (status, output) for each in behaviours) else "fail"


def _behaviour(outcome: Outcome) -> tuple[int, bytes] | None:
    return (outcome.status, outcome.output) if outcome.ending == "exited" else None


def _check_blame(request: VerifyRequest, result: CaseResult) -> None:
    blame = result.blame
    if blame is None:
        if request.blame and result.verdict == "fail":
            raise Breach("blame", f"{result.path} failed, and nothing is blamed")
        return
    if result.verdict != "fail":
        raise Breach("blame", f"{result.path} did not fail")
    players = request.setup.players + request.setup.passes + request.defaults + request.alternatives
    known = [(player.role, player.name) for player in players]
    for suspect in blame.suspects:
        if (suspect.role, suspect.plugin) not in known:
            raise Breach("blame", f"{suspect.role} plugin '{suspect.plugin}' took no part")


def _check_coverage(answer: VerifyAnswer) -> None:
    rules: set[str] = set()
    constraints: set[str] = set()
    for result in answer.results:
        if result.verdict == "pass":
            rules.update(result.outcome.rules)
            for complaint in result.outcome.complaints:
                constraints.update(constraints_broken(complaint.code, complaint.message))
    coverage = answer.coverage
    _check_split(coverage.rules_reached, coverage.rules_missed, rules, set(GRAMMAR_RULES))
    _check_split(
        coverage.constraints_reached, coverage.constraints_missed, constraints, set(CONSTRAINTS)
    )


def _check_split(reached: list[str], missed: list[str], shown: set[str], every: set[str]) -> None:
    wrong = (set(reached) ^ (shown & every)) | (set(missed) ^ (every - shown))
    if wrong:
        raise Breach("coverage", f"{min(wrong)} is in the wrong list")
