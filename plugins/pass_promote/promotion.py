"""Promotion of stack objects to SSA values.

`candidates` finds the objects and their cells, and `splitting` turns block operations on them into
loads and stores. One walk here then removes those, and follows each cell's content within a block.
`joining` supplies the content on entry to a block.
"""

from __future__ import annotations

from typing import final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Access, Function, Instruction
from c89.contracts.ir_ops import LOADED_TYPES, MEMORY_SIZES
from c89.core.kit.addresses import NO_OBJECT
from c89.core.kit.folding import EXTENSIONS
from c89.core.kit.ir_editing import ConstantPool
from c89.core.kit.ir_values import count_uses, drop_unused_constants, replace_values
from c89.plugins.pass_promote.candidates import Candidate, Survey
from c89.plugins.pass_promote.joining import Cell, Joiner
from c89.plugins.pass_promote.reinterpreting import Reinterpreter
from c89.plugins.pass_promote.splitting import split_block_operations


def promote(function: Function, flow: ControlFlow) -> None:
    if function.calls_setjmp or not function.stack_objects:
        return
    survey = Survey(function, flow.order)
    if split_block_operations(function, survey):
        survey = Survey(function, flow.order)
    survey.disqualify_block_operands()
    if any(candidate.qualifies for candidate in survey.candidates):
        _Promoter(function, survey).run(flow)
        drop_unused_constants(function, count_uses(function))


@final
class _Promoter:
    def __init__(self, function: Function, survey: Survey) -> None:
        self._function = function
        self._addresses = survey.addresses
        self._pool = ConstantPool(function)
        self._reinterpreter = Reinterpreter(function, self._pool)
        self._replacements: dict[int, int] = {}
        self._cells: list[Cell] = []
        # For each stack object that is promoted, the cell at each displacement.
        self._layouts = [self._make_cells(candidate) for candidate in survey.candidates]

    def run(self, flow: ControlFlow) -> None:
        for number in flow.order:
            self._rewrite_block(number)
        joiner = Joiner(self._function, flow)
        for cell in self._cells:
            if cell.reads:
                joiner.resolve_reads(cell, self._replacements)
        replace_values(self._function, self._replacements)

    def _make_cells(self, candidate: Candidate) -> dict[int, Cell] | None:
        starts = candidate.cell_starts() if candidate.qualifies else None
        if starts is None:
            return None
        layout: dict[int, Cell] = {}
        for displacement, start in starts.items():
            if displacement == start:
                type = candidate.scalars[start]
                # Even unwritten, a narrow cell must hold a value in the range of its type.
                if type in EXTENSIONS:
                    initial = self._pool.integer("i32", 0)
                else:
                    initial = self._pool.get(LOADED_TYPES[type], "undefined")
                self._cells.append(Cell(start, type, initial))
            layout[displacement] = self._cells[-1]
        return layout

    def _rewrite_block(self, number: int) -> None:
        block = self._function.blocks[number]
        output: list[Instruction] = []
        self._reinterpreter.output = output
        for instruction in block.instructions:
            pointer = instruction.arguments[0]
            index = self._addresses.stack_object(pointer)
            layout = None if index == NO_OBJECT else self._layouts[index]
            if layout is None:
                output.append(instruction)
            elif instruction.access is not None:
                displacement = self._addresses.displacement[pointer]
                cell = layout[displacement]
                self._rewrite_access(number, instruction, instruction.access, cell, displacement)
            elif instruction.op == "lifetime_start":
                for cell in layout.values():
                    cell.writes[number] = cell.initial
        block.instructions = output

    def _rewrite_access(
        self, block: int, instruction: Instruction, access: Access, cell: Cell, displacement: int
    ) -> None:
        reinterpreter = self._reinterpreter
        reinterpreter.location = instruction.location
        distance = displacement - cell.start
        value = instruction.arguments[-1]
        if instruction.op == "load":
            content = self._content(cell, block)
            loaded = reinterpreter.read(content, cell.type, access.type, distance)
            self._replacements[instruction.result] = loaded
        elif access.size == MEMORY_SIZES[cell.type]:
            cell.writes[block] = reinterpreter.overwrite(cell.type, access.type, value)
        else:
            content = self._content(cell, block)
            changed = reinterpreter.insert(content, cell.type, access.type, distance, value)
            cell.writes[block] = changed

    def _content(self, cell: Cell, block: int) -> int:
        if block in cell.writes:
            return cell.writes[block]
        if block not in cell.reads:
            cell.reads[block] = self._function.new_value(LOADED_TYPES[cell.type])
        return cell.reads[block]
