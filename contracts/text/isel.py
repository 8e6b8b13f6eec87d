"""The text form of a selection: the machine function, on virtual values."""

from __future__ import annotations

from c89.contracts.isel import IselAnswer, IselRequest
from c89.contracts.text.machine import render_function


def render(request: IselRequest, answer: IselAnswer) -> str:
    return render_function(answer.function, answer.registers)
