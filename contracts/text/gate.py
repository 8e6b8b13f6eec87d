"""The gate's verdict on one file: a line for each finding, or one to say that it is clean."""

from __future__ import annotations

from c89.contracts.gate import GateAnswer, GateRequest


def render(request: GateRequest, answer: GateAnswer) -> str:
    lines = [
        f"{request.path}:{finding.line}:{finding.column}: "
        f"{finding.kind}: {finding.message} [{finding.code}]\n"
        for finding in answer.findings
    ]
    return "".join(lines) or f"{request.path}: clean\n"
