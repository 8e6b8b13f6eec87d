"""How often each block runs, estimated from the control flow and any odds on its edges.

In reverse postorder, a block shares what reaches it among its forward edges, and a loop header
multiplies what enters it. A loop's exits then share exactly what entered, so that the code after a
loop is as warm as the code before it.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_BLOCK, NO_LOOP, ControlFlow
from c89.contracts.machine import MachineFunction

_ITERATIONS: Final = 8.0
_DEEPEST_COUNTED: Final = 8
_COLDEST_SHARE: Final = 1.0 / 64
_LEAST: Final = 1e-9


def estimate_frequencies(flow: ControlFlow) -> list[float]:
    """Runs of each block per run of the entry, from the shape alone. All are positive."""
    odds = [[_ways_through(flow, each) for each in row] for row in flow.successors]
    return Estimate(flow, odds).blocks


def machine_frequencies(function: MachineFunction, flow: ControlFlow) -> list[float]:
    """Those that the blocks carry, or an estimate if any has none."""
    known = [block.frequency for block in function.blocks]
    return known if min(known) > 0.0 else estimate_frequencies(flow)


@final
class Estimate:
    """Runs of `blocks`, and of `edges` by source and target, per run of the entry.

    `odds` has a positive weight for each successor of each block.
    """

    def __init__(self, flow: ControlFlow, odds: list[list[float]]) -> None:
        count = len(flow.order)
        self.blocks = [0.0] * count
        self.edges: list[dict[int, float]] = [{} for _ in range(count)]
        self._flow = flow
        self._entering = [0.0] * len(flow.loops)
        self._exit_odds = [0.0] * len(flow.loops)
        for block in flow.order:
            likeliest = max(odds[block], default=1.0)
            for successor, weight in zip(flow.successors[block], odds[block]):
                left = _outermost_loop_left(flow, block, successor)
                if left != NO_LOOP:
                    self._exit_odds[left] += weight / likeliest
        frequencies = self.blocks
        frequencies[0] = 1.0
        # The block that starts each block's region: the entry, a loop header or a case of a switch.
        region = [0] * count
        is_done = [False] * count
        for block in flow.order:
            loop = flow.loop_of[block]
            if loop != NO_LOOP and flow.loops[loop].header == block:
                self._entering[loop] = frequencies[block]
                if flow.loops[loop].depth <= _DEEPEST_COUNTED:
                    frequencies[block] *= _ITERATIONS
            region[block] = _region_of(flow, block, region)
            if len(flow.successors[block]) > 1:
                # A long run of tests must not make the end of a region look cold beside its start.
                least = frequencies[region[block]] * _COLDEST_SHARE
                frequencies[block] = max(frequencies[block], least)
            is_done[block] = True
            self._share(block, odds[block])
            for successor, frequency in self.edges[block].items():
                if not is_done[successor]:
                    frequencies[successor] += frequency

    def _share(self, block: int, odds: list[float]) -> None:
        edges = self.edges[block]
        staying: list[tuple[int, float]] = []
        total = 0.0
        likeliest = max(odds, default=1.0)
        for successor, weight in zip(self._flow.successors[block], odds):
            left = _outermost_loop_left(self._flow, block, successor)
            if left == NO_LOOP:
                staying.append((successor, weight))
                total += weight
            else:
                share = weight / likeliest / self._exit_odds[left]
                edges[successor] = max(self._entering[left] * share, _LEAST)
        for successor, weight in staying:
            edges[successor] = max(self.blocks[block] * weight / total, _LEAST)


def _is_switch(flow: ControlFlow, block: int) -> bool:
    return len(flow.successors[block]) > 2


def _ways_through(flow: ControlFlow, block: int) -> float:
    """The range test before a jump table sends as much to each case as to the default."""
    is_table = _is_switch(flow, block) and len(flow.predecessors[block]) == 1
    return float(len(flow.successors[block])) if is_table else 1.0


def _region_of(flow: ControlFlow, block: int, region: list[int]) -> int:
    dominator = flow.dominator[block]
    if dominator == NO_BLOCK or _is_switch(flow, dominator):
        return block
    loop = flow.loop_of[block]
    if loop == flow.loop_of[dominator]:
        return region[dominator]
    return 0 if loop == NO_LOOP else flow.loops[loop].header


def _outermost_loop_left(flow: ControlFlow, source: int, target: int) -> int:
    around_target = flow.loop_of[target]
    if around_target != NO_LOOP and flow.loop_of[source] == around_target:
        return NO_LOOP
    depth = flow.depth(target)
    if around_target != NO_LOOP and flow.loops[around_target].header == target:
        # The edge either enters this loop from its parent, or goes back to it from inside.
        depth -= 1
    left = NO_LOOP
    loop = flow.loop_of[source]
    while loop != NO_LOOP and loop != around_target and flow.loops[loop].depth > depth:
        left = loop
        loop = flow.loops[loop].parent
    return left
