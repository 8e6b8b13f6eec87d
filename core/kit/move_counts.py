"""Counters for `--stats` and `c89 bench`, the same for every allocator so that they compare."""

from __future__ import annotations

from typing import final

from c89.contracts.host import Host
from c89.contracts.machine import MachineFunction
from c89.contracts.regalloc import Allocation, Move


@final
class MoveTally:
    """Spills, reloads, remakes, and the moves left between registers, copies included."""

    def __init__(self, function: MachineFunction, allocation: Allocation, weights: list[float]):
        """Each counts as much as its block's weight."""
        self.spills = 0.0
        self.reloads = 0.0
        self.remakes = 0.0
        self.moves = 0.0
        for edit in allocation.edits:
            self._add_moves(edit.moves, weights[edit.block])
        for edge in allocation.edge_edits:
            # Critical edges are split, so an edge runs as often as the colder of its ends.
            self._add_moves(edge.moves, min(weights[edge.source], weights[edge.target]))
        for block, rows, weight in zip(function.blocks, allocation.locations, weights):
            for instruction, row in zip(block.instructions, rows):
                if instruction.is_copy:
                    self._add_copy(row[1], row[0], weight)

    def _add_moves(self, moves: list[Move], weight: float) -> None:
        for move in moves:
            if move.source is None:
                self.remakes += weight
            else:
                self._add_copy(move.source, move.destination, weight)

    def _add_copy(self, source: int, destination: int, weight: float) -> None:
        if source == destination:
            return
        if source < 0:
            self.reloads += weight
        if destination < 0:
            self.spills += weight
        if source >= 0 and destination >= 0:
            self.moves += weight


def count_moves(function: MachineFunction, allocation: Allocation, host: Host) -> None:
    """Count spills, reloads, remakes, and the moves left between registers, copies included."""
    tally = MoveTally(function, allocation, [1.0] * len(function.blocks))
    host.count("spills", int(tally.spills))
    host.count("reloads", int(tally.reloads))
    host.count("remakes", int(tally.remakes))
    host.count("moves", int(tally.moves))
