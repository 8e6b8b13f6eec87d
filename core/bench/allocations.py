"""Figures read from an allocation itself, so that they need no help from the allocator."""

from __future__ import annotations

from typing import Any

from c89.contracts.machine import NONE
from c89.contracts.regalloc import Allocation, RegallocRequest
from c89.contracts.roles import Role
from c89.core.bench.plan import Figures
from c89.core.kit.move_counts import MoveTally

_SAVED_REGISTER_BYTES = 8


class AllocationObserver:
    """Static functions of one name, in different files, are added together."""

    def __init__(self) -> None:
        self.functions: dict[str, Figures] = {}

    def asked(self, role: Role, request: Any) -> None:
        """Only answers are counted."""

    def answered(self, role: Role, request: Any, answer: Any) -> None:
        if role.name == "regalloc":
            figures = self.functions.setdefault(request.function.name, {})
            for name, amount in figures_of(request, answer).items():
                figures[name] = figures.get(name, 0) + amount


def figures_of(request: RegallocRequest, allocation: Allocation) -> Figures:
    plain = _traffic(request, allocation, [1.0] * len(request.frequencies))
    weighted = _traffic(request, allocation, request.frequencies)
    return {
        "frame_bytes": _frame_bytes(request, allocation),
        **{name: round(count) for name, count in plain.items()},
        **{f"weighted_{name}": amount for name, amount in weighted.items()},
    }


def _traffic(request: RegallocRequest, allocation: Allocation, weights: list[float]) -> Figures:
    tally = MoveTally(request.function, allocation, weights)
    # An allocator could hide its spills here: an operand in a slot needs no move.
    slot_operands = sum(
        weight * sum(location < 0 for location in row)
        for block, rows, weight in zip(request.function.blocks, allocation.locations, weights)
        for instruction, row in zip(block.instructions, rows)
        if not instruction.is_copy
    )
    return {
        "spills": tally.spills,
        "reloads": tally.reloads,
        "moves": tally.moves,
        "remakes": tally.remakes,
        "slot_operands": slot_operands,
    }


def _frame_bytes(request: RegallocRequest, allocation: Allocation) -> int:
    """Objects, slots, saved registers and outgoing arguments, before any padding."""
    function, registers = request.function, request.registers.registers
    used = {location for rows in allocation.locations for row in rows for location in row}
    used.update(move.destination for edit in allocation.edits for move in edit.moves)
    used.update(move.destination for edge in allocation.edge_edits for move in edge.moves)
    saved = [location for location in used if location >= 0 and registers[location].save_cost]
    return (
        sum(each.size for each in function.frame_objects if each.incoming_offset == NONE)
        + sum(slot.size for slot in allocation.slots if slot.home == NONE)
        + len(saved) * _SAVED_REGISTER_BYTES
        + function.outgoing_size
    )
