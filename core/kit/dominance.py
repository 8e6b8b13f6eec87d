"""The dominator tree, for walks and constant-time queries."""

from __future__ import annotations

from typing import final

from c89.contracts.cfg import ControlFlow


@final
class DominatorTree:
    """`children` of each block are in reverse postorder, and `preorder` lists the whole tree."""

    def __init__(self, flow: ControlFlow) -> None:
        count = len(flow.order)
        self.children: list[list[int]] = [[] for _ in range(count)]
        self._size = [1] * count
        self._number = [0] * count
        below_entry = flow.order[1:]
        for block in below_entry:
            self.children[flow.dominator[block]].append(block)
        for block in reversed(below_entry):
            self._size[flow.dominator[block]] += self._size[block]
        self.preorder = [0] * count
        for block in flow.order:
            number = self._number[block]
            self.preorder[number] = block
            number += 1
            for child in self.children[block]:
                self._number[child] = number
                number += self._size[child]

    def dominates(self, dominator: int, block: int) -> bool:
        """Whether every path to `block` meets `dominator`. A block dominates itself."""
        return 0 <= self._number[block] - self._number[dominator] < self._size[dominator]

    def span(self, block: int) -> tuple[int, int]:
        """The slice of `preorder` that holds the blocks which `block` dominates."""
        return self._number[block], self._number[block] + self._size[block]
