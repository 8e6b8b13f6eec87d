"""Jump threading: an edge skips a block that would only pass control on.

Such a block holds nothing but phis and perhaps one comparison, none of them used beyond its own
outgoing edges. It ends in a jump, or in a test that some predecessor's constant decides. Blocks are
taken last to first, so that a chain of them is skipped in one step. Loop headers are never skipped,
which would give the loop a second entry. Nor is a block that joins the ways into a loop, since the
loop passes need there to be one.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_BLOCK
from c89.contracts.ir import Block, Constant, Function
from c89.core.kit.folding import SWAPPED, chosen_target, fold
from c89.core.kit.ir_values import count_uses

_MOST_TARGETS: Final = 32


def thread_edges(function: Function, order: list[Block], headers: set[Block]) -> bool:
    """Returns whether any edge moved. `order` is a reverse postorder, with former blocks too."""
    numbers = {block: number for number, block in enumerate(function.blocks)}
    threader = _Threader(function)
    later_headers: set[Block] = set()
    for block in reversed(order):
        if block in headers:
            later_headers.add(block)
        elif len(block.instructions) <= 1 and block in numbers:
            threader.skip_block(numbers[block], later_headers)
    for number, block in enumerate(function.blocks):
        if block.terminator.op == "switch":
            threader.shorten_cases(number)
    return threader.changed


@final
class _Threader:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._blocks = function.blocks
        self.changed = False
        self._uses: list[int] = []
        # A switch is left out, because finding one edge among its many would take too long.
        self._sources: list[list[int]] = [[] for _ in function.blocks]
        for number, block in enumerate(function.blocks):
            if block.terminator.op != "switch":
                for target in block.terminator.targets:
                    self._sources[target].append(number)

    def skip_block(self, number: int, later_headers: set[Block]) -> None:
        block = self._blocks[number]
        is_join = block.terminator.op == "jump" and len(self._sources[number]) > 1
        if is_join and self._blocks[block.terminator.targets[0]] in later_headers:
            return
        if not self._only_passes_on(number):
            return
        for source in self._sources[number]:
            if number in self._blocks[source].terminator.targets:
                target = self._destination(block, source)
                if (
                    target != NO_BLOCK
                    and target != number
                    and self._can_link(source, block, target)
                ):
                    self._link(source, number, target)

    def shorten_cases(self, number: int) -> None:
        targets = self._blocks[number].terminator.targets
        for index, target in enumerate(targets):
            block = self._blocks[target]
            if block.terminator.op == "jump" and not block.phis and not block.instructions:
                beyond = block.terminator.targets[0]
                if beyond != target and not self._blocks[beyond].phis:
                    targets[index] = beyond
                    self.changed = True

    def _only_passes_on(self, number: int) -> bool:
        block = self._blocks[number]
        terminator = block.terminator
        if not 0 < len(terminator.targets) <= _MOST_TARGETS:
            return False
        if not block.phis:
            return terminator.op == "jump" and not block.instructions
        if not self._uses:
            self._uses = count_uses(self._function)
        used_here = list(terminator.arguments)
        for test in block.instructions:
            if test.op not in SWAPPED or used_here != [test.result] or self._uses[test.result] > 1:
                return False
            used_here = list(test.arguments)
        for target in set(terminator.targets):
            used_here += [phi.incoming[number] for phi in self._blocks[target].phis]
        results = {phi.result for phi in block.phis}
        uses = sum([self._uses[result] for result in results])
        return uses == len([value for value in used_here if value in results])

    def _destination(self, block: Block, source: int) -> int:
        """Where control goes after the block when it comes from `source`, or NO_BLOCK."""
        terminator = block.terminator
        if terminator.op == "jump":
            return terminator.targets[0]
        tested = block.instructions[0].arguments if block.instructions else terminator.arguments
        arriving = _arriving(block, source)
        operands: list[Constant] = []
        for value in tested:
            constant = self._function.constants.get(arriving.get(value, value))
            if constant is None:
                return NO_BLOCK
            operands.append(constant)
        outcome: Constant | None = operands[0]
        for test in block.instructions:
            outcome = fold(test.op, "i32", self._function.value_types[tested[0]], operands)
        return NO_BLOCK if outcome is None else chosen_target(terminator, outcome.number)

    def _can_link(self, source: int, block: Block, target: int) -> bool:
        terminator = self._blocks[source].terminator
        if terminator.op == "jump" or not self._blocks[target].phis:
            return True
        # The phis' moves need a block on this edge, and an empty one serves as well as a new one.
        return block.terminator.op != "jump" and target not in terminator.targets

    def _link(self, source: int, number: int, target: int) -> None:
        block = self._blocks[number]
        arriving = _arriving(block, source)
        for phi in self._blocks[target].phis:
            value = arriving.get(phi.incoming[number], phi.incoming[number])
            phi.incoming[source] = value
            self._count_use(value, 1)
        for phi in block.phis:
            self._count_use(phi.incoming.pop(source), -1)
        terminator = self._blocks[source].terminator
        terminator.targets = [target if old == number else old for old in terminator.targets]
        self._sources[target].append(source)
        self.changed = True

    def _count_use(self, value: int, change: int) -> None:
        if self._uses:
            self._uses[value] += change


def _arriving(block: Block, source: int) -> dict[int, int]:
    """What each of the block's phis is when control comes from `source`."""
    return {phi.result: phi.incoming[source] for phi in block.phis}
