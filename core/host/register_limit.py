"""`--registers N`: a smaller register file, to see how an allocator does under pressure."""

from __future__ import annotations

from c89.contracts.machine import MachineFunction, RegisterClass, RegisterFile
from c89.core.errors import UsageError
from c89.core.kit.constraints import pin_operands

LEAST_REGISTERS = 4
"""Enough for a division, or for two operands and an address with a base and an index."""


def require_enough(limit: int) -> None:
    if limit < LEAST_REGISTERS:
        raise UsageError(f"--registers {limit} is too few: the least is {LEAST_REGISTERS}")


def limit_registers(registers: RegisterFile, limit: int, function: MachineFunction) -> RegisterFile:
    """The first `limit` registers of each class. Fixed operands may still name the others."""
    require_enough(limit)
    for enough in range(limit, max(limit, len(registers.registers)) + 1):
        classes = [RegisterClass(each.name, each.order[:enough]) for each in registers.classes]
        smaller = RegisterFile(registers.registers, classes)
        if _can_allocate(function, smaller):
            break
    if enough > limit:
        raise UsageError(
            f"--registers {limit} is too few for the function '{function.name}': "
            f"the least is {enough}"
        )
    return smaller


def _can_allocate(function: MachineFunction, registers: RegisterFile) -> bool:
    try:
        for block in function.blocks:
            for instruction in block.instructions:
                pin_operands(instruction, function.values, registers)
    except ValueError:
        return False
    return True
