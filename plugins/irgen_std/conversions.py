"""Conversions between scalar types (6.2.1, 6.3.4).

A value of a type narrower than int is always held in an i32, extended as its signedness says.
"""

from __future__ import annotations

from c89.contracts.floats import FORMATS
from c89.contracts.ir_ops import Op, ValueType
from c89.contracts.type_rules import is_bool, wrap_integer
from c89.contracts.types import INT, UNSIGNED_LONG, FloatType, IntegerType, Type
from c89.core.kit import float_arithmetic
from c89.plugins.irgen_std.arithmetic import compare_with_zero
from c89.plugins.irgen_std.builder import Builder
from c89.plugins.irgen_std.scalars import value_type


def convert(builder: Builder, value: int, source: Type, target: Type) -> int:
    if is_bool(target):
        return value if is_bool(source) else compare_with_zero(builder, "!=", source, value)
    if isinstance(source, IntegerType):
        if isinstance(target, IntegerType):
            return _between_integers(builder, value, source, target)
        if isinstance(target, FloatType):
            return _integer_to_float(builder, value, source, target)
        return _reinterpret(
            builder, _between_integers(builder, value, source, UNSIGNED_LONG), "ptr"
        )
    if isinstance(source, FloatType):
        if isinstance(target, IntegerType):
            return _float_to_integer(builder, value, source, target)
        assert isinstance(target, FloatType)
        return _between_floats(builder, value, source, target)
    if isinstance(target, IntegerType):
        number = _reinterpret(builder, value, "i64")
        return _between_integers(builder, number, UNSIGNED_LONG, target)
    return value


def convert_for_store(builder: Builder, value: int, source: Type, target: Type) -> int:
    """Like `convert`, but only the bits that a store of `target` keeps need be right."""
    if isinstance(source, IntegerType) and isinstance(target, IntegerType) and target.size < 4:
        return convert(builder, value, source, target if is_bool(target) else INT)
    return convert(builder, value, source, target)


def extend(builder: Builder, value: int, type: Type) -> int:
    """Make the upper bits of a narrow integer right. Any other value is right already."""
    if not isinstance(type, IntegerType) or type.size >= 4:
        return value
    if type.size == 1:
        return builder.compute("sext8" if type.is_signed else "zext8", "i32", [value])
    return builder.compute("sext16" if type.is_signed else "zext16", "i32", [value])


def _reinterpret(builder: Builder, value: int, type: ValueType) -> int:
    number = builder.number_of(value)
    if number is None:
        return builder.compute("bitcast", type, [value])
    return builder.integer(type, number)


def _between_integers(
    builder: Builder, value: int, source: IntegerType, target: IntegerType
) -> int:
    if source.size == target.size and (source.size >= 4 or source.is_signed == target.is_signed):
        return value
    number = builder.number_of(value)
    if number is not None:
        number = wrap_integer(wrap_integer(number, source), target)
        return builder.integer(value_type(target), number)
    if target.size == 8:
        return builder.compute("sext" if source.is_signed else "zext", "i64", [value])
    if source.size == 8:
        value = builder.compute("trunc", "i32", [value])
    elif source.size < target.size and (target.is_signed or not source.is_signed):
        return value
    return extend(builder, value, target)


def _integer_to_float(builder: Builder, value: int, source: IntegerType, target: FloatType) -> int:
    number = builder.number_of(value)
    if number is not None:
        bits = float_arithmetic.from_integer(FORMATS[target.size], wrap_integer(number, source))
        return builder.constants.get(value_type(target), "float", bits)
    op: Op = "sitof" if source.is_signed or source.size < 4 else "uitof"
    return builder.compute(op, value_type(target), [value])


def _float_to_integer(builder: Builder, value: int, source: FloatType, target: IntegerType) -> int:
    bits = builder.number_of(value)
    if bits is not None:
        return builder.integer(value_type(target), _saturate(bits, source, target))
    op: Op = "ftosi" if target.is_signed or target.size < 4 else "ftoui"
    return extend(builder, builder.compute(op, value_type(target), [value]), target)


def _saturate(bits: int, source: FloatType, target: IntegerType) -> int:
    """A constant that does not fit becomes the nearest value that does, as in gcc."""
    format = FORMATS[source.size]
    if format.is_nan(bits):
        return 0
    count = 1 << target.size * 8
    lowest = -count // 2 if target.is_signed else 0
    highest = lowest + count - 1
    number = float_arithmetic.to_integer(format, bits)
    if number is None:
        return lowest if format.is_negative(bits) else highest
    return max(lowest, min(number, highest))


def _between_floats(builder: Builder, value: int, source: FloatType, target: FloatType) -> int:
    if source.size == target.size:
        return value
    bits = builder.number_of(value)
    if bits is None:
        return builder.compute("fconvert", value_type(target), [value])
    bits = float_arithmetic.convert(FORMATS[source.size], FORMATS[target.size], bits)
    return builder.constants.get(value_type(target), "float", bits)
