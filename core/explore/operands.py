"""Which values the registers and stack slots in a function's assembly hold.

`emit` does not say, so it is asked again, for a function whose every instruction has a line of its
own. That ties each row to one instruction and the moves before it, and the allocation tells the
rest. If `emit` fails or writes other code this time, the page goes without these links.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from c89.contracts.emit import AllocatedFunction, EmitRequest
from c89.contracts.ir import pack_location
from c89.contracts.machine import RegisterFile
from c89.contracts.text.machine import location_name
from c89.core.errors import Error
from c89.core.explore.assembly import AssemblyRow, split_assembly
from c89.core.explore.ranges import moves_by_place
from c89.core.host.session import Session

_OPERAND = re.compile(r"-?\d*\(%r[sb]p\)|%\w+")
_NARROW_REGISTER = re.compile(r"%(?:(r\d+)[dwb]?|[re]?([abcd])[xlh]|[re]?([sd]i|[sb]p)l?)")
_MOVE = re.compile(rf"\s*mov\w*\s+({_OPERAND.pattern}),\s*({_OPERAND.pattern})")
# Line 1 is left for the prologue.
_FIRST_LINE = 2


@dataclass
class _Step:
    """An instruction's `operands`, and the `moves` before it. Locations go by their names."""

    operands: list[tuple[str, int]] = field(default_factory=list)
    moves: list[tuple[str, str, int]] = field(default_factory=list)

    def held(self, text: str) -> list[tuple[str, int]]:
        """The locations and values that a row of this step can be about, the likeliest first."""
        copy = _MOVE.fullmatch(text)
        matched = [
            (place, value)
            for source, destination, value in self.moves
            if copy and _may_be(copy[1], source) and _may_be(copy[2], destination)
            for place in (source, destination)
        ]
        moved = [(place, value) for *places, value in self.moves for place in places]
        used = {place for place, _ in self.operands}
        return matched or self.operands + [each for each in moved if each[0] not in used]


def add_values(
    rows: list[AssemblyRow], request: EmitRequest, file: RegisterFile, emitter: Session
) -> None:
    """`request` is the one that gave the rows. It loses its source locations."""
    allocated = request.functions[0]
    name = allocated.function.name
    _number_instructions(allocated)
    try:
        again = split_assembly(emitter.call(request).assembly, [name], lambda _, line: line)
    except Error:
        return
    twins = again.get(name, [])
    if [row.text for row in twins] != [row.text for row in rows]:
        return
    steps = dict(enumerate(_steps(allocated, file), _FIRST_LINE))
    _name_operands(
        [
            (row, steps.get(twin.line, _Step()).held(row.text))
            for row, twin in zip(rows, twins)
            if row.is_instruction and not row.text.lstrip().startswith(("push", "pop"))
        ]
    )


def _name_operands(rows: list[tuple[AssemblyRow, list[tuple[str, int]]]]) -> None:
    # An address is a slot's if that is the only one that fits every row with the address in it.
    fitting: dict[str, set[str]] = {}
    for row, held in rows:
        for operand in _OPERAND.findall(row.text):
            if operand.endswith(")"):
                places = {place for place, _ in held if _may_be(operand, place)}
                fitting[operand] = fitting.get(operand, places) & places
    for row, held in rows:
        for operand in _OPERAND.findall(row.text):
            places = fitting.get(operand) or {_register_in(operand)}
            values = [f"v{value}" for place, value in dict.fromkeys(held) if {place} == places]
            if values:
                row.values[operand] = values


def _number_instructions(allocated: AllocatedFunction) -> None:
    function = allocated.function
    function.location, function.inlined_calls = pack_location(0, 1, 0), ()
    steps = [step for block in function.blocks for step in block.instructions]
    for line, step in enumerate(steps, _FIRST_LINE):
        step.location = pack_location(0, line, 0)


def _steps(allocated: AllocatedFunction, file: RegisterFile) -> list[_Step]:
    before = moves_by_place(allocated)
    steps = []
    for number, block in enumerate(allocated.function.blocks):
        for index, instruction in enumerate(block.instructions):
            step = _Step()
            places = allocated.allocation.locations[number][index]
            for place, operand in zip(places, instruction.operands):
                step.operands.append((location_name(place, file), operand.value))
            for move in (move for moves in before.get((number, index), ()) for move in moves):
                source = "" if move.source is None else location_name(move.source, file)
                step.moves.append((source, location_name(move.destination, file), move.value))
            steps.append(step)
    return steps


def _may_be(operand: str, place: str) -> bool:
    return place.startswith("slot") if operand.endswith(")") else place == _register_in(operand)


def _register_in(operand: str) -> str:
    """The whole register, of which the operand may name a part, or from which an address starts."""
    name = operand[operand.index("%") :].removesuffix(")")
    found = _NARROW_REGISTER.fullmatch(name)
    if found is None:
        return name.removeprefix("%")
    return found[1] or (f"r{found[2]}x" if found[2] else f"r{found[3]}")
