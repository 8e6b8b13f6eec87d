"""Which blocks run in every turn of a loop, and preheaders for the code that leaves it."""

from __future__ import annotations

from typing import final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.ir import Block, Function, Instruction, Phi, Terminator
from c89.contracts.ir_ops import Op
from c89.core.kit.dominance import DominatorTree
from c89.core.kit.folding import NEGATED, SWAPPED
from c89.core.kit.ir_editing import reorder_blocks
from c89.core.kit.loop_writes import is_within


@final
class Loops:
    def __init__(self, flow: ControlFlow) -> None:
        self._flow = flow
        self._tree = DominatorTree(flow)
        # Of the blocks where a turn of each loop, or of a cycle inside it, may end: the extremes in
        # the tree's preorder.
        self._first_end = [len(flow.order)] * len(flow.loops)
        self._last_end = [0] * len(flow.loops)
        is_seen = [False] * len(flow.order)
        for block in flow.order:
            is_seen[block] = True
            loop, place = flow.loop_of[block], self._tree.span(block)[0]
            if loop == NO_LOOP:
                continue
            for target in flow.successors[block]:
                if is_seen[target] or not is_within(flow, flow.loop_of[target], loop):
                    self._add_ends(loop, place, place)
        for loop in reversed(range(len(flow.loops))):
            if flow.loops[loop].parent != NO_LOOP:
                self._add_ends(flow.loops[loop].parent, self._first_end[loop], self._last_end[loop])

    def runs_every_turn(self, block: int, loop: int) -> bool:
        """Whether control, once in the loop, meets the block before it leaves or goes round.

        Going round an inner cycle counts, because that may never end.
        """
        start, end = self._tree.span(block)
        return start <= self._first_end[loop] and self._last_end[loop] < end

    def _add_ends(self, loop: int, first: int, last: int) -> None:
        self._first_end[loop] = min(self._first_end[loop], first)
        self._last_end[loop] = max(self._last_end[loop], last)


def staying_test(
    branch: Terminator, test: Instruction | None, header: int, counts: tuple[int, int]
) -> tuple[Op, int, int] | None:
    """The `op, count, bound` under which a branch on one of `counts` goes to `header`."""
    if test is None or test.op not in SWAPPED or branch.targets.count(header) != 1:
        return None
    op = test.op if branch.targets[0] == header else NEGATED[test.op]
    left, right = test.arguments
    if left in counts:
        return op, left, right
    return (SWAPPED[op], right, left) if right in counts else None


def fill_preheaders(function: Function, flow: ControlFlow, code: list[list[Instruction]]) -> bool:
    """Put each loop's code on the way into it. Returns whether that took new blocks."""
    blocks = function.blocks
    count = len(blocks)
    preheaders: dict[int, int] = {}
    redirected: dict[int, dict[int, int]] = {}
    for loop, instructions in enumerate(code):
        if not instructions:
            continue
        header = flow.loops[loop].header
        entries = [
            source
            for source in flow.predecessors[header]
            if not is_within(flow, flow.loop_of[source], loop)
        ]
        if len(entries) == 1 and blocks[entries[0]].terminator.op == "jump":
            blocks[entries[0]].instructions += instructions
            continue
        preheaders[header] = len(blocks)
        for source in entries:
            redirected.setdefault(source, {})[header] = len(blocks)
        phis = _take_over_inputs(function, blocks[header], entries, len(blocks))
        blocks.append(Block(phis, instructions, Terminator("jump", [], [header])))
    for source, changes in redirected.items():
        terminator = blocks[source].terminator
        terminator.targets = [changes.get(target, target) for target in terminator.targets]
    if not preheaders:
        return False
    order: list[int] = []
    for number in range(count):
        order += [preheaders[number], number] if number in preheaders else [number]
    reorder_blocks(function, order)
    return True


def _take_over_inputs(
    function: Function, header: Block, entries: list[int], preheader: int
) -> list[Phi]:
    """The preheader's phis, which join what the header's took from outside the loop."""
    phis: list[Phi] = []
    for phi in header.phis:
        inputs = {source: phi.incoming.pop(source) for source in entries}
        if len(set(inputs.values())) == 1:
            phi.incoming[preheader] = inputs[entries[0]]
        else:
            phis.append(Phi(function.new_value(function.value_types[phi.result]), inputs))
            phi.incoming[preheader] = phis[-1].result
    return phis
