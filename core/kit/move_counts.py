"""Counters for `--stats`, the same for every allocator so that they can be compared."""

from __future__ import annotations

from c89.contracts.host import Host
from c89.contracts.machine import MachineFunction
from c89.contracts.regalloc import Allocation


def count_moves(function: MachineFunction, allocation: Allocation, host: Host) -> None:
    """Count spills, reloads, remakes, and the moves left between registers, copies included."""
    spills = reloads = remakes = moves = 0
    groups = [edit.moves for edit in allocation.edits]
    groups.extend([edit.moves for edit in allocation.edge_edits])
    for group in groups:
        for move in group:
            if move.source is None:
                remakes += 1
            elif move.source >= 0 and move.destination >= 0:
                moves += 1
            else:
                reloads += move.source < 0
                spills += move.destination < 0
    for block, rows in zip(function.blocks, allocation.locations):
        for instruction, row in zip(block.instructions, rows):
            if instruction.is_copy and row[0] != row[1]:
                spills += row[0] < 0
                reloads += row[1] < 0
                moves += row[0] >= 0 and row[1] >= 0
    host.count("spills", spills)
    host.count("reloads", reloads)
    host.count("remakes", remakes)
    host.count("moves", moves)
