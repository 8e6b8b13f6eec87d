"""The arithmetic conversions (6.2.1), with bit-fields as gcc has them.

To gcc a bit-field has an integer type of exactly its width. One narrower than int is promoted to
int, whatever its declared type. One of 33 to 63 bits is not promoted, and unsigned arithmetic on it
wraps round at that width: here it is done in 64 bits, and masked.
"""

from __future__ import annotations

from typing import Final

from c89.contracts import typed
from c89.contracts.floats import FORMATS
from c89.contracts.type_rules import compatible, wrap_integer
from c89.contracts.types import (
    DOUBLE,
    INT,
    LONG,
    LONG_LONG,
    UNSIGNED_INT,
    UNSIGNED_LONG,
    UNSIGNED_LONG_LONG,
    FloatType,
    IntegerType,
    Type,
)
from c89.core.kit.float_arithmetic import from_integer
from c89.plugins.typecheck_std.job import Job

_INT_WIDTH: Final = 32
_LONG_WIDTH: Final = 64


def convert(value: typed.Expression, type: Type) -> typed.Expression:
    """An implicit conversion to an unqualified type, which the caller has found to be allowed."""
    source = value.type
    if source is type:
        return value
    if isinstance(type, IntegerType):
        if isinstance(value, typed.IntegerConstant):
            return typed.IntegerConstant(type, value.position, wrap_integer(value.value, type))
        if isinstance(source, IntegerType) and source.name == type.name:
            is_same = source.enum == type.enum
            return value if is_same else typed.Convert(type, value.position, value, False)
    elif isinstance(type, FloatType) and isinstance(value, typed.IntegerConstant):
        bits = from_integer(FORMATS[type.size], value.value)
        return typed.FloatConstant(type, value.position, bits)
    elif compatible(source, type):
        return value
    return typed.Convert(type, value.position, value, False)


def promote(job: Job, value: typed.Expression) -> typed.Expression:
    """The integral promotions (6.2.1.1). Other values are left alone."""
    if value.type is INT:
        return value
    return convert(value, promoted_type(job, value))


def promote_argument(job: Job, value: typed.Expression) -> typed.Expression:
    """The default argument promotions (6.3.2.2)."""
    type = value.type
    if isinstance(type, FloatType) and type.size < DOUBLE.size:
        return convert(value, DOUBLE)
    return promote(job, value)


def promoted_type(job: Job, value: typed.Expression) -> Type:
    type = value.type
    if type is INT or not isinstance(type, IntegerType):
        return type
    width = _width(job, value, type)
    if width < _INT_WIDTH:
        return INT
    if width == _INT_WIDTH:
        return INT if type.is_signed else UNSIGNED_INT
    return _long_type(type.is_signed, _is_long_long(type))


def common_type(job: Job, left: typed.Expression, right: typed.Expression) -> Type:
    """The type that the usual arithmetic conversions (6.2.1.5) give two arithmetic values."""
    one = promoted_type(job, left)
    other = promoted_type(job, right)
    if one is other:
        return one
    if isinstance(one, FloatType):
        return other if isinstance(other, FloatType) and other.size > one.size else one
    if not isinstance(one, IntegerType) or not isinstance(other, IntegerType):
        return other
    excess = promoted_width(job, left) - promoted_width(job, right)
    if excess:
        return one if excess > 0 else other
    if one.size == INT.size:
        return other if one.is_signed else one
    is_signed = one.is_signed and other.is_signed
    return _long_type(is_signed, _is_long_long(one) or _is_long_long(other))


def promoted_width(job: Job, value: typed.Expression) -> int:
    """The number of bits in which arithmetic on an integer is done."""
    type = value.type
    if not isinstance(type, IntegerType) or type.size <= INT.size:
        return _INT_WIDTH
    return max(_width(job, value, type), _INT_WIDTH)


def common_width(job: Job, left: typed.Expression, right: typed.Expression) -> int:
    return max(promoted_width(job, left), promoted_width(job, right))


def is_odd(width: int) -> bool:
    return _INT_WIDTH < width < _LONG_WIDTH


def at_width(job: Job, value: typed.Expression, width: int) -> typed.Expression:
    """A promoted value, as one that has only `width` bits."""
    type = value.type
    if not is_odd(width) or not isinstance(type, IntegerType):
        return value
    if not type.is_signed:
        mask = typed.IntegerConstant(type, value.position, (1 << width) - 1)
        value = typed.Arithmetic(type, value.position, "&", value, mask)
    job.odd_widths[value] = width
    return value


def _width(job: Job, value: typed.Expression, type: IntegerType) -> int:
    return typed.bit_field_width(value) or job.odd_widths.get(value, type.size * 8)


def _is_long_long(type: IntegerType) -> bool:
    return type.name.endswith("long long")


def _long_type(is_signed: bool, is_long_long: bool) -> IntegerType:
    if is_long_long:
        return LONG_LONG if is_signed else UNSIGNED_LONG_LONG
    return LONG if is_signed else UNSIGNED_LONG
