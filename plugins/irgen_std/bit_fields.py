"""Bit-fields, which are read and written through the whole unit of their declared type."""

from __future__ import annotations

from c89.contracts.ir import Access
from c89.contracts.ir_ops import LOADED_TYPES, VALUE_SIZES
from c89.contracts.types import Bits, IntegerType, Type
from c89.plugins.irgen_std.arithmetic import integer_op, with_number
from c89.plugins.irgen_std.builder import Builder
from c89.plugins.irgen_std.type_lowering import value_type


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
    if bits is not None and bits.width < access.size * 8:
        held_as = LOADED_TYPES[access.type]
        mask = (1 << bits.width) - 1
        field = with_number(builder, "and", held_as, value, mask)
        field = with_number(builder, "shl", held_as, field, bits.offset)
        unit = builder.load(held_as, address, access)
        others = with_number(builder, "and", held_as, unit, ~(mask << bits.offset))
        value = integer_op(builder, "or", held_as, others, field)
    builder.write("store", [address, value], access)
