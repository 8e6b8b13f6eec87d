"""One function's assembly: the body of every block is written first, and then they are joined."""

from __future__ import annotations

from typing import Final

from c89.contracts.emit import AllocatedFunction
from c89.contracts.machine import NONE, MachineInstruction
from c89.contracts.regalloc import Move
from c89.plugins.x86_asm.emit.frame import Frame
from c89.plugins.x86_asm.emit.instructions import InstructionWriter
from c89.plugins.x86_asm.emit.line_table import Body, LineTable
from c89.plugins.x86_asm.emit.linking import Linker
from c89.plugins.x86_asm.emit.symbols import declare, spell
from c89.plugins.x86_asm.emit.x87 import keep_long_doubles

_FUNCTION_ALIGNMENT: Final = 16
_FLAG_SETTERS: Final = {
    f"branch.zero{bits}": tuple(
        [f"{name}{bits}.r{source}" for name in "add sub and or xor".split() for source in "rim"]
    )
    for bits in (32, 64)
}


def write_function(
    allocated: AllocatedFunction, frame: Frame, lines: list[str], line_table: LineTable | None
) -> None:
    """A `line_table` must be one that appends to `lines`."""
    function = allocated.function
    bodies = _write_bodies(allocated, frame, line_table is not None)
    if function.frame_objects and function.blocks[0].frequency > 0.0:
        keep_long_doubles(function, frame, bodies)
    linker = Linker(function, bodies, frame)
    lines.append(f"\t.text\n\t.balign {max(_FUNCTION_ALIGNMENT, function.alignment)}")
    lines.extend(declare(function.name, function.linkage, function.visibility, "function"))
    lines.append("\t.cfi_startproc")
    linker.write(lines, line_table)
    name = spell(function.name)
    lines.append(f"\t.cfi_endproc\n\t.size {name}, .-{name}")
    if linker.tables:
        lines.append("\t.section .rodata\n\t.balign 4")
        lines.extend(linker.tables)


def _has_flags(
    test: MachineInstruction, places: list[int], before: MachineInstruction, earlier: list[int]
) -> bool:
    """Whether a branch tests for zero what the instruction before it has just set the flags by."""
    return (
        before.opcode in _FLAG_SETTERS.get(test.opcode, ())
        and (test.condition == "e" or test.condition == "ne")
        and places[0] == earlier[0]
    )


def _write_bodies(allocated: AllocatedFunction, frame: Frame, marks_locations: bool) -> list[Body]:
    """Each block's code and edits, short of its jumps."""
    function, allocation = allocated.function, allocated.allocation
    edits: list[dict[int, list[list[Move]]]] = [{} for _ in function.blocks]
    for edge in allocation.edge_edits:
        if len(function.blocks[edge.source].successors) > 1:
            edits[edge.target].setdefault(0, []).append(edge.moves)
    for edit in allocation.edits:
        edits[edit.block].setdefault(edit.index, []).append(edit.moves)
    for edge in allocation.edge_edits:
        source = function.blocks[edge.source]
        if len(source.successors) == 1:
            edits[edge.source].setdefault(len(source.instructions) - 1, []).append(edge.moves)
    writer = InstructionWriter(function, frame)
    bodies: list[Body] = []
    for block, rows, edits_here in zip(function.blocks, allocation.locations, edits):
        body = Body()
        writer.lines = body.lines
        # The instruction that was written last, as it stands in the table.
        latest = NONE
        for index, instruction in enumerate(block.instructions):
            if marks_locations:
                body.mark(instruction.location)
            row = rows[index]
            if index in edits_here:
                latest = NONE
                for moves in edits_here[index][:-1]:
                    writer.write_moves(moves)
                if writer.write_sum(edits_here[index][-1], instruction, row):
                    continue
                writer.write_moves(edits_here[index][-1])
            if latest != NONE and _has_flags(
                instruction, row, block.instructions[latest], rows[latest]
            ):
                continue
            if row or not instruction.operands:
                writer.write(instruction, row)
            latest = index
        bodies.append(body)
    return bodies
