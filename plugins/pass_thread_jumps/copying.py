"""Jump threading that copies code, where `clean_cfg` only moves edges.

A short block that ends in a test is copied for each edge that decides the test with a constant, or
that brings the tested value from a comparison, which can then fuse with the branch. Blocks are
taken first to last, so that a constant is followed along a chain of them. A loop's header is copied
only for the way in, which rotates a loop that tests at the top: the test then ends each turn.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_BLOCK, ControlFlow
from c89.contracts.ir import NO_VALUE, Block, Constant, Function, Terminator
from c89.contracts.ir_ops import OPERATIONS
from c89.core.kit.folding import FLOAT_COMPARISONS, SWAPPED, chosen_target, fold
from c89.core.kit.ir_copying import copy_instructions, copy_terminator, pass_through_stack
from c89.core.kit.ir_editing import remove_unreachable_blocks, reorder_blocks
from c89.core.kit.loop_writes import is_within

_MOST_INSTRUCTIONS: Final = 8
_MOST_PHIS: Final = 8
_MOST_TARGETS: Final = 32
_MOST_COPIED_PER_BLOCK: Final = 32


def thread_jumps(function: Function, flow: ControlFlow) -> bool:
    """Returns whether any edge moved."""
    if function.calls_setjmp:
        return False
    headers = {loop.header for loop in flow.loops}
    tests = [
        number
        for number in flow.order
        if _is_short_test(function.blocks[number]) and number not in headers
    ]
    threader = _Threader(function)
    for number in flow.order:
        if number in headers:
            entry = _entry_to_rotate(function, flow, number)
            if entry != NO_BLOCK:
                threader.rotate(number, entry)
    for number in tests:
        threader.visit(number)
    return threader.finish()


def _entry_to_rotate(function: Function, flow: ControlFlow, header: int) -> int:
    """The one way into a loop that tests at the top and not at the bottom, or NO_BLOCK."""
    block, loop, sources = function.blocks[header], flow.loop_of[header], flow.predecessors[header]
    if block.terminator.op != "branch" or not _is_short_test(block):
        return NO_BLOCK
    bodies = [item for item in flow.successors[header] if is_within(flow, flow.loop_of[item], loop)]
    entries = [item for item in sources if not is_within(flow, flow.loop_of[item], loop)]
    # The copy of an earlier loop's header may have become a further way in.
    if len(bodies) != 1 or len(entries) != 1 or len(block.phis[0].incoming) != len(sources):
        return NO_BLOCK
    if len(flow.predecessors[bodies[0]]) > 1 or len(flow.successors[entries[0]]) > _MOST_TARGETS:
        return NO_BLOCK
    latches = [item for item in sources if item != entries[0]]
    return entries[0] if all(len(flow.successors[item]) == 1 for item in latches) else NO_BLOCK


def _is_short_test(block: Block) -> bool:
    return (
        0 < len(block.phis) <= _MOST_PHIS
        and 1 < len(block.terminator.targets) <= _MOST_TARGETS
        and len(block.instructions) <= _MOST_INSTRUCTIONS
        and all(item.op != "call" and item.op != "alloca" for item in block.instructions)
    )


@final
class _Threader:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._count = len(function.blocks)
        self._copies: dict[int, list[int]] = {}
        self._versions: dict[int, dict[int, int]] = {}

    def rotate(self, header: int, entry: int) -> None:
        arriving = {phi.result: phi.incoming[entry] for phi in self._function.blocks[header].phis}
        self._copy(header, entry, NO_BLOCK, arriving)

    def visit(self, number: int) -> None:
        blocks = self._function.blocks
        block = blocks[number]
        room = _MOST_COPIED_PER_BLOCK
        own = {phi.result for phi in block.phis} | {item.result for item in block.instructions}
        for source in list(block.phis[0].incoming):
            # Finding one edge among the many of a switch would take too long.
            if len(blocks[source].terminator.targets) > _MOST_TARGETS:
                continue
            arriving = {phi.result: phi.incoming[source] for phi in block.phis}
            # Earlier copies can make a loop of this block, out of a cycle with several entries.
            if not own.isdisjoint(arriving.values()):
                continue
            target = self._destination(block, arriving)
            if target != NO_BLOCK or _tests_comparison(block, blocks[source], arriving):
                room -= max(1, len(block.instructions))
                if room < 0:
                    return
                self._copy(number, source, target, arriving)

    def finish(self) -> bool:
        if not self._copies:
            return False
        pass_through_stack(self._function, self._versions)
        order: list[int] = []
        for number in range(self._count):
            order += self._copies.get(number, [])
            order.append(number)
        reorder_blocks(self._function, order)
        remove_unreachable_blocks(self._function)
        return True

    def _destination(self, block: Block, arriving: dict[int, int]) -> int:
        """Where the block goes when its phis have these values, or NO_BLOCK."""
        constants, types = self._function.constants, self._function.value_types
        known = {phi: constants[value] for phi, value in arriving.items() if value in constants}
        if not known:
            return NO_BLOCK
        for instruction in block.instructions:
            operands: list[Constant] = []
            for value in instruction.arguments:
                constant = known.get(value) or constants.get(value)
                if constant is not None:
                    operands.append(constant)
            op, result = instruction.op, instruction.result
            if len(operands) == len(instruction.arguments) and OPERATIONS[op].effect == "pure":
                folded = fold(op, types[result], types[instruction.arguments[0]], operands)
                if folded is not None:
                    known[result] = folded
        outcome = known.get(block.terminator.arguments[0])
        if outcome is None or outcome.kind != "integer":
            return NO_BLOCK
        return chosen_target(block.terminator, outcome.number)

    def _copy(self, number: int, source: int, target: int, renamed: dict[int, int]) -> None:
        """Give `source` its own copy of the block, which goes straight to `target` if known."""
        blocks = self._function.blocks
        block, copy = blocks[number], len(blocks)
        code = copy_instructions(self._function, block.instructions, renamed)
        if target == NO_BLOCK:
            end = copy_terminator(block.terminator, renamed)
        else:
            end = Terminator("jump", [], [target], block.terminator.location)
        blocks.append(Block([], code, end))
        self._copies.setdefault(number, []).append(copy)
        for following in set(end.targets):
            for phi in blocks[following].phis:
                phi.incoming[copy] = renamed.get(phi.incoming[number], phi.incoming[number])
        for phi in block.phis:
            del phi.incoming[source]
        entry = blocks[source].terminator
        entry.targets = [copy if old == number else old for old in entry.targets]
        for value, version in renamed.items():
            self._versions.setdefault(value, {number: value})[copy] = version


def _tests_comparison(block: Block, source: Block, arriving: dict[int, int]) -> bool:
    """Whether the block only branches on a comparison with which `source` ends."""
    if block.instructions or source.terminator.op != "jump" or not source.instructions:
        return False
    last = source.instructions[-1]
    is_comparison = last.op in SWAPPED or last.op in FLOAT_COMPARISONS
    return is_comparison and arriving.get(block.terminator.arguments[0], NO_VALUE) == last.result
