"""IEEE 754 arithmetic on the bits of a format, rounded to nearest, as the target would do it.

Each function takes a Format from `floats.FORMATS`. A result is worked out as an exact ratio and
rounded once. A NaN operand is passed on, made quiet; an invalid operation gives the NaN that gcc
gives when it folds one.
"""

from __future__ import annotations

from c89.contracts.floats import Format


def negate(format: Format, bits: int) -> int:
    return bits ^ format.sign_bit


def add(format: Format, left: int, right: int) -> int:
    if format.is_nan(left) or format.is_nan(right):
        return _passed_nan(format, left, right)
    if format.is_infinite(left):
        return format.quiet_nan if right == negate(format, left) else left
    if format.is_infinite(right):
        return right
    if format.is_zero(left) and format.is_zero(right):
        return left & right
    left_top, left_bottom = format.to_ratio(left)
    right_top, right_bottom = format.to_ratio(right)
    top = left_top * right_bottom + right_top * left_bottom
    return format.from_ratio(top, left_bottom * right_bottom)


def subtract(format: Format, left: int, right: int) -> int:
    return add(format, left, right if format.is_nan(right) else negate(format, right))


def multiply(format: Format, left: int, right: int) -> int:
    if format.is_nan(left) or format.is_nan(right):
        return _passed_nan(format, left, right)
    sign = (left ^ right) & format.sign_bit
    if format.is_infinite(left) or format.is_infinite(right):
        is_invalid = format.is_zero(left) or format.is_zero(right)
        return sign | (format.quiet_nan if is_invalid else format.infinity)
    left_top, left_bottom = format.to_ratio(left)
    right_top, right_bottom = format.to_ratio(right)
    return sign | format.from_ratio(abs(left_top * right_top), left_bottom * right_bottom)


def divide(format: Format, left: int, right: int) -> int:
    if format.is_nan(left) or format.is_nan(right):
        return _passed_nan(format, left, right)
    sign = (left ^ right) & format.sign_bit
    if format.is_infinite(left):
        return sign | (format.quiet_nan if format.is_infinite(right) else format.infinity)
    if format.is_infinite(right):
        return sign
    if format.is_zero(right):
        return sign | (format.quiet_nan if format.is_zero(left) else format.infinity)
    left_top, left_bottom = format.to_ratio(left)
    right_top, right_bottom = format.to_ratio(right)
    return sign | format.from_ratio(abs(left_top) * right_bottom, left_bottom * abs(right_top))


def compare(format: Format, left: int, right: int) -> int | None:
    """-1, 0 or 1 as `left` is below, equal to or above `right`; None if either is a NaN."""
    if format.is_nan(left) or format.is_nan(right):
        return None
    difference = _rank(format, left) - _rank(format, right)
    return 0 if difference == 0 else -1 if difference < 0 else 1


def convert(source: Format, destination: Format, bits: int) -> int:
    """The nearest value in another format."""
    sign = destination.sign_bit if source.is_negative(bits) else 0
    if source.is_nan(bits):
        payload = (bits & (source.leading_bit - 1)) << destination.precision >> source.precision
        return sign | destination.quiet_nan | payload
    if source.is_infinite(bits):
        return sign | destination.infinity
    top, bottom = source.to_ratio(bits)
    return sign | destination.from_ratio(top, bottom)


def from_integer(format: Format, value: int) -> int:
    return format.from_ratio(value, 1)


def to_integer(format: Format, bits: int) -> int | None:
    """The value with its fraction dropped, of any size; None for an infinity or a NaN."""
    if format.is_nan(bits) or format.is_infinite(bits):
        return None
    top, bottom = format.to_ratio(bits)
    return -(-top // bottom) if top < 0 else top // bottom


def _passed_nan(format: Format, left: int, right: int) -> int:
    return (left if format.is_nan(left) else right) | format.quiet_nan


def _rank(format: Format, bits: int) -> int:
    """An integer that orders as the value does."""
    return -negate(format, bits) if format.is_negative(bits) else bits
