"""Has the model say what may have caused each of the first few failures."""

from __future__ import annotations

from c89.contracts.breach import Breach
from c89.contracts.trials import Case
from c89.contracts.verify import CaseResult, VerifyAnswer, VerifyRequest
from c89.core.agent import AgentHost, Json, Piece, as_bytes, as_text

_MOST_FAILURES = 10
_LONGEST_SOURCE = 12_000
_LONGEST_EXPLANATION = 800
_DETAIL_LINES = 8


def explain(request: VerifyRequest, answer: VerifyAnswer, host: AgentHost) -> None:
    judged = [
        *zip(request.cases, answer.results),
        *((each.case, each.result) for each in answer.written),
    ]
    failures = [(case, result) for case, result in judged if result.verdict == "fail"]
    short = [(case, result) for case, result in failures if len(case.source) <= _LONGEST_SOURCE]
    chosen = short[:_MOST_FAILURES]
    if len(chosen) < len(failures):
        answer.notes += (
            f"the model is asked about {len(chosen)} of the {len(failures)} failures: at most "
            f"{_MOST_FAILURES}, and none whose source has over {_LONGEST_SOURCE:,} bytes",
        )
    pieces = [
        Piece("explain", f"case '{as_text(case.path)}'", _shown(case, result), _read)
        for case, result in chosen
    ]
    for (_, result), explanation in zip(chosen, host.solve_optional(pieces)):
        result.explanation = explanation or ""


def _shown(case: Case, result: CaseResult) -> Json:
    def placeless(text: str) -> str:
        return as_text(text.replace(case.path, "case.c"))

    blame = result.blame
    where = f", in function '{blame.function}'" if blame is not None and blame.function else ""
    return {
        "source": as_text(case.source),
        "failure": placeless(result.reason),
        "messages": placeless(result.outcome.detail).splitlines()[:_DETAIL_LINES],
        "blame": "" if blame is None else as_text(blame.summary + where),
    }


def _read(output: Json) -> str:
    """One line, which cannot drive a terminal or pass for another line of the report."""
    words = "".join(each if each.isprintable() else " " for each in output["explanation"]).split()
    text = " ".join(words)
    if not 0 < len(text) <= _LONGEST_EXPLANATION:
        raise Breach("length", f"an explanation has from 1 to {_LONGEST_EXPLANATION} characters")
    return as_bytes(text)
