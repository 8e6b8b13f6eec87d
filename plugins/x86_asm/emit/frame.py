"""The stack frame, its prologue and its epilogue, with the unwinder's rule at each instruction.

From the stack pointer upwards: the arguments of calls, what `alloca` has given out, spill slots,
frame objects from small to large, saved registers, the return address, and the function's own stack
arguments. A function that makes no call keeps a small frame in the red zone (System V ABI, 3.2.2).

Most frames are reached from the stack pointer alone. %rbp is the frame pointer of one that asks for
it, grows or is realigned. One that both grows and is realigned has %rbx as well, which stays where
the prologue left the stack pointer.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.machine import NONE, MachineFunction
from c89.contracts.regalloc import Allocation
from c89.contracts.x86 import (
    CALLEE_SAVED,
    OPCODES,
    RBP,
    RBX,
    REGISTER_NAMES,
    STACK_ALIGNMENT,
    frame_alignment,
    frame_registers,
)

LARGEST_FRAME: Final = 0x7E00_0000
"""Short of 2 GB by enough for the displacement of an address within the frame."""

_RED_ZONE: Final = 128


@final
class Frame:
    """Each object and slot is at an offset from a base register. `reach` is the furthest."""

    def __init__(self, function: MachineFunction, allocation: Allocation) -> None:
        written, makes_calls = _survey(function, allocation)
        self._pointers = frame_registers(function)
        self.has_pointer = RBP in self._pointers
        self._alignment = frame_alignment(function)
        assert written.isdisjoint(self._pointers), "a register that reaches the frame is in use"
        self._saved = self._pointers + [each for each in CALLEE_SAVED if each in written]
        self.object_offsets = [0] * len(function.frame_objects)
        self.slot_offsets = [0] * len(allocation.slots)
        used = self._lay_out(function, allocation)
        pushed = 8 + 8 * len(self._saved)
        size = _round_up(used + pushed, STACK_ALIGNMENT) - pushed
        if not (used or makes_calls or function.grows_stack):
            size = 0
        is_leaf = not (makes_calls or function.outgoing_size or self.has_pointer)
        self._size = 0 if is_leaf and size <= _RED_ZONE else size
        self.reach = size + pushed + self._alignment - STACK_ALIGNMENT
        # Where the stack arguments start, and where the rest does.
        upper, upper_start = ("%rbp", 16) if self.has_pointer else ("%rsp", self._size + pushed)
        lower, lower_start = "%rsp", self._size - size
        if RBX in self._pointers:
            lower = "%rbx"
        elif self.has_pointer and self._alignment == STACK_ALIGNMENT:
            lower, lower_start = upper, upper_start - pushed - size
        self.object_bases = [lower] * len(function.frame_objects)
        self.slot_bases = [lower] * len(allocation.slots)
        for index, each in enumerate(function.frame_objects):
            if each.incoming_offset == NONE:
                self.object_offsets[index] += lower_start
            else:
                self.object_bases[index] = upper
                self.object_offsets[index] = upper_start + each.incoming_offset
                self.reach = max(self.reach, self.object_offsets[index] + each.size)
        for index, slot in enumerate(allocation.slots):
            if slot.home == NONE:
                self.slot_offsets[index] += lower_start
            else:
                self.slot_bases[index] = self.object_bases[slot.home]
                self.slot_offsets[index] = self.object_offsets[slot.home]
        self._teardown = self._tear_down()

    def _lay_out(self, function: MachineFunction, allocation: Allocation) -> int:
        used = function.outgoing_size
        for index, slot in enumerate(allocation.slots):
            if slot.home == NONE:
                self.slot_offsets[index] = _round_up(used, 4 if slot.size <= 4 else 8)
                used = self.slot_offsets[index] + slot.size
        objects = function.frame_objects
        for size, index in sorted([(each.size, index) for index, each in enumerate(objects)]):
            if objects[index].incoming_offset == NONE:
                self.object_offsets[index] = _round_up(used, objects[index].alignment)
                used = self.object_offsets[index] + size
        return used

    def prologue(self) -> list[str]:
        lines: list[str] = []
        depth = 8
        for register in self._saved:
            depth += 8
            lines.append(f"\tpushq %{REGISTER_NAMES[register]}")
            if not self.has_pointer or register == RBP:
                lines.append(f"\t.cfi_def_cfa_offset {depth}")
            lines.append(f"\t.cfi_offset %{REGISTER_NAMES[register]}, -{depth}")
            if self.has_pointer and register == RBP:
                lines.append("\tmovq %rsp, %rbp\n\t.cfi_def_cfa_register %rbp")
        if self._size:
            lines.append(f"\tsubq ${self._size}, %rsp")
            if not self.has_pointer:
                lines.append(f"\t.cfi_def_cfa_offset {depth + self._size}")
        if self._alignment > STACK_ALIGNMENT:
            lines.append(f"\tandq ${-self._alignment}, %rsp")
        if RBX in self._pointers:
            lines.append("\tmovq %rsp, %rbx")
        return lines

    def rules(self, is_made: bool) -> list[str]:
        """The unwinder's rules with or without the frame, which must have no pointer."""
        if not is_made:
            lines = [f"\t.cfi_restore %{REGISTER_NAMES[register]}" for register in self._saved]
            return [*lines, "\t.cfi_def_cfa_offset 8"]
        lines = [
            f"\t.cfi_offset %{REGISTER_NAMES[register]}, -{16 + 8 * index}"
            for index, register in enumerate(self._saved)
        ]
        return [*lines, f"\t.cfi_def_cfa_offset {8 + 8 * len(self._saved) + self._size}"]

    def epilogue(self, leave: str) -> str:
        """Code that ends with `leave`, and then puts the unwinder's rules back for what follows."""
        if not self._teardown:
            return leave
        return f"\t.cfi_remember_state\n{self._teardown}\n{leave}\n\t.cfi_restore_state"

    def _tear_down(self) -> str:
        lines: list[str] = []
        depth = 8 + 8 * len(self._saved)
        if self._saved == self._pointers == [RBP]:
            return "\tleave\n\t.cfi_restore %rbp\n\t.cfi_def_cfa %rsp, 8"
        if self.has_pointer:
            lines.append(f"\tleaq {16 - depth}(%rbp), %rsp")
        elif self._size:
            lines.append(f"\taddq ${self._size}, %rsp\n\t.cfi_def_cfa_offset {depth}")
        for register in reversed(self._saved):
            depth -= 8
            name = REGISTER_NAMES[register]
            # A profiler copies the stack only from its pointer up, so the slot is no longer of use.
            lines.append(f"\tpopq %{name}\n\t.cfi_restore %{name}")
            if not self.has_pointer:
                lines.append(f"\t.cfi_def_cfa_offset {depth}")
        if self.has_pointer:
            lines.append("\t.cfi_def_cfa %rsp, 8")
        return "\n".join(lines)


def _survey(function: MachineFunction, allocation: Allocation) -> tuple[set[int], bool]:
    """The locations that may be written, and whether there is a call."""
    written: set[int] = set()
    clobbers = 0
    makes_calls = False
    for block, rows in zip(function.blocks, allocation.locations):
        for row in rows:
            written.update(row)
        for instruction in block.instructions:
            if instruction.clobbers:
                clobbers |= instruction.clobbers
                makes_calls = makes_calls or OPCODES[instruction.opcode].kind == "call"
    for edit in allocation.edits:
        written.update([move.destination for move in edit.moves])
    for edge_edit in allocation.edge_edits:
        written.update([move.destination for move in edge_edit.moves])
    written.update([register for register in CALLEE_SAVED if clobbers >> register & 1])
    return written, makes_calls


def _round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment
