"""Role 11, cfg: a function's edges → predecessors, dominators and loops.

It sees only the shape of the function, so it serves IR and machine code alike.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.base import Dialect, Request, Target

NO_BLOCK: Final = -1
NO_LOOP: Final = -1


@final
class Loop:
    """A natural loop: all the back edges to `header`, which dominates the loop's blocks.

    `parent` indexes the loop round it. An outermost loop has depth 1.
    """

    def __init__(self, header: int, parent: int, depth: int) -> None:
        self.header = header
        self.parent = parent
        self.depth = depth


@final
class ControlFlow:
    """The answer. All lists but `order` and `loops` are indexed by block.

    - successors, predecessors: without repeats; the first as asked, the second ascending.
    - order: a reverse postorder from the entry.
    - dominator: the immediate dominator, or NO_BLOCK for the entry.
    - loops: each after its parent. A cycle with more than one entry is no loop.
    - loop_of: the index of the innermost loop, or NO_LOOP.
    """

    def __init__(
        self,
        successors: list[list[int]],
        predecessors: list[list[int]],
        order: list[int],
        dominator: list[int],
        loops: list[Loop],
        loop_of: list[int],
    ) -> None:
        self.successors = successors
        self.predecessors = predecessors
        self.order = order
        self.dominator = dominator
        self.loops = loops
        self.loop_of = loop_of

    def depth(self, block: int) -> int:
        loop = self.loop_of[block]
        return 0 if loop == NO_LOOP else self.loops[loop].depth


@final
class CfgRequest(Request[ControlFlow]):
    """The targets of each block of the function `name`. All are reachable from block 0."""

    def __init__(
        self, target: Target, dialect: Dialect, name: str, targets: list[list[int]]
    ) -> None:
        super().__init__(target, dialect)
        self.name = name
        self.targets = targets
