"""How often each block runs, estimated from the shape of the control flow alone.

In reverse postorder, a block shares what reaches it among its forward edges, and a loop header
multiplies what enters it. A loop's exits then share exactly what entered, so that the code after a
loop is as warm as the code before it.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.cfg import NO_BLOCK, NO_LOOP, ControlFlow

_ITERATIONS: Final = 8.0
_DEEPEST_COUNTED: Final = 8
_COLDEST_SHARE: Final = 1.0 / 64


def estimate_frequencies(flow: ControlFlow) -> list[float]:
    """Runs of each block per run of the entry. All are positive."""
    count = len(flow.order)
    rank = [0] * count
    for position, block in enumerate(flow.order):
        rank[block] = position
    exit_counts = [0] * len(flow.loops)
    for block in flow.order:
        for successor in flow.successors[block]:
            left = _outermost_loop_left(flow, block, successor)
            if left != NO_LOOP:
                exit_counts[left] += 1

    frequencies = [0.0] * count
    frequencies[0] = 1.0
    entering = [0.0] * len(flow.loops)
    # The block that starts each block's region: the entry, a loop header or a case of a switch.
    region = [0] * count
    for block in flow.order:
        loop = flow.loop_of[block]
        if loop != NO_LOOP and flow.loops[loop].header == block:
            entering[loop] = frequencies[block]
            if flow.loops[loop].depth <= _DEEPEST_COUNTED:
                frequencies[block] *= _ITERATIONS
        region[block] = _region_of(flow, block, region)
        # A long run of tests must not make the end of a region look cold beside its start.
        frequencies[block] = max(frequencies[block], frequencies[region[block]] * _COLDEST_SHARE)
        staying: list[int] = []
        for successor in flow.successors[block]:
            left = _outermost_loop_left(flow, block, successor)
            if left == NO_LOOP:
                staying.append(successor)
            elif rank[successor] > rank[block]:
                frequencies[successor] += entering[left] / exit_counts[left]
        ways = 0
        for successor in staying:
            ways += _ways_through(flow, successor)
        for successor in staying:
            if rank[successor] > rank[block]:
                frequencies[successor] += frequencies[block] * _ways_through(flow, successor) / ways
    return frequencies


def _is_switch(flow: ControlFlow, block: int) -> bool:
    return len(flow.successors[block]) > 2


def _ways_through(flow: ControlFlow, block: int) -> int:
    """The range test before a jump table sends as much to each case as to the default."""
    is_table = _is_switch(flow, block) and len(flow.predecessors[block]) == 1
    return len(flow.successors[block]) if is_table else 1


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
