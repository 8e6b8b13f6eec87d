"""What `-g` adds besides line tables: a DWARF 4 compile unit, with functions and inlined calls.

A function's part adds its entries to subsection 1 of `.debug_info`. The last part puts the unit's
header before them all, in subsection 0, and its end after them.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.base import ByteText
from c89.contracts.ir import unpack_location
from c89.contracts.machine import NONE, MachineFunction
from c89.plugins.x86_asm.emit.line_table import LineTable, file_number, inlined_call_of
from c89.plugins.x86_asm.emit.symbols import label_prefix, quote

_UNIT: Final = 1
_SUBPROGRAM: Final = 2
_ORIGIN: Final = 3
_INLINED_CALL: Final = 4

_LANGUAGE_C89: Final = 1
_WAS_INLINED: Final = 1

# DWARF 4, 7.5.3: a code, a tag, whether it has children, then each attribute with its form.
_ABBREVIATIONS: Final = f"""\
\t.section .debug_abbrev,"",@progbits
.Ldebug_abbrev:
\t.byte {_UNIT}, 0x11, 1  # compile_unit
\t.byte 0x25, 0x08  # producer: string
\t.byte 0x13, 0x0b  # language: data1
\t.byte 0x03, 0x08  # name: string
\t.byte 0x1b, 0x08  # comp_dir: string
\t.byte 0x11, 0x01  # low_pc: addr
\t.byte 0x12, 0x07  # high_pc: data8
\t.byte 0x10, 0x17  # stmt_list: sec_offset
\t.byte 0, 0
\t.byte {_SUBPROGRAM}, 0x2e, 1  # subprogram
\t.byte 0x03, 0x08  # name: string
\t.byte 0x3a, 0x06  # decl_file: data4
\t.byte 0x3b, 0x06  # decl_line: data4
\t.byte 0x3f, 0x0c  # external: flag
\t.byte 0x11, 0x01  # low_pc: addr
\t.byte 0x12, 0x06  # high_pc: data4
\t.byte 0, 0
\t.byte {_ORIGIN}, 0x2e, 0  # subprogram
\t.byte 0x03, 0x08  # name: string
\t.byte 0x3a, 0x06  # decl_file: data4
\t.byte 0x3b, 0x06  # decl_line: data4
\t.byte 0x20, 0x0b  # inline: data1
\t.byte 0, 0
\t.byte {_INLINED_CALL}, 0x1d, 1  # inlined_subroutine
\t.byte 0x31, 0x13  # abstract_origin: ref4
\t.byte 0x55, 0x17  # ranges: sec_offset
\t.byte 0x58, 0x06  # call_file: data4
\t.byte 0x59, 0x06  # call_line: data4
\t.byte 0, 0
\t.byte 0"""

# DWARF 4, 7.20. elfutils, which perf uses, finds the unit of an address only through this.
_ADDRESS_RANGES: Final = """\
\t.section .debug_aranges,"",@progbits
\t.long 44  # length
\t.short 2  # version
\t.long .Ldebug_info
\t.byte 8, 0  # the sizes of an address and of a segment
\t.long 0  # padding
\t.quad .text, .Ltext_end-.text
\t.quad 0, 0"""


def declare_files(function: MachineFunction, files: tuple[ByteText, ...]) -> list[str]:
    """Those that the function's code is in. Any number of parts may declare the same one."""
    locations = {each.location for block in function.blocks for each in block.instructions}
    locations.update([call.call_location for call in function.inlined_calls])
    locations.add(function.location)
    numbers = {file_number(function, location) for location in locations}
    return [_declare_file(number, files) for number in sorted(numbers)]


def _declare_file(number: int, files: tuple[ByteText, ...]) -> str:
    return f"\t.file {number} {quote(files[number - 1] or '<unknown>')}"


def describe_function(function: MachineFunction, table: LineTable) -> list[str]:
    start, end = table.boundary(0), table.boundary(len(table.stretches))
    inlined = _InlinedCalls(function, table)
    return [
        *inlined.range_lists(),
        '\t.section .debug_info,"",@progbits\n\t.subsection 1',
        *inlined.origins(),
        _declaration(_SUBPROGRAM, function.name, function, function.location),
        f"\t.byte {int(function.linkage == 'external')}",
        f"\t.quad {start}\n\t.long {end}-{start}",
        *inlined.entries_inside(NONE),
    ]


def _declaration(abbreviation: int, symbol: str, function: MachineFunction, location: int) -> str:
    # What follows a dot only keeps the symbol apart from others.
    name = quote(symbol.partition(".")[0] or symbol)
    return f"\t.byte {abbreviation}\n\t.string {name}\n{_place(function, location)}"


def _place(function: MachineFunction, location: int) -> str:
    return f"\t.long {file_number(function, location)}, {unpack_location(location)[1]}"


@final
class _InlinedCalls:
    """The tree of those that have code left. The ranges of each take in those of its children."""

    def __init__(self, function: MachineFunction, table: LineTable) -> None:
        self._function = function
        self._table = table
        self._prefix = label_prefix(function.name)
        self._ranges: dict[int, list[tuple[int, int]]] = {}
        self._children: dict[int, list[int]] = {}
        for stretch, call in enumerate(table.stretches):
            self._cover(call, stretch)

    def _cover(self, call: int, stretch: int) -> None:
        while call != NONE:
            parent = inlined_call_of(self._function.inlined_calls[call].call_location)
            ranges = self._ranges.setdefault(call, [])
            if not ranges:
                self._children.setdefault(parent, []).append(call)
            start = ranges.pop()[0] if ranges and ranges[-1][1] == stretch else stretch
            ranges.append((start, stretch + 1))
            call = parent

    def range_lists(self) -> list[str]:
        lines = ['\t.section .debug_ranges,"",@progbits'] if self._ranges else []
        boundary = self._table.boundary
        for call, ranges in self._ranges.items():
            lines.append(f"{self._prefix}ranges{call}:")
            for start, end in ranges:
                lines.append(f"\t.quad {boundary(start)}-.text, {boundary(end)}-.text")
            lines.append("\t.quad 0, 0")
        return lines

    def origins(self) -> list[str]:
        """An entry for each function that was inlined."""
        calls = [self._function.inlined_calls[call] for call in self._ranges]
        lines: list[str] = []
        for name, location in {call.name: call.location for call in calls}.items():
            lines.append(f"{self._prefix}origin.{name}:")
            lines.append(_declaration(_ORIGIN, name, self._function, location))
            lines.append(f"\t.byte {_WAS_INLINED}")
        return lines

    def entries_inside(self, parent: int) -> list[str]:
        lines: list[str] = []
        for number in self._children.get(parent, []):
            call = self._function.inlined_calls[number]
            lines.append(f"\t.byte {_INLINED_CALL}")
            lines.append(f"\t.long {self._prefix}origin.{call.name}-.Ldebug_info")
            lines.append(f"\t.long {self._prefix}ranges{number}")
            lines.append(_place(self._function, call.call_location))
            lines.extend(self.entries_inside(number))
        lines.append("\t.byte 0")
        return lines


def describe_unit(files: tuple[ByteText, ...], directory: ByteText) -> str:
    # The assembler allows no gap in the numbers of files.
    declarations = "\n".join([_declare_file(index + 1, files) for index in range(len(files))])
    return f"""\
{declarations}
\t.text
.Ltext_end:
\t.section .debug_info,"",@progbits
.Ldebug_info:
\t.long .Ldebug_info_end-.Ldebug_info-4
\t.short 4  # version
\t.long .Ldebug_abbrev
\t.byte 8  # the size of an address
\t.byte {_UNIT}
\t.string "c89"
\t.byte {_LANGUAGE_C89}
\t.string {quote(files[0])}
\t.string {quote(directory)}
\t.quad .text, .Ltext_end-.text
\t.long .Ldebug_line
\t.subsection 2
\t.byte 0
.Ldebug_info_end:
{_ABBREVIATIONS}
{_ADDRESS_RANGES}
\t.section .debug_line,"",@progbits
.Ldebug_line:"""
