"""Assembly by function, with the source line of each instruction.

The build has line tables, whose `.loc` directives give the lines; they and the other notes for
debuggers are then dropped.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from c89.contracts.base import ByteText
from c89.core.explore.front import OUTSIDE_FUNCTIONS
from c89.core.explore.sources import NO_LINE

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|(.))")
_LOCAL_LABEL = re.compile(r"\.L[\w.$]+")
_PREAMBLE = ".text .balign .p2align .globl .weak .hidden .type".split()
_SECTIONS = (".section", ".text", ".data", ".bss")


@dataclass
class AssemblyRow:
    """`values` gives the values that an operand, as it is spelt in `text`, holds."""

    text: ByteText
    line: int
    values: dict[str, list[str]] = field(default_factory=dict)

    @property
    def is_instruction(self) -> bool:
        return not self.text.lstrip().startswith((".", "#")) and not self.text.endswith(":")


def split_assembly(
    assembly: ByteText, names: Collection[str], line_of: Callable[[ByteText, int], int]
) -> dict[str, list[AssemblyRow]]:
    rows = _without_debugging(assembly, line_of)
    wanted = {label for row in rows for label in _LOCAL_LABEL.findall(row.text, 1)}
    parts: dict[str, list[AssemblyRow]] = {OUTSIDE_FUNCTIONS: []}
    name = OUTSIDE_FUNCTIONS
    for row in rows:
        label = row.text.removesuffix(":").strip('"') if row.text.endswith(":") else None
        if label in names and label:
            name = label
            parts[name] = _take_preamble(parts[OUTSIDE_FUNCTIONS])
        if label is None or not label.startswith(".L") or label in wanted:
            parts.setdefault(name, []).append(row)
        if row.text.split()[0] == ".size":
            name = OUTSIDE_FUNCTIONS
    return parts


def _take_preamble(rows: list[AssemblyRow]) -> list[AssemblyRow]:
    """Remove the last rows, as far back as they only introduce the label that comes next."""
    start = len(rows)
    while start and rows[start - 1].text.split()[0] in _PREAMBLE:
        start -= 1
    preamble, rows[start:] = rows[start:], []
    return preamble


def _without_debugging(
    assembly: ByteText, line_of: Callable[[ByteText, int], int]
) -> list[AssemblyRow]:
    rows = []
    files: dict[str, ByteText] = {}
    line, is_debugging = NO_LINE, False
    for text in assembly.split("\n"):
        directive, first, second, *_ = [*text.split(), "", "", ""]
        if directive in _SECTIONS:
            is_debugging = first.startswith(".debug")
        if directive == ".file" and first.isdigit():
            files[first] = _unescaped("".join(_QUOTED.findall(text)[-1:]))
        elif directive == ".loc" and second.isdigit():
            line = line_of(files.get(first, ""), int(second))
        elif directive and not is_debugging and not directive.startswith(".cfi_"):
            row = AssemblyRow(text.rstrip(), NO_LINE)
            if row.is_instruction:
                row.line = line
            rows.append(row)
            if directive == ".size":
                line = NO_LINE
    return rows


def _unescaped(text: ByteText) -> ByteText:
    return _ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 8)), text)
