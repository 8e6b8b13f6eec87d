"""A call of a function that the unit defines, and that has no way to return, ends its block."""

from __future__ import annotations

from typing import Final

from c89.contracts.base import Target
from c89.contracts.ir import Function, Terminator
from c89.core.kit.calls import direct_callee, may_be_replaced
from c89.core.kit.ir_editing import remove_unreachable_blocks

# Each round finds the functions that end in a call of those from the round before.
_ROUNDS: Final = 4


def cut_dead_ends(functions: list[Function], target: Target) -> None:
    known: set[str] = set()
    changed = functions
    for _ in range(_ROUNDS):
        found = {
            function.name
            for function in changed
            if not _returns(function) and not may_be_replaced(function, target)
        } - known
        if not found:
            return
        known |= found
        changed = [function for function in functions if _cut(function, found)]


def _returns(function: Function) -> bool:
    return any(block.terminator.op == "return" for block in function.blocks)


def _cut(function: Function, callees: set[str]) -> bool:
    """Returns whether the function names any of the callees."""
    if not any(constant.symbol in callees for constant in function.constants.values()):
        return False
    cut: set[int] = set()
    for number, block in enumerate(function.blocks):
        for index, instruction in enumerate(block.instructions):
            if direct_callee(function, instruction) in callees:
                del block.instructions[index + 1 :]
                block.terminator = Terminator("unreachable", [], [], instruction.location)
                cut.add(number)
                break
    for block in function.blocks:
        for phi in block.phis:
            phi.incoming = {
                source: value for source, value in phi.incoming.items() if source not in cut
            }
    remove_unreachable_blocks(function)
    return True
