"""Describes the structs and unions that are passed by value, for the ABI to classify (3.2.3)."""

from __future__ import annotations

from typing import final

from c89.contracts.ir import LARGEST_DESCRIBED_AGGREGATE, Aggregate, Scalar
from c89.contracts.type_rules import size_of
from c89.contracts.types import ArrayType, Bits, RecordId, RecordTable, RecordType, Type
from c89.plugins.irgen_std.scalars import memory_type


@final
class Aggregates:
    def __init__(self, records: RecordTable) -> None:
        self._records = records
        self._described: dict[RecordId, Aggregate] = {}
        self._unaligned: dict[tuple[RecordId, int], bool] = {}

    def passed(self, type: RecordType) -> Aggregate:
        """Only the whole tells whether a scalar is unaligned: two offsets may cancel out."""
        aggregate = self._describe(type)
        if aggregate.scalars and self._has_unaligned_scalar(type, 0):
            return Aggregate(aggregate.size, aggregate.alignment, aggregate.scalars, True)
        return aggregate

    def _size(self, type: Type) -> int:
        return size_of(type, self._records) or 0

    def _describe(self, type: RecordType) -> Aggregate:
        aggregate = self._described.get(type.record)
        if aggregate is not None:
            return aggregate
        layout = self._records[type.record]
        aggregate = self._described[type.record] = Aggregate(layout.size, layout.alignment, [])
        if not 0 < layout.size <= LARGEST_DESCRIBED_AGGREGATE:
            return aggregate
        scalars = aggregate.scalars
        for field in layout.fields:
            bits = field.bits
            if bits is None:
                self._add_scalars(field.type, field.offset, aggregate)
            else:
                # As in gcc, a union's bit-field of zero width counts as an integer.
                touched = range(bits.offset // 8, (bits.offset + max(bits.width, 1) + 7) // 8)
                scalars += [Scalar(field.offset + byte, "u8") for byte in touched]
        # Without repeats, or nested unions would multiply them.
        aggregate.scalars = list(
            {(scalar.offset, scalar.type): scalar for scalar in scalars}.values()
        )
        return aggregate

    def _add_scalars(self, type: Type, offset: int, outer: Aggregate) -> None:
        if isinstance(type, ArrayType):
            step = self._size(type.element)
            for start in range(offset, offset + self._size(type), max(step, 1)):
                self._add_scalars(type.element, start, outer)
            return
        if not isinstance(type, RecordType):
            outer.scalars.append(Scalar(offset, memory_type(type)))
            return
        aggregate = self._describe(type)
        if aggregate.in_memory or _long_double_clashes(aggregate.scalars):
            outer.in_memory = True
        integers = [inner for inner in aggregate.scalars if inner.type[0] != "f"]
        for inner in integers + [inner for inner in aggregate.scalars if inner.type[0] == "f"]:
            outer.scalars.append(Scalar(offset + inner.offset, inner.type))

    def _has_unaligned_scalar(self, type: Type, offset: int) -> bool:
        """As in gcc, of an array only the first element counts."""
        size = self._size(type)
        if size == 0:
            return False
        if isinstance(type, ArrayType):
            return self._has_unaligned_scalar(type.element, offset)
        if not isinstance(type, RecordType):
            return offset % size != 0
        key = (type.record, offset)
        if key not in self._unaligned:
            self._unaligned[key] = any(
                self._has_unaligned_scalar(field.type, offset + field.offset)
                if field.bits is None
                else _is_unaligned_bit_field(field.bits, offset + field.offset, type.is_union)
                for field in self._records[type.record].fields
            )
        return self._unaligned[key]


def _is_unaligned_bit_field(bits: Bits, unit_offset: int, is_in_union: bool) -> bool:
    """gcc counts a whole one, and any in a union, as the smallest integer that holds it."""
    if not (bits.is_whole or is_in_union):
        return False
    width = 8
    while width < bits.width:
        width *= 2
    return (unit_offset * 8 + bits.offset) % width != 0


def _long_double_clashes(scalars: list[Scalar]) -> bool:
    """Whether a long double shares its bytes in a way that gives the class MEMORY (ABI 3.2.3).

    Only integers prevent it: one in each eightbyte, before a long double and a float have met.
    """
    types = [scalar.type for scalar in scalars]
    if types.count("f80") in (0, len(types)):
        return False
    for eightbyte in (0, 1):
        classes = [
            "x87" if scalar.type == "f80" else "sse" if scalar.type[0] == "f" else "integer"
            for scalar in scalars
            if scalar.type == "f80" or scalar.offset // 8 == eightbyte
        ]
        if "integer" not in list(dict.fromkeys(classes))[:2]:
            return True
    return False
