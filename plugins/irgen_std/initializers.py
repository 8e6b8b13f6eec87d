"""Initialises automatic objects.

An initialiser's constants are copied from read-only data if there are many. Every other part is
stored by itself, and only the memory that no part covers is cleared.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Access
from c89.contracts.type_rules import is_scalar
from c89.contracts.typed import Initializer, InitialValue, IntegerConstant, StringLiteral
from c89.contracts.types import RecordType
from c89.plugins.irgen_std import bit_fields
from c89.plugins.irgen_std.arithmetic import displace
from c89.plugins.irgen_std.evaluator import Evaluator
from c89.plugins.irgen_std.queries import may_fold
from c89.plugins.irgen_std.static_data import PieceWriter
from c89.plugins.irgen_std.type_lowering import aligned_at

_MOST_STORED_CONSTANTS: Final = 8
_MOST_CLEARED_GAPS: Final = 2
# A template may be this many times the size of the values in it,
_SPARSEST_TEMPLATE: Final = 4
# and where there are very many, about as large as the code that would store them.
_VERY_MANY_CONSTANTS: Final = 1000
_BYTES_FOR_EACH_OF_VERY_MANY: Final = 64


def initialize(evaluator: Evaluator, address: int, initializer: Initializer) -> None:
    """The stores have the builder's present position, which is that of the whole."""
    _Initialization(evaluator, address, initializer).emit(initializer.values)


@final
class _Initialization:
    def __init__(self, evaluator: Evaluator, address: int, initializer: Initializer) -> None:
        self.evaluator = evaluator
        self.builder = evaluator.builder
        self.types = evaluator.types
        self.position = self.builder.position
        self.address = address
        self.type = initializer.type
        self.alignment = self.types.alignment(self.type)
        self.is_volatile = self.types.is_volatile(self.type)
        # Nothing says which parts of an aggregate lie in a union.
        self.may_alias = not is_scalar(self.type)
        self.copied_size = 0

    def emit(self, parts: list[InitialValue]) -> None:
        if len(parts) > _MOST_STORED_CONSTANTS:
            parts = self.copy_template(parts)
        self.clear_gaps(parts)
        for part in parts:
            self.store(part)

    def size(self, part: InitialValue) -> int:
        if isinstance(part.value, StringLiteral):
            return len(part.value.data)
        return self.types.size(part.value.type)

    def end(self, part: InitialValue) -> int:
        bits = part.bits
        if bits is None:
            return part.offset + self.size(part)
        return part.offset + (bits.offset + bits.width + 7) // 8

    def copy_template(self, parts: list[InitialValue]) -> list[InitialValue]:
        """Copy the parts that are constant, if it pays. Returns those that are left to store."""
        writer = PieceWriter()
        computed: list[InitialValue] = []
        last = parts[0]
        filled = 0
        for part in parts:
            if self.write_constant(part, writer):
                last = part
                filled += self.size(part)
            else:
                computed.append(part)
        count = len(parts) - len(computed)
        size = self.end(last)
        room = _SPARSEST_TEMPLATE * filled
        if count >= _VERY_MANY_CONSTANTS:
            room = max(room, _BYTES_FOR_EACH_OF_VERY_MANY * count)
        if count <= _MOST_STORED_CONSTANTS or size > room:
            return parts
        pieces = writer.finish()
        if pieces:
            name = self.evaluator.context.read_only("initial", size, self.alignment, pieces)
            self.copy(0, self.builder.constants.get("ptr", "global", 0, name), size, self.alignment)
        else:
            self.clear(0, size)
        self.copied_size = size
        return computed

    def write_constant(self, part: InitialValue, writer: PieceWriter) -> bool:
        node = part.value
        if isinstance(node, IntegerConstant):
            writer.add_number(part.offset, self.size(part), part.bits, node.value)
            return True
        if isinstance(node, StringLiteral):
            writer.add_bytes(part.offset, node.data)
            return True
        if not may_fold(node):
            return False
        constant = self.builder.function.constants.get(self.evaluator.value(node))
        self.builder.position = self.position
        if constant is None or constant.kind == "stack":
            return False
        if constant.kind == "global":
            writer.add_address(part.offset, constant.symbol, constant.number)
        else:
            writer.add_number(part.offset, self.size(part), part.bits, constant.number)
        return True

    def clear_gaps(self, parts: list[InitialValue]) -> None:
        """Clear what lies after the template and between whole parts. Bit-fields go into zeros."""
        gaps: list[tuple[int, int]] = []
        start = self.copied_size
        for part in parts:
            if part.bits is None and part.offset >= start:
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
        access = aligned_at(Access("bytes", end - start, self.alignment, self.is_volatile), start)
        self.builder.write("zero_memory", [displace(self.builder, self.address, start)], access)

    def copy(self, offset: int, source: int, size: int, alignment: int) -> None:
        destination = displace(self.builder, self.address, offset)
        access = Access("bytes", size, alignment, self.is_volatile)
        access = aligned_at(access, offset | self.alignment)
        self.builder.write("copy_memory", [destination, source], access)

    def store(self, part: InitialValue) -> None:
        builder = self.builder
        node = part.value
        if isinstance(node, StringLiteral):
            name = self.evaluator.context.string(node.data)
            source = builder.constants.get("ptr", "global", 0, name)
            self.copy(part.offset, source, len(node.data), 1)
            return
        value = self.evaluator.value(node)
        builder.position = self.position
        if isinstance(node.type, RecordType):
            self.copy(part.offset, value, self.size(part), self.types.alignment(node.type))
        else:
            access = self.types.scalar_access(node.type, self.is_volatile, self.may_alias)
            access = aligned_at(access, part.offset | self.alignment)
            address = displace(builder, self.address, part.offset)
            bit_fields.store(builder, address, access, part.bits, value)
