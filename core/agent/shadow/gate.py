"""Two verdicts mean the same if they find the same faults in the same lines."""

from __future__ import annotations

from c89.contracts.gate import GateAnswer, GateRequest
from c89.core.agent.shadow import Comparison, Difference


def compare(request: GateRequest, agents: GateAnswer, defaults: GateAnswer) -> Comparison:
    ours, theirs = _faults(agents), _faults(defaults)
    differences = []
    for fault in sorted(ours ^ theirs):
        line, code, kind = fault
        finder, other = ("agent", "default") if fault in ours else ("default", "agent")
        text = f"the {finder} finds '{code}' ({kind}), and the {other} does not"
        differences.append(Difference(f"at {request.path}:{line} {text}"))
    return Comparison(differences)


def _faults(answer: GateAnswer) -> set[tuple[int, str, str]]:
    return {(finding.line, finding.code, finding.kind) for finding in answer.findings}
