"""A small struct that is written a member at a time is handed over as a copy made of whole words.

It travels in registers, and a load of a word that several stores have just written must wait until
they reach the cache. The copy reads the members one by one, which also lets `promote` take the
struct out of memory. This comes after `inline`, which would have to take the words apart again.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import (
    NO_LOCATION,
    NO_VALUE,
    Access,
    Aggregate,
    Function,
    Instruction,
    Passed,
    Scalar,
    StackObject,
)
from c89.contracts.ir_ops import LOADED_TYPES, MEMORY_SIZES, MemoryType, Op, ValueType
from c89.core.kit.addresses import NO_OBJECT, Addresses
from c89.core.kit.ir_editing import ConstantPool

_WORD: Final = 8
_LARGEST: Final = 2 * _WORD
_MOST_MEMBERS: Final = 8
_UNSIGNED: Final[dict[MemoryType, MemoryType]] = {"s8": "u8", "s16": "u16"}


def pack_structs(function: Function, flow: ControlFlow) -> None:
    if function.calls_setjmp or not function.stack_objects or not _hands_over_any(function):
        return
    packer = _Packer(function, flow)
    result = function.signature.result
    for block in function.blocks:
        packer.output = []
        for instruction in block.instructions:
            if instruction.signature is not None and instruction.op == "call":
                parameters = instruction.signature.parameters
                packer.pack(instruction.arguments, parameters, instruction.location)
            packer.output.append(instruction)
        if block.terminator.op == "return" and result is not None:
            packer.pack(block.terminator.arguments, [result], block.terminator.location)
        block.instructions = packer.output


def _hands_over_any(function: Function) -> bool:
    result = function.signature.result
    if result is not None and result.aggregate is not None:
        return True
    for block in function.blocks:
        for instruction in block.instructions:
            signature = instruction.signature
            if signature is not None and any(item.aggregate for item in signature.parameters):
                return True
    return False


def _has_shared_word(aggregate: Aggregate) -> bool:
    """Whether it is small, its members are aligned and apart, and one does not fill its word."""
    if aggregate.size > _LARGEST or aggregate.in_memory or len(aggregate.scalars) > _MOST_MEMBERS:
        return False
    end, is_shared = 0, False
    for scalar in sorted(aggregate.scalars, key=lambda scalar: scalar.offset):
        size = MEMORY_SIZES[scalar.type]
        if scalar.offset < end or scalar.offset % size or size > _WORD:
            return False
        end = scalar.offset + size
        is_shared = is_shared or size < min(_WORD, aggregate.size - scalar.offset // _WORD * _WORD)
    return is_shared


@final
class _Packer:
    def __init__(self, function: Function, flow: ControlFlow) -> None:
        self._function = function
        self._pool = ConstantPool(function)
        self._addresses = Addresses(function, flow.order)
        self._location = NO_LOCATION
        # A copy lives only up to its call, so each position among the operands needs just one.
        self._copies: dict[int, int] = {}
        self._is_pieced = [False] * len(function.stack_objects)
        self.output: list[Instruction] = []
        for block in function.blocks:
            for store in block.instructions:
                if store.op == "store" and store.access is not None and store.access.size < _WORD:
                    index = self._addresses.stack_object(store.arguments[0])
                    if index != NO_OBJECT:
                        self._is_pieced[index] = True

    def pack(self, operands: list[int], parameters: list[Passed], location: int) -> None:
        """`parameters` describe the last of the operands."""
        self._location = location
        for position, passed in enumerate(parameters, len(operands) - len(parameters)):
            pointer, aggregate = operands[position], passed.aggregate
            if aggregate is None or pointer not in self._function.constants:
                continue
            index = self._addresses.stack_object(pointer)
            if index != NO_OBJECT and self._is_pieced[index] and _has_shared_word(aggregate):
                operands[position] = self._copy(position, pointer, aggregate)

    def _copy(self, position: int, pointer: int, aggregate: Aggregate) -> int:
        if position not in self._copies:
            objects = self._function.stack_objects
            self._copies[position] = self._pool.get("ptr", "stack", len(objects))
            objects.append(StackObject(_LARGEST, _WORD))
        for start in range(0, aggregate.size, _WORD):
            members = [item for item in aggregate.scalars if start <= item.offset < start + _WORD]
            if not members:
                continue
            if MEMORY_SIZES[members[0].type] == _WORD:
                word = self._load(pointer, start, members[0].type)
            else:
                word = self._placed(pointer, members[0])
            for member in members[1:]:
                word = self._emit("or", "i64", [word, self._placed(pointer, member)])
            operands = [self._moved(self._copies[position], start), word]
            access = Access(self._function.value_types[word], _WORD, _WORD)
            self.output.append(
                Instruction("store", NO_VALUE, operands, self._location, access=access)
            )
        return self._copies[position]

    def _placed(self, pointer: int, member: Scalar) -> int:
        """A word with the member's bits in their place, and zeros elsewhere."""
        value = self._load(pointer, member.offset, _UNSIGNED.get(member.type, member.type))
        if member.type == "f32":
            value = self._emit("bitcast", "i32", [value])
        value = self._emit("zext", "i64", [value])
        places = member.offset % _WORD * 8
        if places:
            value = self._emit("shl", "i64", [value, self._pool.integer("i64", places)])
        return value

    def _load(self, pointer: int, distance: int, type: MemoryType) -> int:
        value = self._emit("load", LOADED_TYPES[type], [self._moved(pointer, distance)])
        self.output[-1].access = Access(type, MEMORY_SIZES[type], 1)
        return value

    def _moved(self, pointer: int, distance: int) -> int:
        if distance == 0:
            return pointer
        return self._emit("offset", "ptr", [pointer, self._pool.integer("i64", distance)])

    def _emit(self, op: Op, type: ValueType, operands: list[int]) -> int:
        result = self._function.new_value(type)
        self.output.append(Instruction(op, result, operands, self._location))
        return result
