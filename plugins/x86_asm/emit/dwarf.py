"""What `-g` adds besides line tables: a DWARF 4 compile unit, with an entry for each function.

A function's part adds its entry to subsection 1 of `.debug_info`. The last part puts the unit's
header before them all, in subsection 0, and its end after them.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.base import ByteText
from c89.contracts.ir import unpack_location
from c89.contracts.machine import MachineFunction
from c89.plugins.x86_asm.emit.symbols import label_prefix, quote

_UNIT: Final = 1
_SUBPROGRAM: Final = 2
_LANGUAGE_C89: Final = 1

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
\t.byte {_SUBPROGRAM}, 0x2e, 0  # subprogram
\t.byte 0x03, 0x08  # name: string
\t.byte 0x3f, 0x0c  # external: flag
\t.byte 0x3a, 0x06  # decl_file: data4
\t.byte 0x3b, 0x06  # decl_line: data4
\t.byte 0x11, 0x01  # low_pc: addr
\t.byte 0x12, 0x06  # high_pc: data4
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


def declare_file(index: int, files: tuple[ByteText, ...]) -> str:
    """Any number of parts may say this."""
    return f"\t.file {index + 1} {quote(files[index] or '<unknown>')}"


def describe_function(function: MachineFunction) -> str:
    prefix = label_prefix(function.name)
    file, line, _ = unpack_location(function.location)
    # What follows a dot only keeps the symbol apart from others.
    name = function.name.partition(".")[0] or function.name
    return f"""\
\t.section .debug_info,"",@progbits
\t.subsection 1
\t.byte {_SUBPROGRAM}
\t.string {quote(name)}
\t.byte {int(function.linkage == "external")}
\t.long {file + 1}, {line}
\t.quad {prefix}start
\t.long {prefix}end-{prefix}start"""


def describe_unit(files: tuple[ByteText, ...], directory: ByteText) -> str:
    # The assembler allows no gap in the numbers of files.
    declarations = "\n".join([declare_file(index, files) for index in range(len(files))])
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
