"""The `.loc` directives of one function, from which the assembler makes the line table.

Locations are kept beside the code until it is final, so they cannot bear on what code there is.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_LOCATION, unpack_location
from c89.contracts.machine import NONE, MachineFunction
from c89.plugins.x86_asm.emit.symbols import label_prefix

_NO_ROW: Final = (0, -1)


@final
class Body:
    """The code of a block. `locations` gives, in order, the index at which each one starts."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.locations: dict[int, int] = {}

    def mark(self, location: int) -> None:
        """What is added next comes from `location`. Code without one goes with its neighbours."""
        if location != NO_LOCATION:
            self.locations[len(self.lines) if self.locations else 0] = location

    def prepend(self, lines: list[str]) -> None:
        """They go with the first location."""
        self.lines = lines + self.lines
        self.locations = {
            index and index + len(lines): location for index, location in self.locations.items()
        }

    def extend(self, other: Body) -> None:
        for index, location in other.locations.items():
            self.locations[len(self.lines) + index] = location
        self.lines.extend(other.lines)


@final
class LineTable:
    """Appends code to `lines`, with a row for each change of line.

    The code falls into stretches, with `boundary(n)` before stretch n and after the last. For each,
    `stretches` has the inlined call that it came by, or NONE.
    """

    def __init__(self, function: MachineFunction, lines: list[str]) -> None:
        self.stretches: list[int] = []
        self._function = function
        self._lines = lines
        self._row = _NO_ROW

    def boundary(self, number: int) -> str:
        return f"{label_prefix(self._function.name)}at{number}"

    def write_entry(self, prologue: list[str], body: Body, has_frame_pointer: bool) -> None:
        """The prologue, which takes in the storing of parameters, and the rest of block 0."""
        opening = self._function.location
        end, first = 0, opening
        for index, location in body.locations.items():
            if location != opening and index < len(body.lines):
                end, first = index, location
                break
        self._add_row(opening)
        if not has_frame_pointer and (prologue or end):
            # gdb steps over a prologue only if it sets up %rbp. Otherwise it stops at the very
            # start, and shows the last statement that begins there.
            self._add_row(self._outermost(first))
            self._add_row(opening, " is_stmt 0")
        self._lines.extend(prologue)
        self._lines.extend(body.lines[:end])
        self._add_row(first, " is_stmt 1 prologue_end")
        self._write_from(body, end)

    def write_block(self, body: Body, is_jumped_to: bool) -> None:
        if is_jumped_to:
            # A debugger that steps into the middle of a row does not stop there.
            self._row = _NO_ROW
        self._write_from(body, 0)

    def finish(self) -> None:
        self._lines.append(self.boundary(len(self.stretches)) + ":")

    def _write_from(self, body: Body, start: int) -> None:
        for index in range(start, len(body.lines)):
            location = body.locations.get(index, NO_LOCATION)
            if location != NO_LOCATION and unpack_location(location)[:2] != self._row:
                self._add_row(location)
            self._lines.append(body.lines[index])

    def _add_row(self, location: int, flags: str = "") -> None:
        file, line, _ = unpack_location(location)
        self._row = (file, line)
        call = inlined_call_of(location)
        if not self.stretches or self.stretches[-1] != call:
            self._lines.append(self.boundary(len(self.stretches)) + ":")
            self.stretches.append(call)
        self._lines.append(f"\t.loc {file_number(self._function, location)} {line}{flags}")

    def _outermost(self, location: int) -> int:
        while location < 0:
            location = self._function.inlined_calls[inlined_call_of(location)].call_location
        return location


def inlined_call_of(location: int) -> int:
    return ~unpack_location(location)[0] if location < 0 else NONE


def file_number(function: MachineFunction, location: int) -> int:
    """DWARF counts files from 1."""
    file = unpack_location(location)[0]
    return 1 + (function.inlined_calls[~file].file if file < 0 else file)
