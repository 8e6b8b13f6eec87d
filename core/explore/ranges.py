"""Which value each register and slot holds, row by row, read from the allocation alone.

A value is live in a location if some use will read it from there, or from where it is next moved.
That is ordinary backward liveness, over pairs of a location and a value. Heights are in half rows:
a row reads in its upper half and writes in its lower.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from c89.contracts.emit import AllocatedFunction
from c89.contracts.machine import MachineInstruction, RegisterFile
from c89.contracts.regalloc import Location, Move
from c89.contracts.text.machine import location_name
from c89.core.explore.listings import Listing, is_move
from c89.core.explore.sources import NO_LINE

Held = tuple[Location, int]


@dataclass
class _Step:
    """What acts all at once. Each write names the location that it copies, if it is a copy."""

    defines: bool
    reads: list[tuple[Held, int]] = field(default_factory=list)
    writes: list[tuple[Held, int, Location | None]] = field(default_factory=list)


def ranges_document(
    allocated: AllocatedFunction, registers: RegisterFile, listing: Listing, order: list[int]
) -> dict[str, Any]:
    """A row is text, a line, a kind and what it marks. A bar is a location, a value and heights."""
    chart = _Chart(allocated, registers, listing)
    bars = chart.bars(order)
    used = sorted({bar[0] for bar in bars}, key=lambda each: (each < 0, abs(each)))
    lanes = [
        (each, location_name(each, registers), each >= 0 and registers.registers[each].save_cost)
        for each in used
    ]
    return {"lanes": lanes, "rows": chart.rows, "bars": bars}


def moves_by_place(allocated: AllocatedFunction) -> dict[tuple[int, int], list[list[Move]]]:
    """The edits before each instruction. Those of an edge go to the end that has no other."""
    blocks, allocation = allocated.function.blocks, allocated.allocation
    before: dict[tuple[int, int], list[list[Move]]] = {}
    for edge in allocation.edge_edits:
        if len(blocks[edge.source].successors) > 1:
            before.setdefault((edge.target, 0), []).append(edge.moves)
    for edit in allocation.edits:
        before.setdefault((edit.block, edit.index), []).append(edit.moves)
    for edge in allocation.edge_edits:
        source = blocks[edge.source]
        if len(source.successors) == 1:
            before.setdefault((edge.source, len(source.instructions) - 1), []).append(edge.moves)
    return before


def _kind_of_move(source: Location | None, destination: Location) -> str:
    if source is None:
        return "remake"
    if destination < 0:
        return "spill"
    return "reload" if source < 0 else "move"


class _Chart:
    def __init__(
        self, allocated: AllocatedFunction, registers: RegisterFile, listing: Listing
    ) -> None:
        self.rows: list[tuple[str, int, str, list[Location | None]]] = []
        self._function = allocated.function
        self._registers = registers
        self._steps: list[list[_Step]] = []
        self._tops: list[int] = []
        before = moves_by_place(allocated)
        for number, block in enumerate(self._function.blocks):
            label, *rest = [row for row in listing.blocks[number] if not is_move(row[0])]
            self._tops.append(self._height())
            self.rows.append((label[0], NO_LINE, "label", []))
            self._steps.append([])
            for index, (text, line) in enumerate(rest):
                for moves in before.get((number, index), ()):
                    self._add_moves(moves, line)
                places = allocated.allocation.locations[number][index]
                self._add_instruction(block.instructions[index], places, text, line)
        self._tops.append(self._height())

    def bars(self, order: list[int]) -> list[tuple[Location, int, int, int]]:
        live_in: list[set[Held]] = [set() for _ in order]
        found: list[list[tuple[Held, int, int]]] = [[] for _ in order]
        walked: list[set[Held] | None] = [None for _ in order]
        is_changing = True
        while is_changing:
            is_changing = False
            for number in reversed(order):
                live_out = self._live_out(number, live_in)
                if live_out != walked[number]:
                    walked[number], is_changing = live_out, True
                    live_in[number], found[number] = self._walk_back(number, live_out)
        joined: list[tuple[Location, int, int, int]] = []
        for held, top, bottom in sorted(bar for block in found for bar in block):
            if joined and joined[-1][:2] == held and joined[-1][3] >= top:
                joined[-1] = (*held, joined[-1][2], max(bottom, joined[-1][3]))
            else:
                joined.append((*held, top, bottom))
        return joined

    def _height(self) -> int:
        return 2 * len(self.rows)

    def _add_moves(self, moves: list[Move], line: int) -> None:
        step = _Step(defines=False)
        for move in moves:
            middle = self._height() + 1
            step.writes.append(((move.destination, move.value), middle, move.source))
            source = ""
            if move.source is not None:
                source = f" {location_name(move.source, self._registers)}"
                step.reads.append(((move.source, move.value), middle))
            kind = _kind_of_move(move.source, move.destination)
            destination = location_name(move.destination, self._registers)
            text = f"  {kind} v{move.value}{source} → {destination}"
            self.rows.append((text, line, kind, [move.source, move.destination]))
        self._steps[-1].append(step)

    def _add_instruction(
        self, instruction: MachineInstruction, places: list[Location], text: str, line: int
    ) -> None:
        step, middle = _Step(defines=True), self._height() + 1
        source = places[1] if instruction.is_copy and places else None
        for operand, place in zip(instruction.operands, places):
            if operand.is_definition:
                step.writes.append(((place, operand.value), middle, source))
            else:
                step.reads.append(((place, operand.value), middle))
        self._steps[-1].append(step)
        if source is not None and source != places[0]:
            self.rows.append((text, line, _kind_of_move(source, places[0]), [source, places[0]]))
        else:
            count = len(self._registers.registers)
            lost: list[Location | None] = [n for n in range(count) if instruction.clobbers >> n & 1]
            self.rows.append((text, line, "clobber" if lost else "", lost))

    def _live_out(self, number: int, live_in: list[set[Held]]) -> set[Held]:
        block = self._function.blocks[number]
        live: set[Held] = set()
        for target in block.successors:
            renamed = dict(zip(self._function.blocks[target].parameters, block.arguments))
            live.update((place, renamed.get(value, value)) for place, value in live_in[target])
        return live

    def _walk_back(
        self, number: int, live_out: set[Held]
    ) -> tuple[set[Held], list[tuple[Held, int, int]]]:
        """What is live into the block, and its bars."""
        bottoms = dict.fromkeys(live_out, self._tops[number + 1])
        bars = []
        for step in reversed(self._steps[number]):
            reads = step.reads.copy()
            for written, top, source in step.writes:
                bottoms.setdefault(written, top + 1)
                for held in list(bottoms):
                    place, value = held
                    if place == written[0] or (step.defines and value == written[1]):
                        bars.append((held, top, bottoms.pop(held)))
                        # A copy carries along any other name that its value has.
                        if source is not None and value != written[1]:
                            reads.append(((source, value), top))
            for held, bottom in reads:
                bottoms.setdefault(held, bottom)
        bars += [(held, self._tops[number], bottom) for held, bottom in bottoms.items()]
        return set(bottoms), bars
