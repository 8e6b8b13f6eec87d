"""Has the model write a case for each of the first few grammar rules that no passing case used."""

from __future__ import annotations

from functools import partial

from c89.contracts.breach import Breach
from c89.contracts.grammar import RULES
from c89.contracts.trials import Case, Outcome, Setup, Trial
from c89.contracts.verify import VerifyAnswer, VerifyRequest, WrittenCase
from c89.core.agent import AgentHost, Json, Piece, as_bytes, as_text
from c89.core.kit.verifying.campaign import verify
from c89.core.kit.verifying.judging import behave_alike, describe_ending

_SIMPLEST = "int main(void) { return 0; }\n"


def add_cases(request: VerifyRequest, answer: VerifyAnswer, host: AgentHost) -> None:
    rules = answer.coverage.rules_missed[: request.most_written]
    if not rules:
        return
    # Without a sandbox or a reference compiler, every answer would be paid for and then refused.
    [probe] = host.run_trials([Trial(_case("probe", _SIMPLEST), None, [])])
    if probe.ending != "exited":
        answer.notes += (f"no case was written: {probe.detail or describe_ending(probe)}",)
        return
    pieces = [
        Piece(
            "write",
            f"rule '{rule}'",
            {"rule": rule, "shape": RULES[rule]},
            partial(_read, rule, host),
        )
        for rule in rules
    ]
    found = dict(zip(rules, host.solve_optional(pieces)))
    accepted = {rule: each for rule, each in found.items() if each is not None}
    if lacking := [rule for rule in rules if rule not in accepted]:
        answer.notes += (f"no case was written for: {' '.join(lacking)}",)
    judged = verify(_about(request, [case for case, _ in accepted.values()]), host)
    answer.written = tuple(
        WrittenCase(rule, case, reach, result)
        for (rule, (case, reach)), result in zip(accepted.items(), judged.results)
        if result.reference is not None and result.reference.ending == "exited"
    )


def _read(rule: str, host: AgentHost, output: Json) -> tuple[Case, Outcome]:
    """The case, and the outcome that shows it to use the rule."""
    case = _case(rule, as_bytes("".join(f"{line}\n" for line in output["lines"])))
    includes = [line for line in case.source.splitlines(True) if line.lstrip().startswith("#")]
    defaults = Setup(0, [], [])
    trials = [Trial(case, None, []), Trial(case, None, []), Trial(case, defaults, ["rules"])]
    if includes:
        trials.append(Trial(_case(rule, "".join(includes)), defaults, ["rules"]))
    reference, again, reach, *headers = host.run_trials(trials)
    if reference.ending != "exited":
        raise Breach("runs", f"{describe_ending(reference)}: {as_text(reference.detail)}")
    if not behave_alike(reference, again):
        raise Breach("repeats", "two runs of the program differ: print no address and no time")
    if rule not in reach.rules:
        why = "" if reach.rules else f", since it does not parse: {as_text(reach.detail)}"
        raise Breach("reaches", f"the program does not use the rule '{rule}'{why}")
    if any(rule in each.rules for each in headers):
        raise Breach("reaches", f"its headers use '{rule}' by themselves, so include none")
    return case, reach


def _case(rule: str, source: str) -> Case:
    return Case(f"model-written/{rule}.c", source, [], None, None, None, [], [], is_written=True)


def _about(request: VerifyRequest, cases: list[Case]) -> VerifyRequest:
    return VerifyRequest(
        request.target,
        request.dialect,
        cases,
        request.setup,
        request.defaults,
        request.alternatives,
        request.cross_check,
        request.static,
        request.similarity,
        request.blame,
    )
