"""Assembly by function, with the source line and the values of each instruction.

The build has line tables, whose `.loc` directives give the lines; they and the other notes for
debuggers are then dropped. To find the values, `emit` is asked again, for a function whose every
instruction has a line of its own. If it writes other code then, no values are shown.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from c89.contracts.base import ByteText
from c89.contracts.emit import AllocatedFunction
from c89.contracts.ir import pack_location
from c89.contracts.machine import RegisterFile
from c89.contracts.regalloc import Location
from c89.core.explore.front import OUTSIDE_FUNCTIONS
from c89.core.explore.ranges import moves_by_place
from c89.core.explore.sources import NO_LINE

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|(.))")
_LOCAL_LABEL = re.compile(r"\.L[\w.$]+")
_SECTIONS = (".section", ".text", ".data", ".bss")
_OPERAND = re.compile(r"-?\d*\(%r[sb]p\)|%\w+")
_NARROW_REGISTER = re.compile(r"%(?:(r\d+)[dwb]?|[re]?([abcd])[xlh]|[re]?([sd]i|[sb]p)l?)")
_FRAME = "frame"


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
        if label is None or not label.startswith(".L") or label in wanted:
            parts.setdefault(name, []).append(row)
        if row.text.split()[0] == ".size":
            name = OUTSIDE_FUNCTIONS
    return parts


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


def number_instructions(allocated: AllocatedFunction) -> None:
    """Put instruction n on line n + 2. Line 1 is left for the prologue."""
    function = allocated.function
    function.location, function.inlined_calls = pack_location(0, 1, 0), ()
    steps = [step for block in function.blocks for step in block.instructions]
    for line, step in enumerate(steps, 2):
        step.location = pack_location(0, line, 0)


def add_values(
    rows: list[AssemblyRow], numbered: ByteText, allocated: AllocatedFunction, file: RegisterFile
) -> None:
    """`numbered` is the function's assembly after `number_instructions`."""
    name = allocated.function.name
    again = split_assembly(numbered, [name], lambda _, line: line).get(name, [])
    if [row.text for row in again] != [row.text for row in rows]:
        return
    holdings = [{}, {}, *_holdings(allocated, file)]
    for row, twin in zip(rows, again):
        held = holdings[twin.line] if twin.line < len(holdings) else {}
        if row.text.split()[0].startswith(("push", "pop")):
            continue
        for operand in _OPERAND.findall(row.text):
            # Where %rbp is no frame pointer, an address that starts from it is not in the frame.
            is_based = operand.endswith("(%rbp)") and "rbp" in held
            values = held.get("rbp" if is_based else _whole_register(operand))
            if values:
                row.values[operand] = values


def _holdings(allocated: AllocatedFunction, file: RegisterFile) -> list[dict[str, list[str]]]:
    """For each instruction with the moves before it, the values in each register or the frame."""
    before = moves_by_place(allocated)
    holdings = []
    for number, block in enumerate(allocated.function.blocks):
        for index, step in enumerate(block.instructions):
            places = allocated.allocation.locations[number][index]
            pairs: list[tuple[Location | None, int]] = [
                (place, operand.value) for place, operand in zip(places, step.operands)
            ]
            for moves in before.get((number, index), ()):
                for move in moves:
                    pairs += [(move.source, move.value), (move.destination, move.value)]
            held: dict[str, list[str]] = {}
            for place, value in dict.fromkeys(pairs):
                if place is not None:
                    name = _FRAME if place < 0 else file.registers[place].name
                    held.setdefault(name, []).append(f"v{value}")
            holdings.append(held)
    return holdings


def _whole_register(operand: str) -> str:
    if operand.endswith(")"):
        return _FRAME
    found = _NARROW_REGISTER.fullmatch(operand)
    if found is None:
        return operand.removeprefix("%")
    return found[1] or (f"r{found[2]}x" if found[2] else f"r{found[3]}")
