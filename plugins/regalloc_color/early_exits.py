"""Finds where a function may yet return without having made a call."""

from __future__ import annotations

from c89.contracts.regalloc import RegallocRequest
from c89.core.kit.constraints import class_masks


def early_blocks(request: RegallocRequest) -> list[int]:
    """In a function with calls, the blocks that come after none and have a way out with none."""
    flow = request.flow
    unsaved = sum(class_masks(request.registers))
    for number, register in enumerate(request.registers.registers):
        if register.save_cost:
            unsaved &= ~(1 << number)
    has_call = [
        any(each.clobbers & unsaved == unsaved for each in block.instructions)
        for block in request.function.blocks
    ]
    calling = [block for block in flow.order if has_call[block]]
    if not calling or has_call[0]:
        return []
    late = _reach(calling, flow.successors, has_call)
    exits = [block for block in flow.order if not flow.successors[block] and not has_call[block]]
    free = _reach(exits, flow.predecessors, has_call)
    return [block for block in flow.order if block in free and block not in late and 0 in free]


def _reach(starts: list[int], edges: list[list[int]], is_barred: list[bool]) -> set[int]:
    reached = set(starts)
    pending = starts.copy()
    while pending:
        for block in edges[pending.pop()]:
            if block not in reached and not is_barred[block]:
                reached.add(block)
                pending.append(block)
    return reached
