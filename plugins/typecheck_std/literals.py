"""The types and values of constants and string literals (6.1.3, 6.1.4)."""

from __future__ import annotations

from typing import Final

from c89.contracts import ast, typed
from c89.contracts.floats import FORMATS, Format
from c89.contracts.type_rules import plain_char, wrap_integer
from c89.contracts.types import (
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    LONG_DOUBLE,
    LONG_LONG,
    UNSIGNED_INT,
    UNSIGNED_LONG,
    UNSIGNED_LONG_LONG,
    ArrayType,
    IntegerType,
)
from c89.plugins.typecheck_std.job import Job, quoted

WCHAR: Final = INT

_INT_MAX: Final = 0x7FFFFFFF
# No format holds a number, other than as zero or infinity, whose decimal exponent is past this.
_EXPONENT_LIMIT: Final = 5000
# A number halfway between two long doubles has fewer digits, so later ones only break ties.
_DECISIVE_DIGITS: Final = 12000
# `int` may be set to refuse a longer string of digits.
_DIGITS_AT_ONCE: Final = 600


def integer_constant(job: Job, literal: ast.IntegerLiteral) -> typed.Expression:
    value = literal.value
    position = literal.position
    if value <= _INT_MAX and not literal.is_unsigned and not literal.longs:
        return typed.IntegerConstant(INT, position, value)
    type = _integer_type(literal, value)
    if literal.is_decimal and not literal.is_unsigned and not type.is_signed:
        # C90's list for a decimal constant ends with unsigned long. C99's has no unsigned type.
        is_listed = job.request.dialect.standard == "c89"
        message = "integer constant is so large that it is unsigned"
        job.report("warning" if is_listed else "constraint", "unsigned-decimal", message, position)
    return typed.IntegerConstant(type, position, value)


def _integer_type(literal: ast.IntegerLiteral, value: int) -> IntegerType:
    """The first type on the constant's list (6.1.3.2) that holds `value`."""
    if not literal.longs:
        if value <= _INT_MAX and not literal.is_unsigned:
            return INT
        if not value >> 32 and (literal.is_unsigned or not literal.is_decimal):
            return UNSIGNED_INT
    if literal.is_unsigned or value >> 63:
        return UNSIGNED_LONG_LONG if literal.longs > 1 else UNSIGNED_LONG
    return LONG_LONG if literal.longs > 1 else LONG


def character_constant(job: Job, literal: ast.CharacterLiteral) -> typed.Expression:
    """As in gcc, several characters make a number in base 256, of which the low end is kept."""
    units = literal.units
    position = literal.position
    if len(units) > (1 if literal.is_wide else INT.size):
        message = "character constant too long for its type"
        job.report("warning", "character-constant-too-long", message, position)
    elif len(units) > 1:
        job.report("warning", "multichar", "multi-character character constant", position)
    value = 0
    for unit in units[-INT.size :]:
        value = unit if literal.is_wide else value << 8 | unit
    is_one_byte = len(units) == 1 and not literal.is_wide
    held_as = plain_char(job.request.dialect) if is_one_byte else INT
    return typed.IntegerConstant(INT, position, wrap_integer(value, held_as))


def string_literal(job: Job, literal: ast.StringLiteral) -> typed.StringLiteral:
    element = WCHAR if literal.is_wide else plain_char(job.request.dialect)
    data = literal.data + bytes(element.size)
    return typed.StringLiteral(
        ArrayType(element, len(data) // element.size), literal.position, data
    )


def floating_constant(job: Job, literal: ast.FloatLiteral) -> typed.Expression:
    type = DOUBLE if not literal.suffix else FLOAT if literal.suffix == "f" else LONG_DOUBLE
    format = FORMATS[type.size]
    position = literal.position
    spelling = literal.digits.lower()
    is_hexadecimal = spelling.startswith("0x")
    significand, _, exponent = spelling.removeprefix("0x").partition("p" if is_hexadecimal else "e")
    whole, _, fraction = significand.partition(".")
    digits = (whole + fraction).lstrip("0")
    if not digits:
        return typed.FloatConstant(type, position, 0)
    if is_hexadecimal:
        bits = _round_binary(format, int(digits, 16), _exponent(exponent) - 4 * len(fraction))
    else:
        bits = _round_decimal(format, digits, _exponent(exponent) - len(fraction))
    if format.is_infinite(bits):
        message = f"floating constant exceeds range of {quoted(type)}"
        job.report("warning", "overflow", message, position)
    elif bits == 0:
        job.report("warning", "overflow", "floating constant truncated to zero", position)
    return typed.FloatConstant(type, position, bits)


def _exponent(spelling: str) -> int:
    """Its first twenty digits are enough to put any constant out of range."""
    magnitude = int(spelling.lstrip("+-0")[:20] or "0")
    return -magnitude if spelling.startswith("-") else magnitude


def _round_binary(format: Format, number: int, exponent: int) -> int:
    """The nearest value to `number` times two to the `exponent`."""
    magnitude = number.bit_length() + exponent
    if abs(magnitude) > format.bias + 2 * format.precision:
        return format.infinity if magnitude > 0 else 0
    return format.from_ratio(number << max(exponent, 0), 1 << max(-exponent, 0))


def _round_decimal(format: Format, digits: str, exponent: int) -> int:
    """The nearest value to `digits`, which has no leading zero, times ten to the `exponent`."""
    magnitude = len(digits) + exponent
    if abs(magnitude) > _EXPONENT_LIMIT:
        return format.infinity if magnitude > 0 else 0
    digits = digits.rstrip("0")
    if len(digits) > _DECISIVE_DIGITS:
        digits = digits[:_DECISIVE_DIGITS] + "1"
    number = 0
    for start in range(0, len(digits), _DIGITS_AT_ONCE):
        piece = digits[start : start + _DIGITS_AT_ONCE]
        number = number * 10 ** len(piece) + int(piece)
    exponent = magnitude - len(digits)
    power: int = 10 ** abs(exponent)
    if exponent < 0:
        return format.from_ratio(number, power)
    return format.from_ratio(number * power, 1)
