"""The stack frame, its prologue and its epilogue. There is no frame pointer.

From the stack pointer upwards: the arguments of calls, spill slots, frame objects from small to
large, saved registers, the return address, and the function's own stack arguments. A function that
makes no call keeps a small frame in the red zone (System V ABI, 3.2.2).
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.machine import NONE, MachineFunction
from c89.contracts.regalloc import Allocation
from c89.contracts.x86 import CALLEE_SAVED, OPCODES, REGISTER_NAMES

STACK_ALIGNMENT: Final = 16
LARGEST_FRAME: Final = 0x7E00_0000
"""Short of 2 GB by enough for the displacement of an address within the frame."""

_RED_ZONE: Final = 128


@final
class Frame:
    """Offsets count from the stack pointer as the prologue leaves it. `reach` is the furthest."""

    def __init__(self, function: MachineFunction, allocation: Allocation) -> None:
        written, makes_calls = _survey(function, allocation)
        self._saved = [register for register in CALLEE_SAVED if register in written]
        self.object_offsets = [0] * len(function.frame_objects)
        self.slot_offsets = [0] * len(allocation.slots)
        used = self._lay_out(function, allocation)
        pushed = 8 + 8 * len(self._saved)
        size = _round_up(used + pushed, STACK_ALIGNMENT) - pushed if used or makes_calls else 0
        self._size = size if makes_calls or function.outgoing_size or size > _RED_ZONE else 0
        self.reach = size + pushed
        for index, each in enumerate(function.frame_objects):
            if each.incoming_offset == NONE:
                self.object_offsets[index] += self._size - size
            else:
                self.object_offsets[index] = self._size + pushed + each.incoming_offset
                self.reach = max(self.reach, self.object_offsets[index] + each.size)
        for index, slot in enumerate(allocation.slots):
            if slot.home == NONE:
                self.slot_offsets[index] += self._size - size
            else:
                self.slot_offsets[index] = self.object_offsets[slot.home]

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
            lines.append(f"\t.cfi_def_cfa_offset {depth}")
            lines.append(f"\t.cfi_offset %{REGISTER_NAMES[register]}, -{depth}")
        if self._size:
            lines.append(f"\tsubq ${self._size}, %rsp")
            lines.append(f"\t.cfi_def_cfa_offset {depth + self._size}")
        return lines

    def epilogue(self, leave: str) -> list[str]:
        """Code that ends with `leave`, and then puts the unwinder's rules back for what follows."""
        if not self._saved and not self._size:
            return [leave]
        lines = ["\t.cfi_remember_state"]
        depth = 8 + 8 * len(self._saved)
        if self._size:
            lines.append(f"\taddq ${self._size}, %rsp")
            lines.append(f"\t.cfi_def_cfa_offset {depth}")
        for register in reversed(self._saved):
            depth -= 8
            lines.append(f"\tpopq %{REGISTER_NAMES[register]}")
            lines.append(f"\t.cfi_def_cfa_offset {depth}")
        return [*lines, leave, "\t.cfi_restore_state"]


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
