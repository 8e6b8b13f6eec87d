"""If-conversion: a branch round a few cheap instructions becomes selects.

Both arms then always run, so they must be pure and short. Blocks are taken last to first, so that
an inner choice is converted before the one round it.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Function, Instruction, Terminator
from c89.core.kit.folding import SWAPPED
from c89.core.kit.ir_editing import remove_unreachable_blocks

_CHEAP: Final = frozenset(
    "add sub and or xor neg not shl lshr ashr offset select copy "
    "sext8 zext8 sext16 zext16 sext zext trunc".split()
).union(SWAPPED)
_MOST_SELECTS: Final = 2
_MOST_INSTRUCTIONS: Final = 4


def convert_branches(function: Function, flow: ControlFlow) -> bool:
    """Returns whether it converted any."""
    changed = False
    for number in reversed(flow.order):
        if function.blocks[number].terminator.op == "branch" and _convert(function, flow, number):
            changed = True
    if changed:
        remove_unreachable_blocks(function)
    return changed


def _is_arm(function: Function, flow: ControlFlow, number: int) -> bool:
    block = function.blocks[number]
    return (
        len(flow.predecessors[number]) == 1
        and block.terminator.op == "jump"
        and not block.phis
        and all(instruction.op in _CHEAP for instruction in block.instructions)
    )


def _convert(function: Function, flow: ControlFlow, number: int) -> bool:
    blocks, types = function.blocks, function.value_types
    block = blocks[number]
    branch = block.terminator
    # For each side: the block from which it reaches the join, and that join.
    sources: list[int] = []
    joins: list[int] = []
    guessed: list[Instruction] = []
    for target in branch.targets:
        is_arm = _is_arm(function, flow, target)
        sources.append(target if is_arm else number)
        joins.append(blocks[target].terminator.targets[0] if is_arm else target)
        if is_arm:
            guessed += blocks[target].instructions
    if joins[0] != joins[1] or sources[0] == sources[1]:
        return False
    phis = blocks[joins[0]].phis
    choices = [phi for phi in phis if phi.incoming[sources[0]] != phi.incoming[sources[1]]]
    if len(choices) > _MOST_SELECTS or len(choices) + len(guessed) > _MOST_INSTRUCTIONS:
        return False
    if any(types[phi.result] not in ("i32", "i64", "ptr") for phi in choices):
        return False
    block.instructions += guessed
    for phi in phis:
        value, other = phi.incoming.pop(sources[0]), phi.incoming.pop(sources[1])
        if value != other:
            operands = [branch.arguments[0], value, other]
            value = function.new_value(types[phi.result])
            block.instructions.append(Instruction("select", value, operands, branch.location))
        phi.incoming[number] = value
    block.terminator = Terminator("jump", [], [joins[0]], branch.location)
    return True
