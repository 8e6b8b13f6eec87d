"""Initialises automatic objects.

The constants at the start of an initialiser are copied from read-only data if there are many. Every
other part is stored by itself, and only the memory that no part covers is cleared.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Access
from c89.contracts.type_rules import is_scalar
from c89.contracts.typed import Initializer, InitialValue, StringLiteral
from c89.contracts.types import RecordType
from c89.plugins.irgen_std import bit_fields
from c89.plugins.irgen_std.arithmetic import displace
from c89.plugins.irgen_std.expressions import ExpressionLowering
from c89.plugins.irgen_std.static_data import PieceWriter

_MOST_STORED_CONSTANTS: Final = 8
_MOST_CLEARED_GAPS: Final = 2
# A template may be this many times the size of the values in it.
_SPARSEST_TEMPLATE: Final = 4


def initialize(expressions: ExpressionLowering, address: int, initializer: Initializer) -> None:
    _Initialization(expressions, address, initializer).emit()


@final
class _Initialization:
    def __init__(
        self, expressions: ExpressionLowering, address: int, initializer: Initializer
    ) -> None:
        self.expressions = expressions
        self.builder = expressions.builder
        self.types = expressions.types
        self.address = address
        self.type = initializer.type
        self.parts = initializer.values
        self.is_volatile = self.types.is_volatile(self.type)
        # Nothing says which parts of an aggregate lie in a union.
        self.may_alias = not is_scalar(self.type)

    def emit(self) -> None:
        parts = self.parts
        values: list[int] = []
        constant_count = 0
        while constant_count == len(values) < len(parts):
            values.append(self.evaluate(parts[constant_count]))
            if self.is_constant(parts[constant_count], values[-1]):
                constant_count += 1
        copied_size = self.copy_template(values[:constant_count])
        first_stored = constant_count if copied_size else 0
        self.clear_gaps(copied_size, first_stored)
        for index in range(first_stored, len(parts)):
            part = parts[index]
            self.store(part, values[index] if index < len(values) else self.evaluate(part))

    def evaluate(self, part: InitialValue) -> int:
        if isinstance(part.value, StringLiteral):
            return NO_VALUE
        return self.expressions.value(part.value)

    def is_constant(self, part: InitialValue, value: int) -> bool:
        if isinstance(part.value, StringLiteral):
            return True
        constant = self.builder.function.constants.get(value)
        return (
            constant is not None
            and constant.kind in ("integer", "float", "global")
            and is_scalar(part.value.type)
        )

    def size(self, part: InitialValue) -> int:
        if isinstance(part.value, StringLiteral):
            return len(part.value.data)
        return self.types.size(part.value.type)

    def end(self, part: InitialValue) -> int:
        bits = part.bits
        if bits is None:
            return part.offset + self.size(part)
        return part.offset + (bits.offset + bits.width + 7) // 8

    def copy_template(self, values: list[int]) -> int:
        """Copy the first parts, whose constant values are given, if it pays. Returns the size."""
        if len(values) <= _MOST_STORED_CONSTANTS:
            return 0
        parts = self.parts[: len(values)]
        size = self.end(parts[-1])
        if size > _SPARSEST_TEMPLATE * sum([self.size(part) for part in parts]):
            return 0
        writer = PieceWriter()
        for part, value in zip(parts, values):
            if isinstance(part.value, StringLiteral):
                writer.add_bytes(part.offset, part.value.data)
                continue
            constant = self.builder.function.constants[value]
            if constant.kind == "global":
                writer.add_address(part.offset, constant.symbol, constant.number)
            else:
                writer.add_number(part.offset, self.size(part), part.bits, constant.number)
        pieces = writer.finish()
        if not pieces:
            self.clear(0, size)
            return size
        alignment = self.types.alignment(self.type)
        name = self.expressions.context.read_only("initial", size, alignment, pieces)
        self.copy(0, self.builder.constants.get("ptr", "global", 0, name), size, alignment)
        return size

    def clear_gaps(self, start: int, first_part: int) -> None:
        """Clear what lies after `start` and between whole parts. Bit-fields need zeros to go in."""
        gaps: list[tuple[int, int]] = []
        for part in self.parts[first_part:]:
            if part.bits is None:
                if part.offset > start:
                    gaps.append((start, part.offset))
                start = self.end(part)
        size = self.types.size(self.type)
        if start < size:
            gaps.append((start, size))
        if len(gaps) > _MOST_CLEARED_GAPS:
            gaps = [(gaps[0][0], gaps[-1][1])]
        for start, end in gaps:
            self.clear(start, end)

    def clear(self, start: int, end: int) -> None:
        offsets = start | self.types.alignment(self.type)
        access = Access("bytes", end - start, offsets & -offsets, self.is_volatile)
        self.builder.write("zero_memory", [displace(self.builder, self.address, start)], access)

    def copy(self, offset: int, source: int, size: int, alignment: int) -> None:
        destination = displace(self.builder, self.address, offset)
        access = Access("bytes", size, alignment, self.is_volatile)
        self.builder.write("copy_memory", [destination, source], access)

    def store(self, part: InitialValue, value: int) -> None:
        builder = self.builder
        node = part.value
        builder.position = node.position
        if isinstance(node, StringLiteral):
            name = self.expressions.context.string(node.data)
            source = builder.constants.get("ptr", "global", 0, name)
            self.copy(part.offset, source, len(node.data), 1)
        elif isinstance(node.type, RecordType):
            self.copy(part.offset, value, self.size(part), self.types.alignment(node.type))
        else:
            access = self.types.scalar_access(node.type, self.is_volatile, self.may_alias)
            address = displace(builder, self.address, part.offset)
            bit_fields.store(builder, address, access, part.bits, value)
