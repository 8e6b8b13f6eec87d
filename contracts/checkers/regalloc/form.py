"""The rules that each operand, move and slot must keep, whatever the locations hold."""

from __future__ import annotations

from typing import final

from c89.contracts.breach import Breach
from c89.contracts.machine import NONE, MachineFunction, MachineInstruction, RegisterFile
from c89.contracts.regalloc import Allocation, Location, Move
from c89.contracts.text.machine import location_name


@final
class FormCheck:
    """The methods raise a `Breach` that does not say where; `run` adds that."""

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
            place = f"b{edit.block}, before instruction {edit.index}"
            if not (
                0 <= edit.block < len(blocks)
                and 0 <= edit.index < len(blocks[edit.block].instructions)
            ):
                raise Breach("shape", f"{place}: there is no such instruction")
            self._check_moves(edit.moves, place)
        edges = {(number, to) for number, block in enumerate(blocks) for to in block.successors}
        for edge in allocation.edge_edits:
            place = f"edge b{edge.source} -> b{edge.target}"
            if (edge.source, edge.target) not in edges:
                raise Breach("shape", f"{place}: there is no such edge")
            self._check_moves(edge.moves, place)

    def _check_block(self, number: int, rows: list[list[Location]]) -> None:
        instructions = self.function.blocks[number].instructions
        if len(rows) != len(instructions):
            raise Breach(
                "shape", f"b{number}: {len(rows)} lists for {len(instructions)} instructions"
            )
        for index, instruction in enumerate(instructions):
            try:
                self._check_instruction(instruction, rows[index])
            except Breach as breach:
                place = f"b{number}, instruction {index} ({instruction.opcode})"
                raise Breach(breach.rule, f"{place}: {breach.detail}") from None

    def _check_instruction(self, instruction: MachineInstruction, row: list[Location]) -> None:
        operands = instruction.operands
        if len(row) != len(operands):
            if row or len(operands) != 1 or not operands[0].is_definition:
                raise Breach("shape", f"{len(row)} locations for {len(operands)} operands")
            if not self.function.values[operands[0].value].can_remake:
                raise Breach("remake", f"v{operands[0].value} is dropped, but cannot be made again")
            return
        in_slots = 0
        for operand, location in zip(operands, row):
            value = operand.value
            constraint = operand.constraint
            self._check_exists(location)
            if constraint == "fixed":
                if location != operand.which:
                    raise self._misplaced(value, location, self._name(operand.which))
                if self.class_of[location] == NONE:
                    self.fixed.add((value, location))
                continue
            if constraint == "reuse" and location != row[operand.which]:
                raise self._misplaced(value, location, f"operand {operand.which}'s register")
            if location < 0:
                if constraint != "any":
                    raise self._misplaced(value, location, "a register")
                in_slots += 1
            is_idle = instruction.is_copy and row[0] == row[1]
            self._check_fits(value, location, operand.is_definition and not is_idle)
        if in_slots > instruction.memory_limit:
            raise Breach(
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
                raise Breach(
                    "sharing", f"v{operand.value} is in {self._name(location)}, which is clobbered"
                )
            if not operand.is_definition:
                continue
            for other_index, other in enumerate(instruction.operands):
                meets = lasts or other.is_late or other.is_definition
                if meets and other_index != index and row[other_index] == location:
                    raise Breach(
                        "sharing",
                        f"v{operand.value} is defined in {self._name(location)}, "
                        f"which v{other.value} has at the same time",
                    )

    def _check_moves(self, moves: list[Move], place: str) -> None:
        written: set[Location] = set()
        try:
            for move in moves:
                self._check_move(move)
                if move.destination in written:
                    raise Breach(
                        "parallel-moves", f"{self._name(move.destination)} is written twice"
                    )
                written.add(move.destination)
        except Breach as breach:
            raise Breach(breach.rule, f"{place}: {breach.detail}") from None

    def _check_move(self, move: Move) -> None:
        value = move.value
        if not 0 <= value < len(self.function.values):
            raise Breach("shape", f"there is no value v{value}")
        self._check_exists(move.destination)
        if (value, move.destination) not in self.fixed:
            self._check_fits(value, move.destination, True)
        if move.source is not None:
            self._check_exists(move.source)
            if (value, move.source) not in self.fixed:
                self._check_fits(value, move.source, False)
        elif not self.function.values[value].can_remake:
            raise Breach("remake", f"v{value} cannot be made again")
        elif move.destination < 0:
            raise Breach("remake", f"v{value} is made again in {self._name(move.destination)}")

    def _check_exists(self, location: Location) -> None:
        if not -len(self.allocation.slots) <= location < len(self.class_of):
            name = f"slot{~location}" if location < 0 else f"register {location}"
            raise Breach("shape", f"there is no {name}")

    def _check_fits(self, value: int, location: Location, is_written: bool) -> None:
        details = self.function.values[value]
        if location >= 0:
            if self.class_of[location] == details.register_class:
                return
            found = f"v{value} is in {self._name(location)}"
            if self.class_of[location] == NONE:
                raise Breach("allocatable", f"{found}, which may not be allocated")
            wanted = self.registers.classes[details.register_class].name
            raise Breach("class", f"{found}, but its class is {wanted}")
        slot = self.allocation.slots[~location]
        if slot.size < details.width:
            raise Breach(
                "slot-size", f"v{value} has {details.width} bytes, and slot{~location} {slot.size}"
            )
        if slot.home != NONE:
            if is_written:
                raise Breach("home", f"v{value} is written to slot{~location}, which has a home")
        elif self.family is not None:
            first = self.first_tenant.setdefault(location, value)
            if self.family[first] != self.family[value]:
                raise Breach("setjmp", f"slot{~location} serves both v{first} and v{value}")

    def _name(self, location: Location) -> str:
        return location_name(location, self.registers)

    def _misplaced(self, value: int, location: Location, wanted: str) -> Breach:
        return Breach("constraint", f"v{value} is in {self._name(location)}, not in {wanted}")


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
