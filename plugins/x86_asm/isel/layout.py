"""Block order, and the splitting of critical edges.

IR blocks go in reverse postorder, with each loop drawn together and dead ends last. So a block
follows its dominator, and usually its first predecessor. The blocks that selection adds go right
after the block that they came from, except that those on the way out of a loop stay out of it.
"""

from __future__ import annotations

from typing import final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.ir import Function
from c89.contracts.machine import NONE, MachineBlock
from c89.core.kit.frequencies import Estimate
from c89.plugins.x86_asm.isel.builder import Builder


@final
class Layout:
    """Machine block n is IR block n until `finish` numbers them all in order.

    Until then, `origins` gives the IR block that each machine block came from.
    """

    def __init__(
        self, function: Function, flow: ControlFlow, out: Builder, estimate: Estimate | None
    ) -> None:
        self.origins = list(range(len(function.blocks)))
        self._flow = flow
        self._estimate = estimate
        self._out = out
        self._order = _order_blocks(function, flow)
        self._position = [0] * len(self._order)
        for position, block in enumerate(self._order):
            self._position[block] = position
            out.new_block()
        if estimate is not None:
            for each, frequency in zip(out.blocks, estimate.blocks):
                each.frequency = frequency
        self._before: dict[int, list[int]] = {}
        self._after: dict[int, list[int]] = {}

    def follows(self, source: int, target: int) -> bool:
        return self._position[target] == self._position[source] + 1

    def block_after(self, source: int) -> int:
        """A new block, after `source` and those already put there."""
        block = self._new_block(source)
        self._after.setdefault(source, []).append(block)
        return block

    def block_between(self, source: int, target: int) -> int:
        """A new block for an edge of the IR."""
        leaves_loop = self._flow.depth(target) < self._flow.depth(source)
        if not leaves_loop or self._position[target] <= self._position[source] + 1:
            block = self.block_after(source)
        else:
            block = self._new_block(source)
            self._before.setdefault(target, []).append(block)
        if self._estimate is not None:
            self._out.blocks[block].frequency = self._estimate.edges[source][target]
        return block

    def _new_block(self, origin: int) -> int:
        block = self._out.new_block()
        self._out.blocks[block].frequency = self._out.blocks[origin].frequency
        self.origins.append(origin)
        return block

    def finish(self) -> list[MachineBlock]:
        order: list[int] = []
        for block in self._order:
            order.extend(self._before.get(block, ()))
            order.append(block)
            order.extend(self._after.get(block, ()))
        order = self._split_critical_edges(order)
        blocks = self._out.blocks
        numbers = [NONE] * len(blocks)
        for number, block in enumerate(order):
            numbers[block] = number
        for each in blocks:
            each.successors = [numbers[successor] for successor in each.successors]
        return [blocks[block] for block in order]

    def _split_critical_edges(self, order: list[int]) -> list[int]:
        """Those that are left come from searches for a case, and carry no arguments."""
        out = self._out
        entries = [0] * len(out.blocks)
        for each in out.blocks:
            for successor in each.successors:
                entries[successor] += 1
        result: list[int] = []
        for block in order:
            if block != 0 and entries[block] == 0:
                # A return that only tail calls led to.
                continue
            result.append(block)
            successors = out.blocks[block].successors
            if len(successors) < 2:
                continue
            for index, successor in enumerate(successors):
                if entries[successor] > 1:
                    between = successors[index] = out.new_block()
                    out.blocks[between].successors = [successor]
                    share = out.blocks[successor].frequency / entries[successor]
                    out.blocks[between].frequency = share
                    out.code = out.blocks[between].instructions
                    out.location = out.blocks[block].instructions[-1].location
                    out.add("jump", [])
                    result.append(between)
        return result


def _order_blocks(function: Function, flow: ControlFlow) -> list[int]:
    # The members of each loop, where a header stands for its whole loop. NO_LOOP indexes the last.
    members: list[list[int]] = [[] for _ in range(len(flow.loops) + 1)]
    dead_ends: list[int] = []
    for block in flow.order:
        loop = flow.loop_of[block]
        if loop != NO_LOOP and flow.loops[loop].header == block:
            members[flow.loops[loop].parent].append(block)
        elif block != 0 and function.blocks[block].terminator.op == "unreachable":
            dead_ends.append(block)
        else:
            members[loop].append(block)
    order: list[int] = []
    pending = members[NO_LOOP][::-1]
    while pending:
        block = pending.pop()
        order.append(block)
        loop = flow.loop_of[block]
        if loop != NO_LOOP and flow.loops[loop].header == block:
            pending.extend(members[loop][::-1])
    return order + dead_ends
