"""Programs and requests made from a seed. The same seed always gives the same ones."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from c89.contracts.base import Request
from c89.core.conformance.generated import graphs, ir, machine, texts, trials
from c89.core.conformance.generated.programs import generated_program

__all__ = ["GENERATED_ROLES", "generated_program", "generated_requests"]

_MAKERS: dict[str, Callable[[Random], Request[Any]]] = {
    "gate": texts.gate_request,
    "lex": texts.lex_request,
    "cfg": graphs.cfg_request,
    "regalloc": machine.regalloc_request,
    "isel": ir.isel_request,
    "emit": ir.emit_request,
    "verify": trials.verify_request,
    "backend": ir.backend_request,
    "function_pass": ir.function_pass_request,
    "module_pass": ir.module_pass_request,
    "machine_pass": ir.machine_pass_request,
    "allocated_pass": ir.allocated_pass_request,
}
GENERATED_ROLES = frozenset(_MAKERS)


def generated_requests(role: str, seed: int, count: int, first: int = 0) -> list[Request[Any]]:
    """Valid requests that programs would seldom lead to, or none if the role has no such maker."""
    make = _MAKERS.get(role)
    numbers = range(first, first + count)
    return [make(Random(f"{seed}/{number}")) for number in numbers] if make else []
