"""Spells out the model's homes, exceptions and moves as an `Allocation`.

No move is added. Only what a constraint dictates is filled in: the register of a fixed operand, the
place of a use that a definition reuses, and the size of each slot.
"""

from __future__ import annotations

import re

from c89.contracts.breach import Breach
from c89.contracts.machine import NONE, MachineInstruction
from c89.contracts.regalloc import Allocation, EdgeEdit, Edit, Location, Move, RegallocRequest, Slot
from c89.core.agent import Json

_NUMBER = "([0-9]{1,9})"
_PLACED = re.compile(rf"v{_NUMBER} ?@ ?%?(\w+)")
_POINT = re.compile(rf"b{_NUMBER}(\.| ?-> ?b){_NUMBER}:? (.*)")
_MOVE = re.compile(rf"v{_NUMBER} %?(\w+) ?-> ?%?(\w+)")
_MEMORY = re.compile(rf"(slot|frame){_NUMBER}")
_DROPPED = "none"
_LEAST_SLOT = 4
_SPARE_SLOTS = 64


def read_allocation(request: RegallocRequest, output: Json) -> Allocation:
    return _Reader(request).read(output)


def dictated_operands(instruction: MachineInstruction) -> set[int]:
    """The indices of those whose location is not the allocator's choice."""
    operands = instruction.operands
    fixed = {index for index, each in enumerate(operands) if each.constraint == "fixed"}
    return fixed | {each.which for each in operands if each.constraint == "reuse"}


class _Reader:
    def __init__(self, request: RegallocRequest) -> None:
        self._function = request.function
        self._registers = {each.name: n for n, each in enumerate(request.registers.registers)}
        self._slots: dict[str, int] = {}
        self._sizes: dict[int, int] = {}
        self._homes: dict[int, str] = {}
        self._exceptions: dict[tuple[int, int], dict[int, list[str]]] = {}

    def read(self, output: Json) -> Allocation:
        self._number_slots([*output["homes"], *output["exceptions"], *output["moves"]])
        for text in output["homes"]:
            value, place = self._placed(text)
            if self._homes.setdefault(value, place) != place:
                raise Breach("shape", f"v{value} has two homes")
        for text in output["exceptions"]:
            self._read_exception(text)
        locations = [
            [self._row(each, number, index) for index, each in enumerate(block.instructions)]
            for number, block in enumerate(self._function.blocks)
        ]
        allocation = Allocation(locations, [], [], [])
        for text in output["moves"]:
            block, mark, other, rest = _match(_POINT, text, "b0.2 v1 rax -> rsi").groups()
            moves = [self._move(each) for each in rest.split(",")]
            if mark == ".":
                allocation.edits.append(Edit(int(block), int(other), moves))
            else:
                allocation.edge_edits.append(EdgeEdit(int(block), int(other), moves))
        homes = {slot: int(name[5:]) for name, slot in self._slots.items() if name[0] == "f"}
        for slot in range(max(self._slots.values(), default=-1) + 1):
            allocation.slots.append(Slot(self._sizes.get(slot, _LEAST_SLOT), homes.get(slot, NONE)))
        return allocation

    def _number_slots(self, texts: list[str]) -> None:
        """A slot keeps its number, so that the checker's explanation has the model's names."""
        named = sorted({found for text in texts for found in _MEMORY.findall(text)})
        most = len(self._function.values) + len(named) + _SPARE_SLOTS
        self._slots = {kind + digits: int(digits) for kind, digits in named if kind == "slot"}
        last = max(self._slots.values(), default=-1)
        if last > most:
            raise Breach("shape", f"slot{last} is too far: number the slots from 0")
        frames = [kind + digits for kind, digits in named if kind == "frame"]
        self._slots.update({name: slot for slot, name in enumerate(frames, last + 1)})

    def _read_exception(self, text: str) -> None:
        digits, mark, other, rest = _match(_POINT, text, "b0.2 v1@rsi").groups()
        block, index, blocks = int(digits), int(other), self._function.blocks
        if mark != "." or block >= len(blocks) or index >= len(blocks[block].instructions):
            raise Breach("shape", f"`{text}`: there is no such instruction")
        operands = blocks[block].instructions[index].operands
        for word in rest.replace(",", " ").split():
            value, place = self._placed(word)
            if all(operand.value != value for operand in operands):
                raise Breach("shape", f"b{block}.{index} has no operand v{value}")
            self._exceptions.setdefault((block, index), {}).setdefault(value, []).append(place)

    def _row(self, instruction: MachineInstruction, block: int, index: int) -> list[Location]:
        operands, dictated = instruction.operands, dictated_operands(instruction)
        exceptions = self._exceptions.get((block, index), {})
        row = [operand.which for operand in operands]
        for position, operand in enumerate(operands):
            if position in dictated:
                continue
            value = operand.value
            places = exceptions.get(value) or [self._homes.get(value, "")]
            place = places.pop(0) if len(places) > 1 else places[0]
            if not place:
                raise Breach("shape", f"b{block}.{index}: v{value} has no home")
            if place == _DROPPED and operand.is_definition:
                return []
            row[position] = self._location(value, place)
        for position, operand in enumerate(operands):
            if operand.constraint == "reuse":
                row[operand.which] = row[position]
        return row

    def _move(self, text: str) -> Move:
        digits, source, destination = _match(_MOVE, text, "v1 rax -> rsi").groups()
        value = self._value(digits)
        start = None if source == "remake" else self._location(value, source)
        return Move(value, start, self._location(value, destination))

    def _placed(self, text: str) -> tuple[int, str]:
        digits, place = _match(_PLACED, text, "v1@rax").groups()
        return self._value(digits), place

    def _value(self, digits: str) -> int:
        if int(digits) >= len(self._function.values):
            raise Breach("shape", f"there is no value v{digits}")
        return int(digits)

    def _location(self, value: int, place: str) -> Location:
        if place in self._registers:
            return self._registers[place]
        if place not in self._slots:
            raise Breach("shape", f"v{value} is put in `{place}`, which is no register or slot")
        slot = self._slots[place]
        self._sizes[slot] = max(self._sizes.get(slot, 0), self._function.values[value].width)
        return ~slot


def _match(pattern: re.Pattern[str], text: str, example: str) -> re.Match[str]:
    found = pattern.fullmatch(" ".join(text.split()))
    if found is None:
        raise Breach("shape", f"`{text[:80]}` does not have the form of `{example}`")
    return found
