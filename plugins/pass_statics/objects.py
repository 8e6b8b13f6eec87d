"""Loads and stores of static objects that never change, or that no pointer can reach.

An internal object is *secluded* if its address serves only to load and store its scalars. Those
accesses get an alias tag of their own, as do loads of read-only data. A load from a constant place
in an object that nothing writes becomes the value there.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import Target
from c89.contracts.ir import (
    SECLUDED_ALIAS,
    Access,
    Data,
    DataAddress,
    Function,
    Instruction,
    Module,
)
from c89.core.kit.ir_editing import ConstantPool
from c89.core.kit.ir_values import replace_values
from c89.plugins.pass_statics.contents import initial_value


@final
class _Object:
    def __init__(self, data: Data) -> None:
        self.data = data
        self.is_secluded = data.linkage == "internal" and not data.is_kept
        self.is_written = False

    def never_changes(self) -> bool:
        return self.data.is_read_only or (self.is_secluded and not self.is_written)


@final
class _Place:
    """`displacement` is None if it varies."""

    def __init__(self, owner: _Object, displacement: int | None) -> None:
        self.owner = owner
        self.displacement = displacement


def refine_accesses(module: Module, target: Target) -> None:
    objects = {data.name: _Object(data) for data in module.data if _is_final(data, target)}
    for data in module.data:
        for piece in data.pieces:
            if isinstance(piece, DataAddress) and piece.symbol in objects:
                objects[piece.symbol].is_secluded = False
    accesses = [_survey(function, _find_places(function, objects)) for function in module.functions]
    for function, found in zip(module.functions, accesses):
        if found:
            _refine(function, found)


def _is_final(data: Data, target: Target) -> bool:
    """Whether no other module can write it, or put another in its place."""
    if data.linkage == "internal":
        return True
    is_replaceable = data.is_common or (target.shared_code and data.visibility == "default")
    return data.is_read_only and not is_replaceable


def _find_places(function: Function, objects: dict[str, _Object]) -> dict[int, _Place]:
    """The pointers that `offset` alone makes from the objects' addresses."""
    places = {
        value: _Place(objects[constant.symbol], constant.number)
        for value, constant in function.constants.items()
        if constant.symbol in objects
    }
    if not places:
        return places
    offsets: dict[int, list[Instruction]] = {}
    for block in function.blocks:
        for instruction in block.instructions:
            if instruction.op == "offset":
                offsets.setdefault(instruction.arguments[0], []).append(instruction)
    pending = list(places)
    for pointer in pending:
        start = places[pointer].displacement
        for offset in offsets.get(pointer, ()):
            distance = function.constants.get(offset.arguments[1])
            total: int | None = None
            if start is not None and distance is not None and distance.kind == "integer":
                total = start + distance.number
            places[offset.result] = _Place(places[pointer].owner, total)
            pending.append(offset.result)
    return places


def _survey(function: Function, places: dict[int, _Place]) -> list[tuple[Instruction, _Place]]:
    """Note how the function treats each object, and give its plain loads and stores of them."""
    found: list[tuple[Instruction, _Place]] = []
    if not places:
        return found
    others: list[int] = []
    for block in function.blocks:
        for phi in block.phis:
            others.extend(phi.incoming.values())
        others.extend(block.terminator.arguments)
        for instruction in block.instructions:
            access, arguments = instruction.access, instruction.arguments
            if access is not None and access.type != "bytes" and not access.is_volatile:
                place = places.get(arguments[0])
                if place is not None:
                    found.append((instruction, place))
                if instruction.op == "store":
                    others.append(arguments[1])
                    if place is not None:
                        place.owner.is_written = True
            elif instruction.op != "offset":
                others.extend(arguments)
    for value in others:
        if value in places:
            places[value].owner.is_secluded = False
    return found


def _refine(function: Function, accesses: list[tuple[Instruction, _Place]]) -> None:
    pool = ConstantPool(function)
    replacements: dict[int, int] = {}
    for instruction, place in accesses:
        access, owner = instruction.access, place.owner
        assert access is not None
        is_fixed = instruction.op == "load" and owner.never_changes()
        if is_fixed and place.displacement is not None:
            known = initial_value(owner.data, place.displacement, access.type)
            if known is not None:
                type = function.value_types[instruction.result]
                value = pool.get(type, known.kind, known.number, known.symbol)
                replacements[instruction.result] = value
        if is_fixed or owner.is_secluded:
            instruction.access = Access(
                access.type, access.size, access.alignment, False, SECLUDED_ALIAS
            )
    replace_values(function, replacements)
