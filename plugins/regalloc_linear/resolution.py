"""From intervals to the answer: slots, a location for each operand, and the moves between.

A spilled value is stored once, where it is defined. Each gap has up to two edits: the first brings
values to their new intervals, and the second copies them to fixed and reused registers.
"""

from __future__ import annotations

from bisect import bisect_right
from heapq import heappop, heappush
from typing import final

from c89.contracts.machine import NONE, Operand
from c89.contracts.regalloc import Allocation, EdgeEdit, Edit, Location, Move, RegallocRequest, Slot
from c89.core.kit.intervals import EARLY, LATE, STEP, Intervals, reusing_operand
from c89.core.kit.liveness import Liveness
from c89.plugins.regalloc_linear.scan import SPILLED, Interval, Scan


def allocate(request: RegallocRequest) -> Allocation:
    liveness = Liveness(request.function, request.flow)
    intervals = Intervals(request.function, request.registers, liveness)
    return _Resolution(request, liveness, intervals, Scan(request, intervals).run()).answer()


@final
class _Itinerary:
    """Where a value is, if not in one register throughout. Without a `slot` it is remade."""

    def __init__(self, first: Interval) -> None:
        self.starts: list[int] = []
        self.registers: list[int] = []
        self.slot: Location | None = None
        interval: Interval | None = first
        while interval is not None:
            if not self.registers or self.registers[-1] != interval.register:
                self.starts.append(interval.start)
                self.registers.append(interval.register)
            interval = interval.following

    def register_at(self, position: int) -> int:
        return self.registers[bisect_right(self.starts, position) - 1]


@final
class _Resolution:
    def __init__(
        self,
        request: RegallocRequest,
        liveness: Liveness,
        intervals: Intervals,
        firsts: list[Interval | None],
    ) -> None:
        self.function = request.function
        self.liveness = liveness
        self.intervals = intervals
        self.allocation = Allocation([], [], [], [])
        # Most values keep one register. The others have NONE here, and an itinerary.
        self.only_register = [NONE] * len(firsts)
        self.itineraries: dict[int, _Itinerary] = {}
        self.arrivals: dict[int, list[Move]] = {}
        for value, first in enumerate(firsts):
            if first is None:
                continue
            if first.following is None and first.register != SPILLED:
                self.only_register[value] = first.register
            else:
                self.itineraries[value] = _Itinerary(first)

    def answer(self) -> Allocation:
        if self.itineraries:
            self._give_slots()
            self._join_intervals()
        for number, block in enumerate(self.function.blocks):
            self._locate_block(number)
            for successor in block.successors:
                self._join_edge(number, successor)
        return self.allocation

    def _give_slots(self) -> None:
        """A linear scan of its own, over whole lifetimes, with as many slots as it takes."""
        slots = self.allocation.slots
        lifetimes = self.intervals.lifetimes
        read_from_slot = self._remakes_read_from_slots()
        stored: list[tuple[int, int]] = []
        for value, itinerary in self.itineraries.items():
            if SPILLED not in itinerary.registers:
                continue
            details = self.function.values[value]
            if details.home != NONE:
                itinerary.slot = ~len(slots)
                slots.append(Slot(details.width, details.home))
            elif not details.can_remake or value in read_from_slot:
                stored.append((lifetimes[value].ranges[0], value))
        taken: dict[int, list[tuple[int, int]]] = {}
        for start, value in sorted(stored):
            width = self.function.values[value].width
            ends = taken.setdefault(width, [])
            if ends and ends[0][0] <= start and not self.function.calls_setjmp:
                slot = heappop(ends)[1]
            else:
                slot = ~len(slots)
                slots.append(Slot(width))
            heappush(ends, (lifetimes[value].ranges[-1], slot))
            self.itineraries[value].slot = slot

    def _remakes_read_from_slots(self) -> set[int]:
        """A value can be made again only in a register, so these must be stored after all."""
        found: set[int] = set()
        candidates = {value for value in self.itineraries if self.function.values[value].can_remake}
        if not candidates:
            return found
        for index, operands in enumerate(self.intervals.operands):
            for operand in operands:
                if operand.value in candidates and operand.constraint == "any":
                    position = index * STEP + (LATE if operand.is_late else EARLY)
                    if self._is_spilled(operand.value, position):
                        found.add(operand.value)
        starts = self.intervals.block_starts
        for number, block in enumerate(self.function.blocks):
            for index, argument in enumerate(block.arguments):
                if argument in candidates and self._is_spilled(argument, starts[number + 1] - 1):
                    target = block.successors[0]
                    parameter = self.function.blocks[target].parameters[index]
                    if self._is_spilled(parameter, starts[target]):
                        found.add(argument)
        return found

    def _is_spilled(self, value: int, position: int) -> bool:
        itinerary = self.itineraries.get(value)
        return itinerary is not None and itinerary.register_at(position) == SPILLED

    def _find(self, value: int, position: int) -> Location | None:
        """None if the value is nowhere, and must be made again."""
        register = self.only_register[value]
        if register != NONE:
            return register
        itinerary = self.itineraries[value]
        register = itinerary.register_at(position)
        return itinerary.slot if register == SPILLED else register

    def _location(self, value: int, position: int) -> Location:
        location = self._find(value, position)
        assert location is not None
        return location

    def _arrive(self, position: int, move: Move) -> None:
        self.arrivals.setdefault(position, []).append(move)

    def _join_intervals(self) -> None:
        block_starts = set(self.intervals.block_starts)
        for value, itinerary in self.itineraries.items():
            definition = self.intervals.lifetimes[value].definition
            for start, register in zip(itinerary.starts, itinerary.registers):
                if register != SPILLED and start != definition and start not in block_starts:
                    self._arrive(start, Move(value, self._find(value, start - 1), register))

    def _store(self, value: int, location: Location, position: int) -> None:
        slot = self.itineraries[value].slot
        if slot is not None and slot != location and self.function.values[value].home == NONE:
            self._arrive(position, Move(value, location, slot))

    def _locate_block(self, number: int) -> None:
        block = self.function.blocks[number]
        gap = self.intervals.block_starts[number]
        only_register = self.only_register
        for value in block.parameters:
            if value in self.itineraries:
                self._store(value, self._location(value, gap), gap)
        rows: list[list[Location]] = []
        all_operands = self.intervals.operands
        for index in range(len(block.instructions)):
            if gap in self.arrivals:
                self.allocation.edits.append(Edit(number, index, self.arrivals[gap]))
            operands = all_operands[gap // STEP]
            row: list[Location] = []
            for operand in operands:
                register = only_register[operand.value]
                if register == NONE or operand.which != NONE:
                    row = self._locate_operands(operands, number, index, gap)
                    break
                row.append(register)
            rows.append(row)
            gap += STEP
        self.allocation.locations.append(rows)

    def _locate_operands(
        self, operands: list[Operand], block: int, index: int, gap: int
    ) -> list[Location]:
        row: list[Location] = []
        moves: list[Move] = []
        filled = 0
        for operand in operands:
            value = operand.value
            if operand.is_definition:
                row.append(self._locate_definition(operand, gap))
                continue
            if operand.constraint == "fixed":
                register = operand.which
            else:
                reusing = reusing_operand(operands, operand)
                if reusing is None:
                    row.append(self._location(value, gap + (LATE if operand.is_late else EARLY)))
                    continue
                register = self._location(reusing.value, gap + LATE)
            row.append(register)
            source = self._find(value, gap)
            if source != register and not filled >> register & 1:
                filled |= 1 << register
                moves.append(Move(value, source, register))
        if moves:
            self.allocation.edits.append(Edit(block, index, moves))
        return row

    def _locate_definition(self, operand: Operand, gap: int) -> Location:
        value = operand.value
        if operand.constraint == "fixed":
            location = operand.which
            if self.liveness.is_used[value]:
                first = self._find(value, gap + STEP)
                if first is not None and first >= 0 and first != location:
                    self._arrive(gap + STEP, Move(value, location, first))
        else:
            location = self._location(value, gap + LATE)
        if value in self.itineraries:
            self._store(value, location, gap + STEP)
        return location

    def _join_edge(self, source: int, target: int) -> None:
        end = self.intervals.block_starts[source + 1] - 1
        start = self.intervals.block_starts[target]
        moves: list[Move] = []
        if self.itineraries:
            for value in self.liveness.live_in[target]:
                if self.only_register[value] == NONE:
                    register = self.itineraries[value].register_at(start)
                    if register != SPILLED and register != self._find(value, end):
                        moves.append(Move(value, self._find(value, end), register))
        blocks = self.function.blocks
        for argument, parameter in zip(blocks[source].arguments, blocks[target].parameters):
            if self.liveness.is_used[parameter]:
                origin = self._find(argument, end)
                destination = self._location(parameter, start)
                if origin != destination:
                    moves.append(Move(argument, origin, destination))
        if moves:
            self.allocation.edge_edits.append(EdgeEdit(source, target, moves))
