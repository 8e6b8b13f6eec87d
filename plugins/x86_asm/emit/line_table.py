"""The `.loc` directives of one function, from which the assembler makes the line table.

Locations are kept beside the code until it is final, so they cannot bear on what code there is.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_LOCATION, unpack_location

_NO_ROW: Final = (-1, -1)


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

    def extend(self, other: Body) -> None:
        for index, location in other.locations.items():
            self.locations[len(self.lines) + index] = location
        self.lines.extend(other.lines)


@final
class LineTable:
    """Appends code to `lines`, with a row for each change of line. `files` gathers those named."""

    def __init__(self, function_location: int, lines: list[str]) -> None:
        self.files: set[int] = set()
        self._function_location = function_location
        self._lines = lines
        self._row = _NO_ROW

    def write_entry(self, prologue: list[str], body: Body, has_frame_pointer: bool) -> None:
        """The prologue, which takes in the storing of parameters, and the rest of block 0."""
        opening = self._function_location
        end, first = 0, opening
        for index, location in body.locations.items():
            if location != opening and index < len(body.lines):
                end, first = index, location
                break
        self._add_row(opening)
        if not has_frame_pointer and (prologue or end):
            # gdb steps over a prologue only if it sets up %rbp. Otherwise it stops at the very
            # start, and shows the last statement that begins there.
            self._add_row(first)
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

    def _write_from(self, body: Body, start: int) -> None:
        for index in range(start, len(body.lines)):
            location = body.locations.get(index, NO_LOCATION)
            if location != NO_LOCATION and unpack_location(location)[:2] != self._row:
                self._add_row(location)
            self._lines.append(body.lines[index])

    def _add_row(self, location: int, flags: str = "") -> None:
        file, line, _ = unpack_location(location)
        self.files.add(file)
        self._row = (file, line)
        self._lines.append(f"\t.loc {file + 1} {line}{flags}")
