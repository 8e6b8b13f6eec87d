"""A verifier: it has the host build and run each case, and judges what came of that.

The plugin runs nothing itself. The checker holds each verdict to the outcomes given as evidence.
"""

from c89.contracts.constraints import CONSTRAINTS, constraints_broken
from c89.contracts.grammar import RULES
from c89.contracts.hooks import hookimpl
from c89.contracts.host import VerifyHost
from c89.contracts.trials import Case, Outcome, Setup, Trial
from c89.contracts.verify import (
    Blame,
    CaseResult,
    Coverage,
    Suspect,
    Verdict,
    VerifyAnswer,
    VerifyRequest,
)

contract_versions = {"verify": 1}

NO_PROGRAM = ("refused", "not-linked", "compiler-failed")


@hookimpl
def c89_verify(request: VerifyRequest, host: VerifyHost) -> VerifyAnswer:
    if request.cross_check or request.static or request.similarity:
        host.decline("it does not cross-check, analyse or compare code")
    # The trials of one call run side by side, so ask for many at once.
    outcomes = host.run_trials([Trial(case, request.setup, ["rules"]) for case in request.cases])
    unsettled = [Trial(case, None, []) for case in request.cases if needs_reference(case)]
    references = iter(host.run_trials(unsettled))
    results = []
    for case, outcome in zip(request.cases, outcomes):
        reference = next(references) if needs_reference(case) else None
        verdict, reason = judge(case, outcome, reference)
        found = blame(request.setup, outcome) if verdict == "fail" and request.blame else None
        results.append(CaseResult(case.path, verdict, reason, outcome, reference, blame=found))
    judged = [result for result in results if result.verdict != "skip"]
    passed = [result.outcome for result in judged if result.verdict == "pass"]
    return VerifyAnswer(results, len(passed) / len(judged) if judged else 0.0, coverage(passed))


def needs_reference(case: Case) -> bool:
    return case.refused_at is None and None in (case.expected_status, case.expected_output)


def judge(case: Case, outcome: Outcome, reference: Outcome | None) -> tuple[Verdict, str]:
    """The verdict, and unless that is a pass, the reason."""
    if case.refused_at is not None:
        places = [(complaint.file, complaint.line) for complaint in outcome.complaints]
        if outcome.ending == "refused" and places[:1] == [(case.path, case.refused_at)]:
            return "pass", ""
        return "fail", f"the first error should be at line {case.refused_at}"
    status, output = case.expected_status, case.expected_output
    if reference is not None:
        if reference.ending != "exited":
            is_unbuilt = outcome.ending in NO_PROGRAM and reference.ending not in NO_PROGRAM
            if is_unbuilt or outcome.ending == "compiler-failed":
                return "fail", f"no program was made: {outcome.ending}"
            return "skip", f"the reference's build did not exit: {reference.ending}"
        status = reference.status if status is None else status
        output = reference.output if output is None else output
    if outcome.ending != "exited":
        return "fail", f"the program did not exit: {outcome.ending}"
    if outcome.status != status:
        return "fail", f"the exit status is {outcome.status}, and should be {status}"
    return ("pass", "") if outcome.output == output else ("fail", "the output is wrong")


def blame(setup: Setup, outcome: Outcome) -> Blame:
    """A guess, made without experiments. This is the part to improve."""
    step = outcome.failed_step
    players = setup.players + setup.passes
    caught = [each for each in players if step is not None and each.name == step.plugin]
    likeliest = caught or [each for each in players if not each.is_builtin]
    summary = " or ".join(dict.fromkeys(each.name for each in likeliest)) or "c89, or the case"
    suspects = [Suspect(each.role, each.name) for each in likeliest]
    return Blame(summary, suspects, "" if step is None else step.function, experiments=[])


def coverage(passed: list[Outcome]) -> Coverage:
    rules = {rule for outcome in passed for rule in outcome.rules}
    constraints = {
        constraint
        for outcome in passed
        for complaint in outcome.complaints
        for constraint in constraints_broken(complaint.code, complaint.message)
    }
    return Coverage(
        rules_reached=sorted(rules & set(RULES)),
        rules_missed=sorted(set(RULES) - rules),
        constraints_reached=sorted(constraints & set(CONSTRAINTS)),
        constraints_missed=sorted(set(CONSTRAINTS) - constraints),
    )
