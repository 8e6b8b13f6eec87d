"""Operations on constants that are known already: numbers, and addresses that the linker fixes."""

from __future__ import annotations

from c89.contracts.consteval import Constant, FloatValue, IntegerValue, StringAddress, SymbolAddress
from c89.contracts.floats import FORMATS, Format
from c89.contracts.type_rules import wrap_integer
from c89.contracts.types import LONG, UNSIGNED_LONG, FloatType, IntegerType, Type
from c89.core.kit import float_arithmetic


class NotConstant(Exception):
    """The expression has no value before run time, because of `obstacle`."""

    def __init__(self, obstacle: str) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle


def format_of(type: Type) -> Format:
    assert isinstance(type, FloatType)
    return FORMATS[type.size]


def integer_type_of(type: Type) -> IntegerType:
    """The type itself, or for a pointer the integer type that holds it."""
    return type if isinstance(type, IntegerType) else UNSIGNED_LONG


def number_in(constant: Constant) -> int:
    if not isinstance(constant, IntegerValue):
        raise NotConstant("it computes with an address, which is not known until load time")
    return constant.value


def is_true(constant: Constant, type: Type) -> bool:
    if isinstance(constant, IntegerValue):
        return constant.value != 0
    return not (isinstance(constant, FloatValue) and format_of(type).is_zero(constant.bits))


def displace(address: Constant, distance: int) -> Constant:
    if isinstance(address, SymbolAddress):
        return SymbolAddress(address.symbol, wrap_integer(address.offset + distance, LONG))
    if isinstance(address, StringAddress):
        return StringAddress(address.data, wrap_integer(address.offset + distance, LONG))
    return IntegerValue(wrap_integer(number_in(address) + distance, UNSIGNED_LONG))


def difference(left: Constant, right: Constant) -> int:
    """`left - right`, for two integers or two addresses within one object."""
    if isinstance(left, SymbolAddress) and isinstance(right, SymbolAddress):
        if left.symbol == right.symbol:
            return left.offset - right.offset
    elif isinstance(left, StringAddress) and isinstance(right, StringAddress):  # noqa: SIM102
        if left.data == right.data:
            return left.offset - right.offset
    return number_in(left) - number_in(right)


def holds(operator: str, left: Constant, right: Constant, type: Type) -> bool:
    """A comparison of two operands of `type`."""
    if isinstance(left, FloatValue) and isinstance(right, FloatValue):
        order = float_arithmetic.compare(format_of(type), left.bits, right.bits)
        if order is None:
            return operator == "!="
    elif operator in ("==", "!=") and is_true(left, type) != is_true(right, type):
        return operator == "!="
    else:
        order = difference(left, right)
    if order == 0:
        return operator in ("==", "<=", ">=")
    return operator == "!=" or operator[0] == ("<" if order < 0 else ">")


def quotient(dividend: int, divisor: int) -> int:
    """Rounded toward zero, as the target does it."""
    magnitude = abs(dividend) // abs(divisor)
    return magnitude if (dividend < 0) == (divisor < 0) else -magnitude


def combine_floats(operator: str, format: Format, left: int, right: int) -> int:
    if operator == "+":
        return float_arithmetic.add(format, left, right)
    if operator == "-":
        return float_arithmetic.subtract(format, left, right)
    if operator == "*":
        return float_arithmetic.multiply(format, left, right)
    return float_arithmetic.divide(format, left, right)


def combine_addresses(operator: str, left: Constant, right: Constant, type: Type) -> Constant:
    """Integer arithmetic in which an operand is an address that was cast to a long."""
    if operator == "+":
        if isinstance(left, IntegerValue):
            return displace(right, left.value)
        return displace(left, number_in(right))
    if operator != "-":
        raise NotConstant(f"it applies '{operator}' to an address")
    if isinstance(right, IntegerValue):
        return displace(left, -right.value)
    return IntegerValue(wrap_integer(difference(left, right), integer_type_of(type)))


def character_at(address: Constant, type: Type) -> Constant:
    """The one kind of object whose value gcc reads early: an element of a string literal."""
    if isinstance(address, StringAddress) and isinstance(type, IntegerType):
        start = address.offset
        if 0 <= start <= len(address.data) - type.size:
            unit = int.from_bytes(address.data[start : start + type.size], "little")
            return IntegerValue(wrap_integer(unit, type))
    raise NotConstant("it reads the value of an object")
