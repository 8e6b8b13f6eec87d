"""The rules that each operand, move and slot must keep, whatever the locations hold."""

from __future__ import annotations

from typing import final

from c89.contracts.breach import Breach
from c89.contracts.checkers.regalloc.steps import Fault, Step
from c89.contracts.machine import NONE, MachineFunction, MachineInstruction, RegisterFile
from c89.contracts.regalloc import Allocation, Location, Move
from c89.contracts.text.machine import location_name


@final
class FormCheck:
    """What is wrong at one step is a `Fault`, and what has no place in the code a `Breach`."""

    def __init__(
        self, function: MachineFunction, registers: RegisterFile, allocation: Allocation
    ) -> None:
        self.function = function
        self.registers = registers
        self.allocation = allocation
        self.class_of = [NONE] * len(registers.registers)
        for number, register_class in enumerate(registers.classes):
            for register in register_class.order:
                self.class_of[register] = number
        self.fixed: set[tuple[int, int]] = set()
        self.family = _families(function) if function.calls_setjmp else None
        self.first_tenant: dict[Location, int] = {}

    def run(self) -> None:
        blocks = self.function.blocks
        allocation = self.allocation
        for number, slot in enumerate(allocation.slots):
            if slot.size <= 0:
                raise Breach("slot-size", f"slot{number} has size {slot.size}")
            if not NONE <= slot.home < len(self.function.frame_objects):
                raise Breach("home", f"slot{number}'s home, frame{slot.home}, does not exist")
        if len(allocation.locations) != len(blocks):
            raise Breach("shape", f"{len(allocation.locations)} lists for {len(blocks)} blocks")
        for number, rows in enumerate(allocation.locations):
            self._check_block(number, rows)
        for edit in allocation.edits:
            if not (
                0 <= edit.block < len(blocks)
                and 0 <= edit.index < len(blocks[edit.block].instructions)
            ):
                place = f"b{edit.block}, before instruction {edit.index}"
                raise Breach("shape", f"{place}: there is no such instruction")
            self._check_moves(edit.moves, edit.block, edit.index, NONE)
        edges = {(number, to) for number, block in enumerate(blocks) for to in block.successors}
        for edge in allocation.edge_edits:
            if (edge.source, edge.target) not in edges:
                place = f"edge b{edge.source} -> b{edge.target}"
                raise Breach("shape", f"{place}: there is no such edge")
            self._check_moves(edge.moves, edge.source, NONE, edge.target)

    def _check_block(self, number: int, rows: list[list[Location]]) -> None:
        instructions = self.function.blocks[number].instructions
        if len(rows) != len(instructions):
            raise Breach(
                "shape", f"b{number}: {len(rows)} lists for {len(instructions)} instructions"
            )
        for index, instruction in enumerate(instructions):
            try:
                self._check_instruction(instruction, rows[index])
            except Fault as fault:
                raise fault.at(Step(number, index)) from None

    def _check_instruction(self, instruction: MachineInstruction, row: list[Location]) -> None:
        operands = instruction.operands
        if len(row) != len(operands):
            if row or len(operands) != 1 or not operands[0].is_definition:
                raise Fault("shape", f"{len(row)} locations for {len(operands)} operands")
            if not self.function.values[operands[0].value].can_remake:
                raise Fault("remake", f"v{operands[0].value} is dropped, but cannot be made again")
            return
        in_slots = 0
        for operand, location in zip(operands, row):
            value = operand.value
            constraint = operand.constraint
            self._check_exists(value, location)
            if constraint == "fixed":
                if location != operand.which:
                    raise self._misplaced(value, location, self._name(operand.which))
                if self.class_of[location] == NONE:
                    self.fixed.add((value, location))
                continue
            if constraint == "reuse" and location != row[operand.which]:
                reused = f"{self._name(row[operand.which])}, where it reuses"
                raise self._misplaced(value, location, f"{reused} v{operands[operand.which].value}")
            if location < 0:
                if constraint != "any":
                    raise self._misplaced(value, location, "a register")
                in_slots += 1
            is_idle = instruction.is_copy and row[0] == row[1]
            self._check_fits(value, location, operand.is_definition and not is_idle)
        if in_slots > instruction.memory_limit:
            raise Fault(
                "memory-limit",
                f"{in_slots} operands are in slots, and the limit is {instruction.memory_limit}",
            )
        self._check_sharing(instruction, row)

    def _check_sharing(self, instruction: MachineInstruction, row: list[Location]) -> None:
        for index, operand in enumerate(instruction.operands):
            if not operand.is_definition and not operand.is_late:
                continue
            location = row[index]
            lasts = operand.is_definition != operand.is_late
            if lasts and location >= 0 and instruction.clobbers >> location & 1:
                raise self._fault("sharing", operand.value, "is in", location, "which is clobbered")
            if not operand.is_definition:
                continue
            for other_index, other in enumerate(instruction.operands):
                meets = lasts or other.is_late or other.is_definition
                if meets and other_index != index and row[other_index] == location:
                    why = f"which v{other.value} has at the same time"
                    raise self._fault("sharing", operand.value, "is defined in", location, why)

    def _check_moves(self, moves: list[Move], block: int, index: int, target: int) -> None:
        written: set[Location] = set()
        try:
            for move in moves:
                self._check_move(move)
                destination = move.destination
                if destination in written:
                    detail = f"{self._name(destination)} is written twice"
                    raise Fault("parallel-moves", detail, move.value, destination)
                written.add(destination)
        except Fault as fault:
            raise fault.at(Step(block, index, moves, target)) from None

    def _check_move(self, move: Move) -> None:
        value = move.value
        destination = move.destination
        if not 0 <= value < len(self.function.values):
            raise Fault("shape", f"there is no value v{value}", value, destination)
        self._check_exists(value, destination)
        if (value, destination) not in self.fixed:
            self._check_fits(value, destination, True)
        if move.source is not None:
            self._check_exists(value, move.source)
            if (value, move.source) not in self.fixed:
                self._check_fits(value, move.source, False)
        elif not self.function.values[value].can_remake:
            raise Fault("remake", f"v{value} cannot be made again", value, destination)
        elif destination < 0:
            raise self._fault("remake", value, "is made again in", destination, "not in a register")

    def _check_exists(self, value: int, location: Location) -> None:
        if not -len(self.allocation.slots) <= location < len(self.class_of):
            raise self._fault("shape", value, "is in", location, "which does not exist")

    def _check_fits(self, value: int, location: Location, is_written: bool) -> None:
        details = self.function.values[value]
        if location >= 0:
            found = self.class_of[location]
            if found == details.register_class:
                return
            if found == NONE:
                why = "which may not be allocated"
                raise self._fault("allocatable", value, "is in", location, why)
            classes = self.registers.classes
            wanted = classes[details.register_class].name
            why = f"of class {classes[found].name}, but its own class is {wanted}"
            raise self._fault("class", value, "is in", location, why)
        slot = self.allocation.slots[~location]
        if slot.size < details.width:
            why = f"which has {slot.size} bytes, but it needs {details.width}"
            raise self._fault("slot-size", value, "is in", location, why)
        if slot.home != NONE:
            if is_written:
                raise self._fault("home", value, "is written to", location, "which has a home")
        elif self.family is not None:
            first = self.first_tenant.setdefault(location, value)
            if self.family[first] != self.family[value]:
                raise self._fault("setjmp", value, "is in", location, f"which also serves v{first}")

    def _name(self, location: Location) -> str:
        return location_name(location, self.registers)

    def _misplaced(self, value: int, location: Location, wanted: str) -> Fault:
        return self._fault("constraint", value, "is in", location, f"not in {wanted}")

    def _fault(self, rule: str, value: int, verb: str, location: Location, why: str) -> Fault:
        return Fault(rule, f"v{value} {verb} {self._name(location)}, {why}", value, location)


def _families(function: MachineFunction) -> list[int]:
    """A number for each value, the same for all that copies, reuse and arguments connect."""
    pairs: list[tuple[int, int]] = []
    for block in function.blocks:
        if block.arguments:
            pairs.extend(zip(block.arguments, function.blocks[block.successors[0]].parameters))
        for instruction in block.instructions:
            operands = instruction.operands
            if instruction.is_copy:
                pairs.append((operands[0].value, operands[1].value))
            for operand in operands:
                if operand.constraint == "reuse":
                    pairs.append((operand.value, operands[operand.which].value))
    relatives: list[list[int]] = [[] for _ in function.values]
    for first, second in pairs:
        relatives[first].append(second)
        relatives[second].append(first)
    family = [NONE] * len(relatives)
    for founder in range(len(relatives)):
        pending = [founder]
        while pending:
            value = pending.pop()
            if family[value] == NONE:
                family[value] = founder
                pending.extend(relatives[value])
    return family
