"""Bit-fields, which are read and written through the whole unit of their declared type.

A packed one has no such unit. It is cut into slices of 8, 4, 2 and 1 bytes, which touch only the
bytes that it does.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Access
from c89.contracts.ir_ops import LOADED_TYPES, VALUE_SIZES
from c89.contracts.types import (
    UNSIGNED_CHAR,
    UNSIGNED_INT,
    UNSIGNED_LONG,
    UNSIGNED_SHORT,
    Bits,
    IntegerType,
    Type,
)
from c89.plugins.irgen_std.arithmetic import displace, integer_op, with_number
from c89.plugins.irgen_std.builder import Builder
from c89.plugins.irgen_std.conversions import convert, convert_for_store
from c89.plugins.irgen_std.scalars import memory_type, value_type

_SLICE_TYPES: Final = [UNSIGNED_LONG, UNSIGNED_INT, UNSIGNED_SHORT, UNSIGNED_CHAR]


def load(builder: Builder, address: int, access: Access, bits: Bits | None, type: Type) -> int:
    """Load a scalar of `type`: all of it, or with `bits` only those."""
    if bits is None:
        return builder.load(value_type(type), address, access)
    if not bits.packed_bytes:
        unit = builder.load(value_type(type), address, access)
        return extract(builder, unit, type, bits.offset, bits.width)
    holder = _holder(access)
    held_as = value_type(holder)
    field = NO_VALUE
    for part in _slices(bits, access):
        start = displace(builder, address, part.start)
        value = load(builder, start, part.access, part.bits, part.type)
        value = convert(builder, value, part.type, holder)
        value = with_number(builder, "shl", held_as, value, part.shift)
        field = value if field == NO_VALUE else integer_op(builder, "or", held_as, field, value)
    if isinstance(type, IntegerType) and type.is_signed:
        return extract(builder, field, type, 0, bits.width)
    return field


def extract(builder: Builder, unit: int, type: Type, offset: int, width: int) -> int:
    """The field at `offset` bits in the value `unit`, extended as `type` says."""
    held_as = value_type(type)
    held_width = VALUE_SIZES[held_as] * 8
    if isinstance(type, IntegerType) and type.is_signed:
        at_top = with_number(builder, "shl", held_as, unit, held_width - offset - width)
        return with_number(builder, "ashr", held_as, at_top, held_width - width)
    at_bottom = with_number(builder, "lshr", held_as, unit, offset)
    if offset + width == held_width:
        return at_bottom
    return with_number(builder, "and", held_as, at_bottom, (1 << width) - 1)


def store(builder: Builder, address: int, access: Access, bits: Bits | None, value: int) -> None:
    """Store a scalar: all of it, or with `bits` only its low bits, into their place."""
    if bits is not None and bits.packed_bytes:
        holder = _holder(access)
        for part in _slices(bits, access):
            share = with_number(builder, "lshr", value_type(holder), value, part.shift)
            share = convert_for_store(builder, share, holder, part.type)
            store(builder, displace(builder, address, part.start), part.access, part.bits, share)
        return
    if bits is not None and bits.width < access.size * 8:
        held_as = LOADED_TYPES[access.type]
        mask = (1 << bits.width) - 1
        field = with_number(builder, "and", held_as, value, mask)
        field = with_number(builder, "shl", held_as, field, bits.offset)
        unit = builder.load(held_as, address, access)
        others = with_number(builder, "and", held_as, unit, ~(mask << bits.offset))
        value = integer_op(builder, "or", held_as, others, field)
    builder.write("store", [address, value], access)


@final
class _Slice:
    """Those of a field's bits, from number `shift` on, that lie in a `type` at byte `start`."""

    def __init__(self, type: IntegerType, start: int, field: Bits, is_volatile: bool) -> None:
        first = max(field.offset, start * 8)
        end = min(field.offset + field.width, (start + type.size) * 8)
        self.type = type
        self.start = start
        self.access = Access(memory_type(type), type.size, 1, is_volatile)
        self.bits = Bits(first - start * 8, end - first)
        self.shift = first - field.offset


def _slices(field: Bits, access: Access) -> list[_Slice]:
    slices: list[_Slice] = []
    start = field.offset // 8
    for type in _SLICE_TYPES:
        if start + type.size <= field.packed_bytes:
            slices.append(_Slice(type, start, field, access.is_volatile))
            start += type.size
    return slices


def _holder(access: Access) -> IntegerType:
    return UNSIGNED_LONG if access.size == UNSIGNED_LONG.size else UNSIGNED_INT
