"""Dominators for the checkers, computed apart from any `cfg` plugin.

The algorithm is Georgiadis and Tarjan's Semi-NCA, on preorder numbers: semidominators first, then
each immediate dominator as the nearest ancestor in the tree so far that is no later than the
semidominator. Skew-binary jump pointers find that ancestor in logarithmic time.
"""

from __future__ import annotations

from typing import final


def immediate_dominators(successors: list[list[int]]) -> list[int]:
    """Each block's immediate dominator, or -1 for block 0 and for blocks that it cannot reach."""
    blocks: list[int] = []
    parent: list[int] = []
    predecessors: list[list[int]] = []
    number_of = [-1] * len(successors)
    pending = [(0, 0)] if successors else []
    while pending:
        block, source = pending.pop()
        if number_of[block] >= 0:
            predecessors[number_of[block]].append(source)
            continue
        number = number_of[block] = len(blocks)
        blocks.append(block)
        parent.append(source)
        predecessors.append([source])
        for successor in successors[block]:
            pending.append((successor, number))
    dominators = [-1] * len(successors)
    above = _nearest_ancestors(parent, _semidominators(parent, predecessors))
    for number in range(1, len(blocks)):
        dominators[blocks[number]] = blocks[above[number]]
    return dominators


def _semidominators(parent: list[int], predecessors: list[list[int]]) -> list[int]:
    semi = list(range(len(parent)))
    # `least[node]` is the least semidominator from `node` up to `link[node]`, that one aside.
    least = semi.copy()
    link = parent.copy()
    for node in range(len(parent) - 1, 0, -1):
        best = parent[node]
        for predecessor in predecessors[node]:
            step = predecessor
            while step > node:
                above = link[step]
                if above > node:
                    least[step] = min(least[step], least[above])
                    link[step] = link[above]
                best = min(best, least[step])
                step = link[step]
            if predecessor < best:
                best = predecessor
        semi[node] = least[node] = best
    return semi


def _nearest_ancestors(parent: list[int], semi: list[int]) -> list[int]:
    above = [0] * len(parent)
    jump = [0] * len(parent)
    depth = [0] * len(parent)
    for node in range(1, len(parent)):
        found = parent[node]
        while found > semi[node]:
            found = jump[found] if jump[found] > semi[node] else above[found]
        above[node] = found
        depth[node] = depth[found] + 1
        far = jump[found]
        is_even = depth[found] - depth[far] == depth[far] - depth[jump[far]]
        jump[node] = jump[far] if is_even else found
    return above


@final
class Dominance:
    """Constant-time queries on the tree that `immediate_dominators` gives."""

    def __init__(self, dominators: list[int]) -> None:
        children: list[list[int]] = [[] for _ in dominators]
        for block, dominator in enumerate(dominators):
            if dominator >= 0:
                children[dominator].append(block)
        self._first = [-1] * len(dominators)
        self._last = [-2] * len(dominators)
        preorder: list[int] = []
        pending = [0] if dominators else []
        while pending:
            block = pending.pop()
            self._first[block] = self._last[block] = len(preorder)
            preorder.append(block)
            pending += children[block]
        for block in reversed(preorder[1:]):
            dominator = dominators[block]
            self._last[dominator] = max(self._last[dominator], self._last[block])

    def dominates(self, dominator: int, block: int) -> bool:
        """Whether every path to `block` meets `dominator`. False if either is unreachable."""
        return self._first[dominator] <= self._first[block] <= self._last[dominator]
