"""Arithmetic that does what memory did: reading or writing a cell as another type, or in part.

A narrow cell holds its value extended to i32, as a load of its own type would give it. Memory is
little-endian.
"""

from __future__ import annotations

from typing import final

from c89.contracts.ir import NO_LOCATION, Function, Instruction
from c89.contracts.ir_ops import LOADED_TYPES, MEMORY_SIZES, MemoryType, Op, ValueType
from c89.core.kit.folding import EXTENSIONS
from c89.core.kit.ir_editing import ConstantPool


def _bits_type(type: MemoryType) -> ValueType:
    return "i64" if MEMORY_SIZES[type] == 8 else "i32"


@final
class Reinterpreter:
    """Appends the instructions that it needs to `output`."""

    def __init__(self, function: Function, pool: ConstantPool) -> None:
        self._function = function
        self._pool = pool
        self.output: list[Instruction] = []
        self.location = NO_LOCATION

    def read(self, content: int, cell: MemoryType, type: MemoryType, distance: int) -> int:
        """What a load of `type` gives, `distance` bytes into a cell."""
        if type == cell:
            return content
        bits = self._convert(content, _bits_type(cell))
        if distance:
            bits = self._with_number("lshr", bits, 8 * distance)
        return self._from_bits(bits, type)

    def overwrite(self, cell: MemoryType, type: MemoryType, value: int) -> int:
        """The cell's content after a store that covers it."""
        if type == cell and cell not in EXTENSIONS:
            return value
        return self._from_bits(self._convert(value, _bits_type(type)), cell)

    def insert(
        self, content: int, cell: MemoryType, type: MemoryType, distance: int, value: int
    ) -> int:
        """The cell's content after a store to a part of it."""
        wide = _bits_type(cell)
        mask = (1 << 8 * MEMORY_SIZES[type]) - 1
        part = self._convert(self._convert(value, "i32"), wide)
        part = self._with_number("shl", self._with_number("and", part, mask), 8 * distance)
        rest = self._with_number("and", self._convert(content, wide), ~(mask << 8 * distance))
        return self._from_bits(self._emit("or", wide, [rest, part]), cell)

    def _from_bits(self, bits: int, type: MemoryType) -> int:
        bits = self._convert(bits, _bits_type(type))
        if type in EXTENSIONS:
            return self._emit(EXTENSIONS[type], "i32", [bits])
        return self._convert(bits, LOADED_TYPES[type])

    def _convert(self, value: int, type: ValueType) -> int:
        source = self._function.value_types[value]
        if source == type:
            return value
        if source == "i32" and type == "i64":
            return self._emit("zext", type, [value])
        return self._emit(
            "trunc" if source == "i64" and type == "i32" else "bitcast", type, [value]
        )

    def _with_number(self, op: Op, value: int, number: int) -> int:
        type = self._function.value_types[value]
        return self._emit(op, type, [value, self._pool.integer(type, number)])

    def _emit(self, op: Op, type: ValueType, arguments: list[int]) -> int:
        result = self._function.new_value(type)
        self.output.append(Instruction(op, result, arguments, self.location))
        return result
