"""The text form of `irgen`: the module as IR text."""

from __future__ import annotations

from c89.contracts.irgen import IrgenAnswer, IrgenRequest
from c89.contracts.text.ir import render_unit


def render(request: IrgenRequest, answer: IrgenAnswer) -> str:
    return render_unit(answer.module, request.target, request.dialect)
