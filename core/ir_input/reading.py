"""IR text → a checked module, or diagnostics that name the line."""

from __future__ import annotations

from typing import NoReturn

from c89.contracts.base import ByteText
from c89.contracts.breach import Breach
from c89.contracts.checkers.ir import check_module
from c89.contracts.diagnostics import Diagnostic, Place
from c89.contracts.ir import pack_location
from c89.contracts.saved_text import plain_text
from c89.contracts.source_map import NO_PARENT, Inclusion, SourceMap
from c89.contracts.text.ir_layout import ModuleText
from c89.contracts.text.ir_parser import IrSyntaxError, read_module
from c89.core.errors import CompileError
from c89.core.host.reports import Reports
from c89.core.ir_input.breaches import explain
from c89.core.ir_input.limits import excesses


def read_ir(path: ByteText, saved: ByteText, reports: Reports, is_debugged: bool) -> ModuleText:
    """Raises CompileError, after reporting why."""
    text = plain_text(saved)

    def refuse(code: str, faults: list[tuple[int, str]], column: int = 0) -> NoReturn:
        rows = text.split("\n")
        reports.sources[path] = saved
        reports.use_source_map(SourceMap([Inclusion(path, False, NO_PARENT, 0, [], [])], [], []))
        for line, message in faults:
            indent = len(rows[line - 1]) - len(rows[line - 1].lstrip(" \t"))
            place = Place(path, line, column or indent + 1)
            reports.add(Diagnostic("error", code, message, place=place))
        raise CompileError() from None

    try:
        read = read_module(text)
    except IrSyntaxError as error:
        refuse("ir-syntax", [(error.line, error.message)], error.column)
    try:
        check_module(read.module)
    except Breach as breach:
        refuse("invalid-ir", explain(breach, read))
    faults = list(excesses(read))
    if faults:
        refuse("unsupported-ir", faults)
    if not read.module.files:
        read.module.files.append(path)
        if is_debugged:
            _locate_in_text(read)
    return read


def _locate_in_text(read: ModuleText) -> None:
    """A debugger steps through the IR itself, if that names no source."""
    for function, layout in zip(read.module.functions, read.functions):
        function.location = pack_location(0, layout.line, 0)
        for block, lines in zip(function.blocks, layout.blocks):
            for instruction, line in zip(block.instructions, lines.steps):
                instruction.location = pack_location(0, line, 0)
            block.terminator.location = pack_location(0, lines.steps[-1], 0)
