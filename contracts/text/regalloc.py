"""The text form of an allocation: the function, with each operand's location and the moves."""

from __future__ import annotations

from c89.contracts.regalloc import Allocation, RegallocRequest
from c89.contracts.text.machine import render_function


def render(request: RegallocRequest, answer: Allocation) -> str:
    return render_function(request.function, request.registers, answer)
