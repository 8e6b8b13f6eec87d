"""Meeting the constraints of one instruction. A set of registers is a mask: bit n for register n."""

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
    return [register for register in range(mask.bit_length()) if mask >> register & 1]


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
    pinning = _Pinning(instruction, values, registers)
    memory = instruction.memory_limit
    loose: list[int] = []
    for index in sorted(range(len(operands)), key=lambda index: operands[index].is_definition):
        operand = operands[index]
        if operand.constraint == "fixed":
            pinning.take(index, operand.which)
        elif memory and operand.constraint == "any" and may_be_in_slot(operand, values):
            memory -= 1
        else:
            loose.append(index)
    for index in sorted(loose, key=lambda index: _freedom(operands[index])):
        pinning.choose(index)
    return [
        operand
        if register == NONE
        else Operand(operand.value, operand.is_definition, operand.is_late, "fixed", register)
        for operand, register in zip(operands, pinning.chosen)
    ]


def may_be_in_slot(operand: Operand, values: list[VirtualValue]) -> bool:
    """Whether the kit lets this "any" operand be in its value's slot. A home is never written."""
    if not operand.is_definition:
        return True
    value = values[operand.value]
    return operand.is_late and value.home == NONE and not value.can_remake


def _freedom(operand: Operand) -> int:
    """Operands that hold a register for the whole instruction must choose first."""
    if operand.is_definition != operand.is_late:
        return 0
    return 1 if operand.constraint == "reuse" else 2


@final
class _Pinning:
    def __init__(
        self, instruction: MachineInstruction, values: list[VirtualValue], registers: RegisterFile
    ) -> None:
        self.instruction = instruction
        self.values = values
        self.registers = registers
        self.chosen = [NONE] * len(instruction.operands)
        self.early = 0
        self.late = 0
        self.read: dict[int, int] = {}
        self.written = 0

    def take(self, index: int, register: int) -> None:
        operand = self.instruction.operands[index]
        self.chosen[index] = register
        if operand.is_definition:
            self.written |= 1 << register
        else:
            self.read[register] = operand.value
        if operand.is_definition or operand.is_late:
            self.late |= 1 << register
        if not (operand.is_definition and operand.is_late):
            self.early |= 1 << register

    def choose(self, index: int) -> None:
        if self.chosen[index] != NONE:
            return
        operands = self.instruction.operands
        operand = operands[index]
        reuses = operand.constraint == "reuse"
        order = self.registers.classes[self.values[operand.value].register_class].order
        shared = operands[operand.which].value if reuses else operand.value
        candidates = [register for register in order if self.read.get(register) == shared]
        for register in candidates + order:
            if not self._barred(operand, self.read.get(register) == shared) >> register & 1:
                self.take(index, register)
                if reuses:
                    self.take(operand.which, register)
                return
        raise ValueError(f"too few registers for the operands of {self.instruction.opcode}")

    def _barred(self, operand: Operand, holds_input: bool) -> int:
        early = 0 if holds_input else self.early
        if operand.constraint == "reuse":
            return early | self.late
        if operand.is_definition == operand.is_late:
            return self.late if operand.is_late else early
        return early | self.instruction.clobbers | (self.written if holds_input else self.late)
