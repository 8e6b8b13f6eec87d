"""One function's assembly.

The body of every block is written first. Those that come out empty, as most split edges do, are
then dropped, jumps are sent straight to where they end up, and branches are turned round to fall
through. A jump back to a short dispatch through a table is replaced by a copy of it, which gives
each case of an interpreter an indirect branch of its own to be predicted.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.emit import AllocatedFunction
from c89.contracts.machine import NONE
from c89.contracts.regalloc import Move
from c89.contracts.x86 import OPCODES, OPPOSITE_CONDITIONS, Kind
from c89.plugins.x86_asm.emit.frame import Frame
from c89.plugins.x86_asm.emit.instructions import InstructionWriter
from c89.plugins.x86_asm.emit.line_table import Body, LineTable
from c89.plugins.x86_asm.emit.symbols import declare, label_prefix, spell

_FUNCTION_ALIGNMENT: Final = 16
_ALIGN_LOOP: Final = "\t.p2align 4,,10\n\t.p2align 3"
_LONGEST_DISPATCH: Final = 10


def write_function(
    allocated: AllocatedFunction, frame: Frame, lines: list[str], line_table: LineTable | None
) -> None:
    """A `line_table` must be one that appends to `lines`."""
    function = allocated.function
    linker = _Linker(allocated, _write_bodies(allocated, frame, line_table is not None), frame)
    lines.append(f"\t.text\n\t.balign {max(_FUNCTION_ALIGNMENT, function.alignment)}")
    lines.extend(declare(function.name, function.linkage, function.visibility, "function"))
    lines.append("\t.cfi_startproc")
    linker.write(lines, line_table)
    name = spell(function.name)
    lines.append(f"\t.cfi_endproc\n\t.size {name}, .-{name}")
    if linker.tables:
        lines.append("\t.section .rodata\n\t.balign 4")
        lines.extend(linker.tables)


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
        for index, instruction in enumerate(block.instructions):
            if marks_locations:
                body.mark(instruction.location)
            if index in edits_here:
                for moves in edits_here[index]:
                    writer.write_moves(moves)
            if rows[index] or not instruction.operands:
                writer.write(instruction, rows[index])
        bodies.append(body)
    return bodies


@final
class _Linker:
    """Joins the bodies with jumps and labels."""

    def __init__(self, allocated: AllocatedFunction, bodies: list[Body], frame: Frame) -> None:
        self.tables: list[str] = []
        self._blocks = allocated.function.blocks
        self._prefix = label_prefix(allocated.function.name)
        self._bodies = bodies
        self._frame = frame
        self._destination = self._thread_jumps()
        self._dispatches: dict[int, Body] = {}
        self._is_target = [False] * len(bodies)
        self._is_loop_header = [False] * len(bodies)

    def write(self, lines: list[str], line_table: LineTable | None) -> None:
        kept = [block for block, goal in enumerate(self._destination) if block == goal]
        for block, following in zip(kept, [*kept[1:], NONE]):
            self._finish(block, following)
            self._note_dispatch(block, following)
        if line_table is None:
            lines.extend(self._frame.prologue())
            lines.extend(self._bodies[0].lines)
        else:
            line_table.write_entry(self._frame.prologue(), self._bodies[0], self._frame.has_pointer)
        for block in kept[1:]:
            if self._is_loop_header[block]:
                lines.append(_ALIGN_LOOP)
            if self._is_target[block]:
                lines.append(f"{self._prefix}{block}:")
            if line_table is None:
                lines.extend(self._bodies[block].lines)
            else:
                line_table.write_block(self._bodies[block], self._is_target[block])
        if line_table is not None:
            line_table.finish()

    def _thread_jumps(self) -> list[int]:
        """The first block from each one on that does anything. An empty loop keeps one."""
        destination = [NONE] * len(self._blocks)
        destination[0] = 0
        for start in range(len(self._blocks)):
            path: list[int] = []
            block = start
            while destination[block] == NONE:
                destination[block] = block
                path.append(block)
                successors = self._blocks[block].successors
                if len(successors) == 1 and not self._bodies[block].lines:
                    block = successors[0]
            for passed in path:
                destination[passed] = destination[block]
        return destination

    def _kind(self, block: int) -> Kind:
        return OPCODES[self._blocks[block].instructions[-1].opcode].kind

    def _note_dispatch(self, block: int, following: int) -> None:
        """Keep the code of a finished range check that falls through to a table."""
        if following != NONE and self._kind(following) == "table" and self._kind(block) == "branch":
            code = Body()
            code.extend(self._bodies[block])
            code.extend(self._bodies[following])
            if len(code.lines) <= _LONGEST_DISPATCH:
                self._dispatches[block] = code

    def _finish(self, block: int, following: int) -> None:
        last = self._blocks[block].instructions[-1]
        kind = self._kind(block)
        targets = [self._destination[each] for each in self._blocks[block].successors]
        if kind == "branch":
            self._branch(block, last.condition, targets[0], targets[1], following)
        elif kind == "jump":
            if targets[0] in self._dispatches:
                self._bodies[block].extend(self._dispatches[targets[0]])
            elif targets[0] != following:
                self._jump(block, "jmp", targets[0])
        elif kind == "return" or kind == "tail":
            body = self._bodies[block].lines
            body.append(self._frame.epilogue(body.pop() if kind == "tail" else "\tret"))
        elif kind == "table":
            table = spell(last.symbol)
            self.tables.append(f"{table}:")
            for entry in last.immediates:
                self._is_target[targets[entry]] = True
                self.tables.append(f"\t.long {self._prefix}{targets[entry]}-{table}")

    def _branch(self, block: int, condition: str, taken: int, other: int, following: int) -> None:
        # When neither follows, a jump backwards is the likelier, so it is tried first.
        if taken == following or (other != following and other <= block < taken):
            condition, taken, other = OPPOSITE_CONDITIONS[condition], other, taken
        if condition == "oe":
            self._jump(block, "jp", other)
            self._jump(block, "je", taken)
        elif condition == "une":
            self._jump(block, "jne", taken)
            self._jump(block, "jp", taken)
        else:
            self._jump(block, "j" + condition, taken)
        if other != following:
            self._jump(block, "jmp", other)

    def _jump(self, block: int, mnemonic: str, target: int) -> None:
        self._is_target[target] = True
        if target <= block:
            self._is_loop_header[target] = True
        self._bodies[block].lines.append(f"\t{mnemonic} {self._prefix}{target}")
