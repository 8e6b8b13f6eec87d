"""Lifetime intervals: a machine function's liveness, on a line of positions in layout order.

Each instruction has four positions: the GAP before it, where moves go, and its EARLY, CLOBBER and
LATE steps. Constraints are met by moves in the gaps, so that an interval asks only for *some*
register:

- A fixed use is copied to its register in the gap, and the value need live no further.
- A fixed definition is copied from its register in the next gap, and the value starts there.
- A reusing definition starts EARLY, and its input is copied to it in the gap.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.machine import NONE, MachineFunction, MachineInstruction, Operand, RegisterFile
from c89.core.kit.constraints import (
    class_masks,
    is_crowded,
    may_be_in_slot,
    pin_operands,
    registers_in,
)
from c89.core.kit.liveness import Liveness

GAP: Final = 0
EARLY: Final = 1
CLOBBER: Final = 2
LATE: Final = 3
STEP: Final = 4


@final
class Lifetime:
    """The positions at which one value lives.

    - ranges: start, end, start, end... ascending, each end excluded; empty if it never lives.
    - needs: the positions at which it must be in a register, ascending.
    - definition: the position at which it comes to life.
    - source, parameter, register: the value that it is copied from, the parameter that it is passed
      to and the register that it is fixed to, or NONE. Sharing with any of them saves a move.
    """

    def __init__(self) -> None:
        self.ranges: list[int] = []
        self.needs: list[int] = []
        self.definition = NONE
        self.source = NONE
        self.parameter = NONE
        self.register = NONE


def reusing_operand(operands: list[Operand], use: Operand) -> Operand | None:
    """The definition whose register this use is read from, if there is one."""
    if use.is_late:
        return None
    found: Operand | None = None
    for operand in operands:
        if operand.constraint == "reuse":
            reused = operands[operand.which]
            if reused is use:
                return operand
            if reused.value == use.value:
                found = operand
    return found


@final
class Intervals:
    """The `lifetimes` of all values, and the positions at which each register is `reserved`.

    `reserved_for` names the one value that may stay in the register there, or NONE. `operands` has
    each instruction's, pinned if it is crowded. `block_starts` ends with the end of the last block.
    """

    def __init__(
        self, function: MachineFunction, registers: RegisterFile, liveness: Liveness
    ) -> None:
        self.lifetimes = [Lifetime() for _ in function.values]
        self.reserved: list[list[int]] = [[] for _ in registers.registers]
        self.reserved_for: list[list[int]] = [[] for _ in registers.registers]
        self.operands: list[list[Operand]] = []
        self.block_starts = [0]
        self._values = function.values
        self._registers = registers
        self._is_used = liveness.is_used
        self._masks = class_masks(registers)
        self._wanted = 0
        for register_class in {value.register_class for value in function.values}:
            self._wanted |= self._masks[register_class]
        self._clobbered: dict[int, list[int]] = {}
        for number in range(len(function.blocks)):
            self._add_block(function, liveness, number)

    def _add_block(self, function: MachineFunction, liveness: Liveness, number: int) -> None:
        block = function.blocks[number]
        lifetimes = self.lifetimes
        position = self.block_starts[-1]
        for value in liveness.live_in[number]:
            _open(lifetimes[value].ranges, position)
        for value in block.parameters:
            if self._is_used[value]:
                _open(lifetimes[value].ranges, position)
                lifetimes[value].definition = position
        for instruction in block.instructions:
            self._add_instruction(instruction, position)
            position += STEP
        for value in liveness.live_out[number]:
            lifetimes[value].ranges[-1] = position
        if block.arguments:
            parameters = function.blocks[block.successors[0]].parameters
            for argument, parameter in zip(block.arguments, parameters):
                lifetimes[argument].parameter = parameter
        self.block_starts.append(position)

    def _add_instruction(self, instruction: MachineInstruction, gap: int) -> None:
        operands = instruction.operands
        reserves = instruction.clobbers != 0
        reuses = False
        for operand in operands:
            if operand.which != NONE:
                if operand.constraint == "reuse":
                    reuses = True
                elif operand.constraint == "fixed":
                    reserves = True
        if reserves:
            if is_crowded(instruction, self._values, self._masks):
                operands = pin_operands(instruction, self._values, self._registers)
            self._reserve(operands, instruction.clobbers, gap)
        self.operands.append(operands)

        memory = instruction.memory_limit
        for operand in operands:
            if operand.is_definition:
                continue
            lifetime = self.lifetimes[operand.value]
            position = gap + (LATE if operand.is_late else EARLY)
            if reserves and operand.constraint == "fixed":
                position = gap
                if lifetime.register == NONE:
                    lifetime.register = operand.which
            elif reuses and reusing_operand(operands, operand) is not None:
                position = gap
            elif memory and operand.constraint == "any":
                memory -= 1
            elif lifetime.needs and lifetime.needs[-1] > position:
                lifetime.needs.insert(-1, position)
            elif not lifetime.needs or lifetime.needs[-1] < position:
                lifetime.needs.append(position)
            if lifetime.ranges[-1] <= position:
                lifetime.ranges[-1] = position + 1
        for operand in operands:
            if operand.is_definition:
                in_slot = (
                    memory > 0
                    and operand.constraint == "any"
                    and may_be_in_slot(operand, self._values)
                )
                if in_slot:
                    memory -= 1
                self._define(operands, operand, gap, in_slot)
        if instruction.is_copy:
            self.lifetimes[operands[0].value].source = operands[1].value

    def _define(self, operands: list[Operand], operand: Operand, gap: int, in_slot: bool) -> None:
        lifetime = self.lifetimes[operand.value]
        end = gap + STEP
        if operand.constraint == "fixed":
            if not self._is_used[operand.value]:
                return
            lifetime.register = operand.which
            start = end
            end += 1
        elif operand.constraint == "reuse" or not operand.is_late:
            start = gap + EARLY
            lifetime.needs.append(start)
            lifetime.needs.append(gap + LATE)
            if operand.is_late:
                lifetime.source = operands[operand.which].value
        else:
            start = gap + LATE
            if not in_slot:
                lifetime.needs.append(start)
        lifetime.definition = start
        lifetime.ranges.append(start)
        lifetime.ranges.append(end)

    def _reserve(self, operands: list[Operand], clobbers: int, gap: int) -> None:
        for operand in operands:
            if operand.constraint == "fixed" and not (operand.is_definition and operand.is_late):
                self.reserved[operand.which].append(gap + EARLY)
                self.reserved_for[operand.which].append(operand.value)
        if clobbers:
            if clobbers not in self._clobbered:
                self._clobbered[clobbers] = registers_in(clobbers & self._wanted)
            for register in self._clobbered[clobbers]:
                self.reserved[register].append(gap + CLOBBER)
                self.reserved_for[register].append(NONE)
        for operand in operands:
            if operand.constraint == "fixed" and (operand.is_definition or operand.is_late):
                self.reserved[operand.which].append(gap + LATE)
                self.reserved_for[operand.which].append(operand.value)


def _open(ranges: list[int], position: int) -> None:
    if ranges and ranges[-1] == position:
        ranges[-1] = position + 1
    else:
        ranges.append(position)
        ranges.append(position + 1)
