"""Role 11, cfg: a function's edges → predecessors, dominators and loops.

It sees only the shape of the function, so it serves IR and machine code alike. The host asks it for
the `flow` that passes, `isel` and `regalloc` are given, and again after each pass that changes the
edges. Any of them may also ask it itself.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.base import Dialect, Request, Target

NO_BLOCK: Final = -1
NO_LOOP: Final = -1


@final
class Loop:
    """A natural loop: all the back edges to one block.

    - header: that block, which dominates the loop's blocks.
    - parent: the index of the loop round it, or NO_LOOP.
    - depth: 1 for an outermost loop.
    """

    def __init__(self, header: int, parent: int, depth: int) -> None:
        self.header = header
        self.parent = parent
        self.depth = depth


@final
class ControlFlow:
    """What follows from the edges. All lists but `order` and `loops` are indexed by block.

    - successors: the block's targets, in the order asked, without repeats.
    - predecessors: the blocks that lead to it, ascending, without repeats.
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
    """The graph of one function. Block 0 is the entry, and reaches every block.

    - name: the function's, for messages.
    - targets: for each block, those to which it may go. One may be named more than once.
    """

    def __init__(
        self, target: Target, dialect: Dialect, name: str, targets: list[list[int]]
    ) -> None:
        super().__init__(target, dialect)
        self.name = name
        self.targets = targets
