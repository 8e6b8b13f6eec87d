"""How often each block runs, estimated from the shape of the control flow alone.

In reverse postorder, a block shares what reaches it among its forward edges, and a loop header
multiplies what enters it. A loop's exits then share exactly what entered, so that the code after a
loop is as warm as the code before it.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.cfg import NO_LOOP, ControlFlow

_ITERATIONS: Final = 8.0
_DEEPEST_COUNTED: Final = 8
_COLDEST_SHARE: Final = 1.0 / 256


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
    for block in flow.order:
        loop = flow.loop_of[block]
        if loop != NO_LOOP and flow.loops[loop].header == block:
            entering[loop] = frequencies[block]
            if flow.loops[loop].depth <= _DEEPEST_COUNTED:
                frequencies[block] *= _ITERATIONS
        # A long run of tests must not make the end of a loop look cold beside its start.
        level = 1.0 if loop == NO_LOOP else frequencies[flow.loops[loop].header]
        frequencies[block] = max(frequencies[block], level * _COLDEST_SHARE)
        staying: list[int] = []
        for successor in flow.successors[block]:
            left = _outermost_loop_left(flow, block, successor)
            if left == NO_LOOP:
                staying.append(successor)
            elif rank[successor] > rank[block]:
                frequencies[successor] += entering[left] / exit_counts[left]
        for successor in staying:
            if rank[successor] > rank[block]:
                frequencies[successor] += frequencies[block] / len(staying)
    return frequencies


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
