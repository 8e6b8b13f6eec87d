"""Holds a function's `.loc` directives to the locations of its instructions."""

from __future__ import annotations

from c89.contracts.base import ByteText
from c89.contracts.checkers.emit.listing import Listing
from c89.contracts.checkers.emit.statements import Statement, parse_integer
from c89.contracts.ir import unpack_location
from c89.contracts.machine import MachineFunction


def check_lines(
    listing: Listing, function: MachineFunction, code: list[Statement], files: tuple[ByteText, ...]
) -> None:
    locations = {each.location for block in function.blocks for each in block.instructions}
    locations.add(function.location)
    locations.update([call.call_location for call in function.inlined_calls])
    known: set[tuple[ByteText, int]] = set()
    for location in locations:
        file, line, _ = unpack_location(location)
        known.add((files[function.inlined_calls[~file].file if file < 0 else file], line))
    has_row = False
    for statement in code:
        for directive in statement.preamble:
            if directive.word == ".loc":
                _check_row(listing, directive, known)
                has_row = True
        if statement.word != ":" and not has_row:
            raise statement.breach("line-table", f"{function.name} starts without a line")


def _check_row(listing: Listing, row: Statement, known: set[tuple[ByteText, int]]) -> None:
    number, line = [*row.rest.split(), "", ""][:2]
    file = listing.files.get(number)
    if file is None:
        raise row.breach("line-table", f"this part declares no file {number}")
    # The assembler cannot be given an empty name, so any may stand for that.
    if known.isdisjoint([(file, parse_integer(line)), ("", parse_integer(line))]):
        raise row.breach("line-table", f"nothing in the function is from {file}:{line}")
