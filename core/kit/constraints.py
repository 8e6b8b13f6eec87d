"""Meeting one instruction's constraints. A set of registers is a mask: bit n for register n."""

from __future__ import annotations

from typing import final

from c89.contracts.machine import (
    NONE,
    MachineInstruction,
    Operand,
    RegisterFile,
    VirtualValue,
)


def class_masks(registers: RegisterFile) -> list[int]:
    """The allocatable registers of each class."""
    masks = []
    for register_class in registers.classes:
        mask = 0
        for register in register_class.order:
            mask |= 1 << register
        masks.append(mask)
    return masks


def registers_in(mask: int) -> list[int]:
    registers = []
    while mask:
        lowest = mask & -mask
        registers.append(lowest.bit_length() - 1)
        mask ^= lowest
    return registers


def is_crowded(
    instruction: MachineInstruction, values: list[VirtualValue], masks: list[int]
) -> bool:
    """Whether fixed operands and clobbers leave too few registers to give the others one each.

    If not, the other operands can take their registers in any order and none will go short.
    """
    touched = instruction.clobbers
    loose = 0
    for operand in instruction.operands:
        if operand.constraint == "fixed":
            touched |= 1 << operand.which
        else:
            loose += 1
    if touched == 0 or loose == 0:
        return False
    for operand in instruction.operands:
        if operand.constraint != "fixed":
            untouched = masks[values[operand.value].register_class] & ~touched
            if untouched.bit_count() < loose:
                return True
    return False


def pin_operands(
    instruction: MachineInstruction, values: list[VirtualValue], registers: RegisterFile
) -> list[Operand]:
    """The operands, each made "fixed", as if every register were free.

    Uses stay "any" as far as `memory_limit` allows, and after them late definitions do.
    """
    operands = instruction.operands
    seating = Seating(operands, instruction.clobbers)
    memory = instruction.memory_limit
    for index in seating.order():
        operand = operands[index]
        if seating.chosen[index] != NONE:
            continue
        if memory and operand.constraint == "any" and may_be_in_slot(operand, values):
            memory -= 1
            continue
        barred = seating.barred(index)
        order = registers.classes[values[operand.value].register_class].order
        choices = [register for register in order if not barred >> register & 1]
        if not choices:
            raise ValueError(f"too few registers for the operands of {instruction.opcode}")
        shared = seating.holding_input(index)
        seating.take(index, next((each for each in choices if shared >> each & 1), choices[0]))
    return [
        operand
        if register == NONE
        else Operand(operand.value, operand.is_definition, operand.is_late, "fixed", register)
        for operand, register in zip(operands, seating.chosen)
    ]


def may_be_in_slot(operand: Operand, values: list[VirtualValue]) -> bool:
    """Whether the kit lets this "any" operand be in its value's slot. A home is never written."""
    if not operand.is_definition:
        return True
    value = values[operand.value]
    return operand.is_late and value.home == NONE and not value.can_remake


@final
class Seating:
    """The registers `chosen` so far for one instruction's operands, starting with the fixed ones.

    `read` maps each register that a use takes to its value. `early` and `late` are the registers
    taken at those steps, and `written` those that definitions take.
    """

    def __init__(self, operands: list[Operand], clobbers: int) -> None:
        self.operands = operands
        self.clobbers = clobbers
        self.chosen = [NONE] * len(operands)
        self.read: dict[int, int] = {}
        self.early = 0
        self.late = 0
        self.written = 0
        for index, operand in enumerate(operands):
            if operand.constraint == "fixed":
                self.take(index, operand.which)

    def order(self) -> list[int]:
        """The operands still to seat, those that can share least first."""
        throughout: list[int] = []
        reusing: list[int] = []
        uses: list[int] = []
        definitions: list[int] = []
        for index, operand in enumerate(self.operands):
            if self.chosen[index] != NONE:
                continue
            if operand.is_definition != operand.is_late:
                throughout.append(index)
            elif not operand.is_definition:
                uses.append(index)
            elif operand.constraint == "reuse":
                reusing.append(index)
            else:
                definitions.append(index)
        return throughout + reusing + uses + definitions

    def take(self, index: int, register: int) -> None:
        """Seat an operand, and with a reusing definition its input."""
        operand = self.operands[index]
        self.chosen[index] = register
        if operand.is_definition:
            self.written |= 1 << register
        else:
            self.read[register] = operand.value
        if operand.is_definition or operand.is_late:
            self.late |= 1 << register
        if not (operand.is_definition and operand.is_late):
            self.early |= 1 << register
        if operand.constraint == "reuse":
            self.take(operand.which, register)

    def holding_input(self, index: int) -> int:
        """The registers already taken for the value that this operand reads or reuses."""
        operand = self.operands[index]
        if operand.constraint == "reuse":
            operand = self.operands[operand.which]
        mask = 0
        for register, value in self.read.items():
            if value == operand.value:
                mask |= 1 << register
        return mask

    def barred(self, index: int) -> int:
        """The registers that this operand cannot take."""
        operand = self.operands[index]
        if operand.is_definition and operand.is_late and operand.constraint != "reuse":
            return self.late
        others = self.early & ~self.holding_input(index)
        if operand.constraint == "reuse":
            return others | self.late
        if operand.is_definition or operand.is_late:
            return others | self.clobbers | self.written
        return others
