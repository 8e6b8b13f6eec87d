"""Proof that every read finds its value: forward dataflow over "which values does this hold".

A location can hold several values at once, since copies and block parameters give one bit pattern
several names. Where paths join, only what holds on all of them is kept. The facts at a block can
only shrink from one visit to the next, so a read that fails on any visit is a true fault.

Values that nothing will read again are forgotten between blocks, which keeps the facts few.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.checkers.regalloc.steps import Fault, Step
from c89.contracts.machine import NONE, MachineFunction, MachineInstruction, RegisterFile
from c89.contracts.regalloc import Allocation, Location, Move
from c89.contracts.text.machine import location_name

_NOWHERE: Final[frozenset[Location]] = frozenset()
_Facts = dict[int, frozenset[Location]]


@final
class _Contents:
    """The same relation both ways: the `places` of each value, and the `names` in each location."""

    def __init__(self, facts: _Facts) -> None:
        self.places = facts.copy()
        self.names: dict[Location, set[int]] = {}
        for value, locations in facts.items():
            for location in locations:
                self.names.setdefault(location, set()).add(value)

    def add(self, value: int, location: Location) -> None:
        self.places[value] = self.places.get(value, _NOWHERE) | {location}
        self.names.setdefault(location, set()).add(value)

    def overwrite(self, location: Location) -> None:
        if location in self.names:
            for value in self.names.pop(location):
                self.places[value] -= {location}

    def forget(self, value: int) -> None:
        if value in self.places:
            for location in self.places.pop(value):
                self.names[location].remove(value)


@final
class ValueCheck:
    """For an allocation that has passed `FormCheck`."""

    def __init__(
        self, function: MachineFunction, registers: RegisterFile, allocation: Allocation
    ) -> None:
        self.function = function
        self.registers = registers
        self.locations = allocation.locations
        self.edits: list[dict[int, list[list[Move]]]] = [{} for _ in function.blocks]
        for edit in allocation.edits:
            self.edits[edit.block].setdefault(edit.index, []).append(edit.moves)
        self.edge_edits: dict[tuple[int, int], list[list[Move]]] = {}
        for edge in allocation.edge_edits:
            self.edge_edits.setdefault((edge.source, edge.target), []).append(edge.moves)
        self.homes: dict[int, list[Location]] = {}
        for number, slot in enumerate(allocation.slots):
            if slot.home != NONE:
                self.homes.setdefault(slot.home, []).append(~number)
        self.wanted: list[set[int]] = [set() for _ in function.blocks]
        # For a value that never leaves its block, the last instruction to read it.
        self.last_read: dict[int, int] = {}
        self.block = 0
        self.index = 0
        self._find_wanted()

    def _find_wanted(self) -> None:
        """The values that may be read, by an operand or a move, from the start of each block on."""
        blocks = self.function.blocks
        origin = [NONE] * len(self.function.values)
        predecessors: list[list[int]] = [[] for _ in blocks]
        reads: list[dict[int, int]] = []
        for number, block in enumerate(blocks):
            read: dict[int, int] = {}
            for value in block.parameters:
                origin[value] = number
            for index, instruction in enumerate(block.instructions):
                if index in self.edits[number]:
                    _note_reads(self.edits[number][index], index, read)
                for operand in instruction.operands:
                    if operand.is_definition:
                        origin[operand.value] = number
                    else:
                        read[operand.value] = index
            for successor in block.successors:
                predecessors[successor].append(number)
                groups = self.edge_edits.get((number, successor), [])
                _note_reads(groups, len(block.instructions), read)
            for value in block.arguments:
                read[value] = len(block.instructions)
            reads.append(read)
            self.last_read.update(read)
        for number, read in enumerate(reads):
            for value in read:
                if origin[value] == number:
                    continue
                self.last_read[value] = 1 << 30
                pending = [number]
                while pending:
                    current = pending.pop()
                    if current != origin[value] and value not in self.wanted[current]:
                        self.wanted[current].add(value)
                        pending.extend(predecessors[current])

    def run(self) -> None:
        blocks = self.function.blocks
        order = _reverse_postorder(self.function)
        at_start: dict[int, _Facts] = {0: {}}
        changed = {0}
        while changed:
            for number in order:
                if number not in changed:
                    continue
                changed.remove(number)
                contents = _Contents(at_start[number])
                self._run_block(number, contents)
                for successor in blocks[number].successors:
                    facts = self._cross_edge(number, successor, contents)
                    if successor not in at_start:
                        at_start[successor] = facts
                        changed.add(successor)
                    elif _narrow(at_start[successor], facts):
                        changed.add(successor)

    def _run_block(self, number: int, contents: _Contents) -> None:
        self.block = number
        edits = self.edits[number]
        rows = self.locations[number]
        for index, instruction in enumerate(self.function.blocks[number].instructions):
            self.index = index
            if index in edits:
                for moves in edits[index]:
                    self._run_moves(moves, contents, NONE)
            self._run_instruction(instruction, rows[index], contents)

    def _run_instruction(
        self, instruction: MachineInstruction, row: list[Location], contents: _Contents
    ) -> None:
        """The sharing rule holds, so all reads can be taken before all writes."""
        operands = instruction.operands
        for operand, location in zip(operands, row):
            if not operand.is_definition and location not in contents.places.get(
                operand.value, _NOWHERE
            ):
                step = Step(self.block, self.index)
                raise self._missing("use", operand.value, location, contents).at(step)
        if instruction.is_copy:
            self._run_copy(operands[0].value, operands[1].value, row, contents)
        clobbers = instruction.clobbers
        if clobbers:
            for register in range(len(self.registers.registers)):
                if clobbers >> register & 1:
                    contents.overwrite(register)
        for operand, location in zip(operands, row):
            if operand.is_definition:
                value = operand.value
                if not instruction.is_copy:
                    contents.forget(value)
                    contents.overwrite(location)
                contents.add(value, location)
                home = self.function.values[value].home
                if home != NONE:
                    for slot in self.homes.get(home, []):
                        contents.add(value, slot)

    def _run_copy(self, copy: int, original: int, row: list[Location], contents: _Contents) -> None:
        values = self.function.values
        contents.forget(copy)
        if row[0] != row[1]:
            names = self._carried(row[1], min(values[copy].width, values[original].width), contents)
            contents.overwrite(row[0])
            for name in names:
                contents.add(name, row[0])
        if values[copy].width <= values[original].width:
            for location in contents.places[original]:
                contents.add(copy, location)

    def _carried(self, source: Location, width: int, contents: _Contents) -> list[int]:
        """The values still to be read that go along when `width` bytes are moved."""
        return [
            name
            for name in contents.names[source]
            if self.function.values[name].width <= width
            and self.last_read.get(name, NONE) >= self.index
        ]

    def _run_moves(self, moves: list[Move], contents: _Contents, target: int) -> None:
        carried: list[list[int]] = []
        for move in moves:
            source = move.source
            if source is None:
                carried.append([move.value])
            elif source in contents.places.get(move.value, _NOWHERE):
                width = self.function.values[move.value].width
                carried.append(self._carried(source, width, contents))
            else:
                step = Step(self.block, self.index if target == NONE else NONE, moves, target)
                raise self._missing("move-source", move.value, source, contents).at(step)
        for move, names in zip(moves, carried):
            contents.overwrite(move.destination)
            for name in names:
                contents.add(name, move.destination)

    def _cross_edge(self, source: int, target: int, contents: _Contents) -> _Facts:
        blocks = self.function.blocks
        if (source, target) in self.edge_edits:
            if len(blocks[source].successors) > 1:
                contents = _Contents(contents.places)
            for moves in self.edge_edits[source, target]:
                self._run_moves(moves, contents, target)
        places = contents.places
        facts = {value: places.get(value, _NOWHERE) for value in self.wanted[target]}
        for argument, parameter in zip(blocks[source].arguments, blocks[target].parameters):
            facts[parameter] = places.get(argument, _NOWHERE)
        return facts

    def _missing(self, rule: str, value: int, location: Location, contents: _Contents) -> Fault:
        elsewhere = [
            location_name(other, self.registers)
            for other in sorted(contents.places.get(value, _NOWHERE))
        ]
        detail = f"v{value} is in {' and '.join(elsewhere)}" if elsewhere else ""
        return Fault(rule, detail, value, location)


def _note_reads(groups: list[list[Move]], index: int, read: dict[int, int]) -> None:
    for moves in groups:
        for move in moves:
            if move.source is not None:
                read[move.value] = index


def _narrow(facts: _Facts, arriving: _Facts) -> bool:
    """Keep what both hold, and say whether anything was lost."""
    has_shrunk = False
    for value, locations in arriving.items():
        if not facts[value] <= locations:
            facts[value] &= locations
            has_shrunk = True
    return has_shrunk


def _reverse_postorder(function: MachineFunction) -> list[int]:
    postorder: list[int] = []
    seen: set[int] = set()
    pending = [0]
    while pending:
        block = pending.pop()
        if block < 0:
            postorder.append(~block)
        elif block not in seen:
            seen.add(block)
            pending.append(~block)
            pending.extend(function.blocks[block].successors)
    return postorder[::-1]
