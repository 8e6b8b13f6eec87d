"""Control-flow analysis in near-linear time.

Dominators are Lengauer and Tarjan's, in the simple form with path compression. Loops are found
innermost first, by walking back from each back edge and collapsing every finished loop into its
header.
"""

from __future__ import annotations

from c89.contracts.cfg import NO_BLOCK, NO_LOOP, ControlFlow, Loop
from c89.core.kit.dominance import DominatorTree


def analyse(targets: list[list[int]]) -> ControlFlow:
    successors = [list(dict.fromkeys(row)) if len(row) > 1 else row.copy() for row in targets]
    predecessors: list[list[int]] = [[] for _ in targets]
    for block, row in enumerate(successors):
        for successor in row:
            predecessors[successor].append(block)
    search = _DepthFirstSearch(successors)
    dominator = _dominators(search, predecessors)
    flow = ControlFlow(
        successors, predecessors, search.postorder[::-1], dominator, [], [NO_LOOP] * len(targets)
    )
    _add_loops(flow)
    return flow


class _DepthFirstSearch:
    """Visits the last successor first, so that the first comes first in reverse postorder."""

    def __init__(self, successors: list[list[int]]) -> None:
        self.preorder = [0]
        self.postorder: list[int] = []
        self.parent = [NO_BLOCK] * len(successors)
        self.number = [-1] * len(successors)
        self.number[0] = 0
        remaining = [len(row) for row in successors]
        block = 0
        while block != NO_BLOCK:
            if remaining[block] == 0:
                self.postorder.append(block)
                block = self.parent[block]
                continue
            remaining[block] -= 1
            successor = successors[block][remaining[block]]
            if self.number[successor] < 0:
                self.number[successor] = len(self.preorder)
                self.preorder.append(successor)
                self.parent[successor] = block
                block = successor


class _Forest:
    """The part of the search tree seen so far, with each block's semidominator number."""

    def __init__(self, numbers: list[int]) -> None:
        self.semi = numbers.copy()
        self.ancestor = [NO_BLOCK] * len(numbers)
        self.best = list(range(len(numbers)))

    def lowest_on_path(self, block: int) -> int:
        """The block with the least semidominator between `block` and its root, the root aside."""
        ancestor = self.ancestor
        if ancestor[block] == NO_BLOCK:
            return block
        path: list[int] = []
        step = block
        while ancestor[ancestor[step]] != NO_BLOCK:
            path.append(step)
            step = ancestor[step]
        for step in reversed(path):
            above = ancestor[step]
            if self.semi[self.best[above]] < self.semi[self.best[step]]:
                self.best[step] = self.best[above]
            ancestor[step] = ancestor[above]
        return self.best[block]


def _dominators(search: _DepthFirstSearch, predecessors: list[list[int]]) -> list[int]:
    forest = _Forest(search.number)
    semi = forest.semi
    dominator = [NO_BLOCK] * len(predecessors)
    waiting: list[list[int]] = [[] for _ in predecessors]
    below_entry = search.preorder[1:]
    for block in reversed(below_entry):
        for predecessor in predecessors[block]:
            semi[block] = min(semi[block], semi[forest.lowest_on_path(predecessor)])
        waiting[search.preorder[semi[block]]].append(block)
        parent = search.parent[block]
        forest.ancestor[block] = parent
        while waiting[parent]:
            waiter = waiting[parent].pop()
            lowest = forest.lowest_on_path(waiter)
            dominator[waiter] = lowest if semi[lowest] < semi[waiter] else parent
    for block in below_entry:
        if dominator[block] != search.preorder[semi[block]]:
            dominator[block] = dominator[dominator[block]]
    return dominator


def _add_loops(flow: ControlFlow) -> None:
    tree = DominatorTree(flow)
    collapsed_into = list(range(len(flow.order)))
    enclosing_header = [NO_BLOCK] * len(flow.order)
    is_header = [False] * len(flow.order)
    for header in reversed(flow.order):
        pending = [block for block in flow.predecessors[header] if tree.dominates(header, block)]
        is_header[header] = len(pending) > 0
        while pending:
            block = _representative(collapsed_into, pending.pop())
            if block != header:
                collapsed_into[block] = header
                enclosing_header[block] = header
                pending.extend(flow.predecessors[block])
    for block in flow.order:
        header = enclosing_header[block]
        loop = NO_LOOP if header == NO_BLOCK else flow.loop_of[header]
        if is_header[block]:
            flow.loops.append(Loop(block, loop, 1 if loop == NO_LOOP else flow.depth(header) + 1))
            loop = len(flow.loops) - 1
        flow.loop_of[block] = loop


def _representative(collapsed_into: list[int], block: int) -> int:
    while collapsed_into[block] != block:
        collapsed_into[block] = collapsed_into[collapsed_into[block]]
        block = collapsed_into[block]
    return block
