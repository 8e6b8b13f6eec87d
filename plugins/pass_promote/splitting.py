"""Block copies and clears of small stack objects become loads and stores of scalars.

The pieces follow the way in which the objects are accessed elsewhere, so that a member which is
copied from one struct to the next keeps its type. Integers fill the gaps.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import NO_VALUE, Access, Function, Instruction
from c89.contracts.ir_ops import LOADED_TYPES, MEMORY_SIZES, MemoryType
from c89.core.kit.ir_editing import ConstantPool
from c89.plugins.pass_promote.candidates import Survey

_FILLERS: Final[list[MemoryType]] = ["i64", "i32", "u16", "u8"]


def split_block_operations(function: Function, survey: Survey) -> bool:
    """Returns whether there were any to split, in which case the survey is stale."""
    operations = [item for item in survey.block_operations if _touches_candidate(survey, item)]
    # Once each way carries the members' types along any straight chain of copies.
    for operation in operations + operations[::-1]:
        _share_scalars(survey, operation)
    chosen = {item for item in operations if _touches_candidate(survey, item)}
    if not chosen:
        return False
    pool = ConstantPool(function)
    for block in function.blocks:
        instructions: list[Instruction] = []
        for instruction in block.instructions:
            if instruction in chosen:
                instructions += _split(function, pool, survey, instruction)
            else:
                instructions.append(instruction)
        block.instructions = instructions
    return True


def _touches_candidate(survey: Survey, operation: Instruction) -> bool:
    return any(survey.candidate(pointer) is not None for pointer in operation.arguments)


def _members(survey: Survey, operation: Instruction) -> dict[int, MemoryType]:
    """The scalars known to lie in the block, by their distance from its start."""
    assert operation.access is not None
    members: dict[int, MemoryType] = {}
    for pointer in operation.arguments:
        candidate = survey.candidate(pointer)
        if candidate is None:
            continue
        for displacement, type in candidate.scalars.items():
            distance = displacement - survey.addresses.displacement[pointer]
            if type == "f80":
                # Moving an f80 would lose the last six of its sixteen bytes.
                candidate.qualifies = False
            elif 0 <= distance <= operation.access.size - MEMORY_SIZES[type]:
                members.setdefault(distance, type)
    return members


def _share_scalars(survey: Survey, operation: Instruction) -> None:
    members = _members(survey, operation)
    for pointer in operation.arguments:
        candidate = survey.candidate(pointer)
        if candidate is not None:
            for distance, type in members.items():
                candidate.add_scalar(survey.addresses.displacement[pointer] + distance, type)


def _piece_at(members: dict[int, MemoryType], distance: int, size: int) -> MemoryType:
    if distance in members:
        return members[distance]
    room = min([start for start in members if start > distance], default=size) - distance
    for type in _FILLERS:
        if MEMORY_SIZES[type] <= room and distance % MEMORY_SIZES[type] == 0:
            return type
    raise AssertionError("a byte always fits")


def _split(
    function: Function, pool: ConstantPool, survey: Survey, operation: Instruction
) -> list[Instruction]:
    whole, location = operation.access, operation.location
    assert whole is not None
    members = _members(survey, operation)
    pieces: list[Instruction] = []
    distance = 0
    while distance < whole.size:
        type = _piece_at(members, distance, whole.size)
        size, value_type = MEMORY_SIZES[type], LOADED_TYPES[type]
        alignment = min(whole.alignment, distance & -distance or whole.alignment)
        access = Access(type, size, alignment, False, whole.alias_tag)
        pointers: list[int] = []
        for pointer in operation.arguments:
            if distance:
                operands = [pointer, pool.integer("i64", distance)]
                pointer = function.new_value("ptr")
                pieces.append(Instruction("offset", pointer, operands, location))
            pointers.append(pointer)
        if operation.op == "copy_memory":
            value = function.new_value(value_type)
            pieces.append(Instruction("load", value, [pointers[1]], location, access=access))
        else:
            value = pool.get(value_type, "float" if type in ("f32", "f64") else "integer")
        pieces.append(Instruction("store", NO_VALUE, [pointers[0], value], location, access=access))
        distance += size
    return pieces
