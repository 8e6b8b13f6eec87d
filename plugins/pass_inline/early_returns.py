"""Partial inlining: the paths on which a function returns before it has done anything.

They make a function of their own, which on every other path calls the original. That starts afresh,
and may, because nothing was written. Inlining it saves the call in a recursion's base case, or on a
helper's fast path. The paths form a tree, so it has no phis.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Block, Constant, Function, Instruction, Terminator
from c89.contracts.ir_ops import OPERATIONS
from c89.core.kit.ir_copying import copy_instructions, copy_terminator
from c89.core.kit.ir_editing import remove_unreachable_blocks

_LONGEST_PATH: Final = 12
_MOST_TESTS: Final = 3
_WHOLE_CALL: Final = 1


def early_returns(function: Function) -> Function | None:
    """None if the function has no such path."""
    signature = function.signature
    if any(
        passed is not None and passed.aggregate
        for passed in [*signature.parameters, signature.result]
    ):
        return None
    finder = _Finder(function)
    start = finder.follow(0, 0, {}, _LONGEST_PATH, _MOST_TESTS)
    return None if start == _WHOLE_CALL else finder.finish(start)


@final
class _Finder:
    def __init__(self, function: Function) -> None:
        self._original = function
        ending = Terminator("unreachable", [], [])
        self._front = Function(
            function.name,
            function.linkage,
            function.signature,
            function.parameters,
            [Block([], [], ending), Block([], [], ending)],
            list(function.value_types),
            dict(function.constants),
            [],
            function.location,
            inlined_calls=function.inlined_calls,
        )

    def follow(self, number: int, source: int, known: dict[int, int], room: int, tests: int) -> int:
        """The copy of a block as reached from `source`, or _WHOLE_CALL if no path returns soon."""
        block = self._original.blocks[number]
        end = block.terminator
        room -= 1 + len([item for item in block.instructions if item.op != "offset"])
        tests -= 1 if end.op == "branch" else 0
        if room < 0 or tests < 0 or not self._is_repeatable(block):
            return _WHOLE_CALL
        renamed = dict(known)
        for phi in block.phis:
            renamed[phi.result] = known.get(phi.incoming[source], phi.incoming[source])
        code = copy_instructions(self._front, block.instructions, renamed)
        ending = copy_terminator(end, renamed)
        ending.targets = [self.follow(item, number, renamed, room, tests) for item in end.targets]
        if ending.targets and all(target == _WHOLE_CALL for target in ending.targets):
            return _WHOLE_CALL
        self._front.blocks.append(Block([], code, ending))
        return len(self._front.blocks) - 1

    def finish(self, start: int) -> Function:
        front, result = self._front, self._front.signature.result
        callee = front.new_value("ptr")
        front.constants[callee] = Constant("global", 0, front.name)
        value = NO_VALUE if result is None else front.new_value(result.type)
        call = Instruction("call", value, [callee, *front.parameters], signature=front.signature)
        ending = Terminator("return", [] if result is None else [value], [])
        front.blocks[0].terminator = Terminator("jump", [], [start])
        front.blocks[_WHOLE_CALL] = Block([], [call], ending)
        remove_unreachable_blocks(front)
        return front

    def _is_repeatable(self, block: Block) -> bool:
        if block.terminator.op == "switch" or block.terminator.op == "unreachable":
            return False
        operands = list(block.terminator.arguments)
        for phi in block.phis:
            operands += phi.incoming.values()
        for instruction in block.instructions:
            is_volatile = instruction.access is not None and instruction.access.is_volatile
            if is_volatile or OPERATIONS[instruction.op].effect == "writes":
                return False
            operands += instruction.arguments
        constants = self._original.constants
        return not any(
            value in constants and constants[value].kind == "stack" for value in operands
        )
