"""Small edits that every producer of IR needs."""

from __future__ import annotations

from typing import final

from c89.contracts.ir import Constant, ConstantKind, Function, Terminator
from c89.contracts.ir_ops import ValueType


def wrap(number: int, type: ValueType) -> int:
    """`number` brought into the signed range of i32, i64 or ptr, as constants must be."""
    if -0x8000_0000 <= number <= 0x7FFF_FFFF:
        return number
    half = 0x8000_0000 if type == "i32" else 0x8000_0000_0000_0000
    return (number + half) % (2 * half) - half


@final
class ConstantPool:
    """Gives a function's constants their values, so that equal constants are one value."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._values: dict[tuple[str, str, int, str], int] = {}
        for value, constant in function.constants.items():
            key = (function.value_types[value], constant.kind, constant.number, constant.symbol)
            self._values.setdefault(key, value)

    def get(self, type: ValueType, kind: ConstantKind, number: int = 0, symbol: str = "") -> int:
        key = (type, kind, number, symbol)
        value = self._values.get(key)
        if value is None:
            value = self._function.new_value(type)
            self._function.constants[value] = Constant(kind, number, symbol)
            self._values[key] = value
        return value

    def integer(self, type: ValueType, number: int) -> int:
        return self.get(type, "integer", wrap(number, type))


def block_targets(function: Function) -> list[list[int]]:
    """The function's edges, as a CfgRequest takes them."""
    return [block.terminator.targets for block in function.blocks]


def remove_unreachable_blocks(function: Function) -> bool:
    """Drop the blocks that the entry cannot reach, and renumber the rest in order.

    Returns whether there were any.
    """
    blocks = function.blocks
    reached = [False] * len(blocks)
    reached[0] = True
    pending = [0]
    while pending:
        for target in blocks[pending.pop()].terminator.targets:
            if not reached[target]:
                reached[target] = True
                pending.append(target)
    if all(reached):
        return False
    reorder_blocks(function, [number for number in range(len(blocks)) if reached[number]])
    return True


def reorder_blocks(function: Function, order: list[int]) -> None:
    """Keep only the blocks in `order`, and number them as they stand there."""
    blocks = function.blocks
    renumbered = [-1] * len(blocks)
    for position, number in enumerate(order):
        renumbered[number] = position
    function.blocks = [blocks[number] for number in order]
    for block in function.blocks:
        block.terminator.targets = [renumbered[target] for target in block.terminator.targets]
        for phi in block.phis:
            phi.incoming = {
                renumbered[source]: value
                for source, value in phi.incoming.items()
                if renumbered[source] >= 0
            }


def end_with_jump(function: Function, number: int, target: int) -> None:
    """Make a block go to just one of its targets. The others' phis forget it."""
    block = function.blocks[number]
    for other in set(block.terminator.targets):
        if other != target:
            for phi in function.blocks[other].phis:
                phi.incoming.pop(number, None)
    block.terminator = Terminator("jump", [], [target], block.terminator.location)


def rename_predecessor(function: Function, targets: list[int], old: int, new: int) -> None:
    """Tell the phis of `targets` that what came from block `old` now comes from block `new`."""
    for target in set(targets):
        for phi in function.blocks[target].phis:
            if old in phi.incoming:
                phi.incoming[new] = phi.incoming.pop(old)
