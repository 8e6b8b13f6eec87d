"""When a pass may take a call to mean the definition that it can see."""

from __future__ import annotations

from typing import Final

from c89.contracts.base import Dialect, Target
from c89.contracts.ir import Function, Instruction, Module, Passed

_CALLED_BY_PASSES: Final = ("memcpy", "memmove", "memset", "strlen")


def direct_callee(caller: Function, instruction: Instruction) -> str:
    """The symbol that the instruction calls by name, or ""."""
    target = caller.constants.get(instruction.arguments[0]) if instruction.op == "call" else None
    return target.symbol if target is not None and target.number == 0 else ""


def may_be_replaced(function: Function, target: Target) -> bool:
    """Whether another module's definition may take over the function's name."""
    is_exported = function.linkage == "external" and function.visibility == "default"
    return is_exported and target.shared_code


def callable_library(module: Module, dialect: Dialect) -> tuple[str, ...]:
    """The C library's functions to which a pass may add calls.

    There are none if the module defines one, for that may differ, or lead back to the caller.
    """
    names = {item.name for item in module.functions} | {item.name for item in module.data}
    may_call = dialect.knows_library and names.isdisjoint(_CALLED_BY_PASSES)
    return _CALLED_BY_PASSES if may_call else ()


def calls_alloca(function: Function) -> bool:
    """Only a return frees what `alloca` took, so such a function needs a frame of its own."""
    return any(item.op == "alloca" for block in function.blocks for item in block.instructions)


def fits_callee(call: Instruction, callee: Function) -> bool:
    """A call without a prototype, or through a cast, may disagree with the definition."""
    assert call.signature is not None
    given = [_shape(passed) for passed in call.signature.parameters]
    taken = [_shape(passed) for passed in callee.signature.parameters]
    return given == taken and _shape(call.signature.result) == _shape(callee.signature.result)


def _shape(passed: Passed | None) -> tuple[str, int]:
    if passed is None:
        return "", -1
    return passed.type, -1 if passed.aggregate is None else passed.aggregate.size
