"""The value that a cell has on entry to a block, with phis where definitions meet.

Phis may stand in the iterated dominance frontier of the definitions (Cytron et al., 1991), but one
is made only when a read leads to it, so the form is pruned. The definition that reaches a block is
the nearest that dominates it, found by binary search in the dominator tree's preorder. So a cell
costs nothing for the blocks that it merely lives through.
"""

from __future__ import annotations

from bisect import bisect_right
from typing import final

from c89.contracts.cfg import NO_BLOCK, ControlFlow
from c89.contracts.ir import NO_VALUE, Function, Phi
from c89.contracts.ir_ops import LOADED_TYPES, MemoryType
from c89.core.kit.dominance import DominatorTree


@final
class Cell:
    """A scalar of a stack object, `start` bytes into it, that holds `initial` until written.

    `reads` has, by block, a value that stands for the content on entry. `writes` has the content at
    the end of each block that changes it. Both are in reverse postorder.
    """

    def __init__(self, start: int, type: MemoryType, initial: int) -> None:
        self.start = start
        self.type = type
        self.initial = initial
        self.reads: dict[int, int] = {}
        self.writes: dict[int, int] = {}


@final
class Joiner:
    def __init__(self, function: Function, flow: ControlFlow) -> None:
        self._function = function
        self._flow = flow
        self._tree = DominatorTree(flow)
        self._frontiers = _dominance_frontiers(flow)
        # For the cell in hand: each block that may need a phi, and the phi's value once made.
        self._joins: dict[int, int] = {}
        self._unfilled: list[tuple[int, Phi]] = []
        # From each of these places in the preorder to the next, one block's definition holds.
        self._places: list[int] = []
        self._definers: list[int] = []

    def resolve_reads(self, cell: Cell, replacements: dict[int, int]) -> None:
        self._find_joins(cell)
        self._index_definitions(cell)
        for block, placeholder in cell.reads.items():
            if block in self._joins:
                replacements[placeholder] = self._phi(cell, block)
            elif block == 0:
                replacements[placeholder] = cell.initial
            else:
                replacements[placeholder] = self._at_end(cell, self._flow.dominator[block])
        while self._unfilled:
            block, phi = self._unfilled.pop()
            for source in self._flow.predecessors[block]:
                phi.incoming[source] = self._at_end(cell, source)

    def _scope(self, cell: Cell) -> int:
        """A block that no earlier content of the cell gets past, and that dominates its reads."""
        first = next(iter(cell.writes), 0)
        for block in cell.reads:
            if block == first or not self._tree.dominates(first, block):
                return 0
        return first

    def _find_joins(self, cell: Cell) -> None:
        scope = self._scope(cell)
        self._joins = {}
        pending = list(cell.writes)
        while pending:
            for join in self._frontiers[pending.pop()]:
                if join not in self._joins and join != scope and self._tree.dominates(scope, join):
                    self._joins[join] = NO_VALUE
                    if join not in cell.writes:
                        pending.append(join)

    def _index_definitions(self, cell: Cell) -> None:
        spans = sorted([self._tree.span(block) for block in {*cell.writes, *self._joins}])
        self._places = [0]
        self._definers = [NO_BLOCK]
        enclosing = [(len(self._flow.order) + 1, NO_BLOCK)]
        for start, end in spans:
            self._close_spans(enclosing, start)
            enclosing.append((end, self._tree.preorder[start]))
            self._places.append(start)
            self._definers.append(self._tree.preorder[start])
        self._close_spans(enclosing, len(self._flow.order))

    def _close_spans(self, enclosing: list[tuple[int, int]], place: int) -> None:
        while enclosing[-1][0] <= place:
            self._places.append(enclosing.pop()[0])
            self._definers.append(enclosing[-1][1])

    def _at_end(self, cell: Cell, block: int) -> int:
        definer = self._definers[bisect_right(self._places, self._tree.span(block)[0]) - 1]
        if definer == NO_BLOCK:
            return cell.initial
        return cell.writes[definer] if definer in cell.writes else self._phi(cell, definer)

    def _phi(self, cell: Cell, block: int) -> int:
        if self._joins[block] == NO_VALUE:
            phi = Phi(self._function.new_value(LOADED_TYPES[cell.type]), {})
            self._function.blocks[block].phis.append(phi)
            self._unfilled.append((block, phi))
            self._joins[block] = phi.result
        return self._joins[block]


def _dominance_frontiers(flow: ControlFlow) -> list[list[int]]:
    frontiers: list[list[int]] = [[] for _ in flow.order]
    for join in flow.order:
        for block in flow.predecessors[join]:
            while block != flow.dominator[join]:
                frontier = frontiers[block]
                if frontier and frontier[-1] == join:
                    break
                frontier.append(join)
                block = flow.dominator[block]
    return frontiers
