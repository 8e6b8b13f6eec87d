"""Programs and requests made from a seed. The same seed always gives the same ones."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from c89.contracts.base import Request
from c89.core.conformance.generated import machine
from c89.core.conformance.generated.programs import generated_program

__all__ = ["generated_program", "generated_requests"]

_MAKERS: dict[str, Callable[[Random], Request[Any]]] = {
    "regalloc": machine.regalloc_request,
}


def generated_requests(role: str, seed: int, count: int) -> list[Request[Any]]:
    """Valid requests that programs would seldom lead to, or none if the role has no such maker."""
    make = _MAKERS.get(role)
    return [make(Random(f"{seed}/{number}")) for number in range(count)] if make else []
