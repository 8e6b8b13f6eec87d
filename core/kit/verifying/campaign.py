"""One verification: all the first trials in a batch, then the inquiries side by side."""

from __future__ import annotations

from typing import Protocol

from c89.contracts.constraints import CONSTRAINTS, constraints_broken
from c89.contracts.grammar import RULES
from c89.contracts.trials import Case, Extra, Outcome, Setup, Trial
from c89.contracts.verify import Blame, CaseResult, Coverage, VerifyAnswer, VerifyRequest
from c89.core.kit.verifying.blame import Experiments, Inquiry, blame_for_no_answer
from c89.core.kit.verifying.judging import (
    Expectation,
    describe_ending,
    expectation_of,
    has_run,
    needs_reference,
)
from c89.core.kit.verifying.setups import other_back_end

# A failure, and the experiments that will find its blame.
_Pending = tuple[Case, CaseResult, Experiments[Blame]]


class TrialHost(Protocol):
    def run_trials(self, trials: list[Trial]) -> list[Outcome]: ...


def verify(request: VerifyRequest, host: TrialHost) -> VerifyAnswer:
    cross_setup = (
        other_back_end(request.setup, request.alternatives) if request.cross_check else None
    )
    plans = [_first_trials(request, case, cross_setup) for case in request.cases]
    outcomes = iter(host.run_trials([trial for plan in plans for trial in plan.values()]))
    results: list[CaseResult] = []
    inquiries: list[_Pending] = []
    for case, plan in zip(request.cases, plans):
        seen = {side: next(outcomes) for side in plan}
        result = CaseResult(
            case.path, "pass", "", seen["ours"], seen.get("reference"), seen.get("cross")
        )
        experiments = _judge(request, case, result, cross_setup)
        if experiments is not None and request.blame:
            result.blame = blame_for_no_answer(result.outcome)
            if result.blame is None:
                inquiries.append((case, result, experiments))
        if request.similarity:
            result.similarity = _similarity(result.outcome, result.reference)
        results.append(result)
    _inquire(inquiries, host)
    return sum_up(results)


def sum_up(results: list[CaseResult]) -> VerifyAnswer:
    judged = [result.verdict for result in results if result.verdict != "skip"]
    return VerifyAnswer(
        results, judged.count("pass") / len(judged) if judged else 0.0, _coverage(results)
    )


def _first_trials(
    request: VerifyRequest, case: Case, cross_setup: Setup | None
) -> dict[str, Trial]:
    runs = case.refused_at is None
    shared: list[Extra] = ["disassembly"] if request.similarity and runs else []
    own: list[Extra] = ["rules", "findings"] if request.static and runs else ["rules"]
    trials = {"ours": Trial(case, request.setup, own + shared)}
    if needs_reference(case) or shared:
        trials["reference"] = Trial(case, None, shared, request.setup.level)
    if cross_setup is not None and runs:
        trials["cross"] = Trial(case, cross_setup, [])
    return trials


def _judge(
    request: VerifyRequest, case: Case, result: CaseResult, cross_setup: Setup | None
) -> Experiments[Blame] | None:
    """Fill in the verdict. For a failure, return the experiments that will explain it."""
    outcome, cross = result.outcome, result.cross
    expectation = expectation_of(case, result.reference)
    if expectation is None:
        return _judge_unaided(request, case, result)
    setup = request.setup
    result.reason = expectation.shortfall(outcome)
    if (
        not result.reason
        and cross is not None
        and cross_setup is not None
        and expectation.shortfall(cross)
    ):
        result.reason = f"under the other back end, {expectation.shortfall(cross)}"
        setup = cross_setup
    if not result.reason:
        return None
    result.verdict = "fail"
    return Inquiry(request, expectation).blame(setup)


def _judge_unaided(
    request: VerifyRequest, case: Case, result: CaseResult
) -> Experiments[Blame] | None:
    """Nothing says what the case should do, but the compiler must not fail or contradict itself."""
    outcome, cross = result.outcome, result.cross
    assert result.reference is not None
    result.verdict = "fail"
    if outcome.ending == "compiler-failed" or (has_run(result.reference) and not has_run(outcome)):
        result.reason = describe_ending(outcome)
        return Inquiry(request, None, has_run(result.reference)).blame(request.setup)
    if cross is not None and outcome.ending == cross.ending == "exited":
        expectation = Expectation(case, cross.status, cross.output)
        if expectation.shortfall(outcome):
            result.reason = f"the back ends disagree: {expectation.shortfall(outcome)}"
            return Inquiry(request, expectation).blame(request.setup)
    result.verdict = "skip"
    result.reason = f"with the reference compiler, {describe_ending(result.reference)}"
    return None


def _inquire(inquiries: list[_Pending], host: TrialHost) -> None:
    trials = [Trial(case, next(experiments), []) for case, _, experiments in inquiries]
    while inquiries:
        answered = zip(inquiries, host.run_trials(trials))
        inquiries, trials = [], []
        for (case, result, experiments), outcome in answered:
            try:
                trials.append(Trial(case, experiments.send(outcome), []))
                inquiries.append((case, result, experiments))
            except StopIteration as finished:
                result.blame = finished.value


def _similarity(ours: Outcome, reference: Outcome | None) -> float | None:
    """One less the edit distance, in whole instructions, as a share of the longer listing."""
    from rapidfuzz.distance import Levenshtein

    if reference is None or not ours.disassembly or not reference.disassembly:
        return None
    return float(Levenshtein.normalized_similarity(ours.disassembly, reference.disassembly))


def _coverage(results: list[CaseResult]) -> Coverage:
    outcomes = [result.outcome for result in results if result.verdict == "pass"]
    rules = {rule for outcome in outcomes for rule in outcome.rules}
    constraints = {
        constraint
        for outcome in outcomes
        for complaint in outcome.complaints
        for constraint in constraints_broken(complaint.code, complaint.message)
    }
    return Coverage(
        [rule for rule in RULES if rule in rules],
        [rule for rule in RULES if rule not in rules],
        [constraint for constraint in CONSTRAINTS if constraint in constraints],
        [constraint for constraint in CONSTRAINTS if constraint not in constraints],
    )
