"""The text form of a part of the assembly, which is that assembly."""

from __future__ import annotations

from c89.contracts.emit import EmitAnswer, EmitRequest


def render(request: EmitRequest, answer: EmitAnswer) -> str:
    return answer.assembly
