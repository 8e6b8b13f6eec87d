"""Integer expressions that are defined for all values of their variables.

Each carries its type and bounds on its value. Where the bounds allow an overflow, a bad divisor or
a bad shift count, an operand is cast or masked first. Only the parentheses that are needed appear.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple


class IntegerType(NamedTuple):
    name: str
    bits: int
    is_signed: bool

    @property
    def low(self) -> int:
        return -(1 << self.bits - 1) if self.is_signed else 0

    @property
    def high(self) -> int:
        return (1 << self.bits - self.is_signed) - 1


INT = IntegerType("int", 32, True)
UNSIGNED = IntegerType("unsigned", 32, False)
LONG = IntegerType("long", 64, True)
UNSIGNED_LONG = IntegerType("unsigned long", 64, False)
INTEGER_TYPES = (
    IntegerType("signed char", 8, True),
    IntegerType("unsigned char", 8, False),
    IntegerType("short", 16, True),
    IntegerType("unsigned short", 16, False),
    INT,
    UNSIGNED,
    LONG,
    UNSIGNED_LONG,
)

_LEVELS = "||, &&, |, ^, &, == !=, < > <= >=, << >>, + -, * / %".split(", ")
_PRECEDENCE = {op: level for level, ops in enumerate(_LEVELS, 1) for op in ops.split()}
_CONDITIONAL, _UNARY = 0, len(_LEVELS) + 1
_ARITHMETIC = "+ + + - - * * / % & | ^ ^ << >>".split()
_TESTS = "== != < > <= >= && ||".split()


class Expression(NamedTuple):
    """`type` is the type after promotion."""

    text: str
    type: IntegerType
    low: int
    high: int
    precedence: int = _UNARY

    def at(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"


def variable(text: str, type: IntegerType) -> Expression:
    return Expression(text, INT if type.bits < INT.bits else type, type.low, type.high)


def small(number: int) -> Expression:
    return Expression(str(number), INT, number, number)


def cast(type: IntegerType, operand: Expression) -> Expression:
    low, high = _bounds_as(type, operand)
    return variable(f"({type.name}){operand.at(_UNARY)}", type)._replace(low=low, high=high)


def masked(operand: Expression, mask: int) -> Expression:
    if operand.low >= 0 and operand.high <= mask:
        return operand
    return binary("&", operand, small(mask))


def binary(op: str, left: Expression, right: Expression) -> Expression:
    """`left op right`, with the operands changed if need be."""
    if op in _TESTS:
        return _join(op, left, right, INT, 0, 1)
    if op in ("<<", ">>"):
        return _shift(op, left, masked(right, left.type.bits - 1))
    if op in ("/", "%") and right.low <= 0 and right.high >= -1:
        right = binary("+", masked(right, 63), small(1))
    type = _common(left.type, right.type)
    low, high = _bounds(op, _bounds_as(type, left), _bounds_as(type, right), type)
    if type.low <= low and high <= type.high:
        return _join(op, left, right, type, low, high)
    if type.is_signed:
        return binary(op, cast(_unsigned(type), left), right)
    return _join(op, left, right, type, type.low, type.high)


def _bounds(
    op: str, left: tuple[int, int], right: tuple[int, int], type: IntegerType
) -> tuple[int, int]:
    if op == "+":
        return left[0] + right[0], left[1] + right[1]
    if op == "-":
        return left[0] - right[1], left[1] - right[0]
    if op == "*":
        corners = [one * other for one in left for other in right]
        return min(corners), max(corners)
    if op == "/":
        largest = max(-left[0], left[1])
        is_natural = left[0] >= 0 and right[0] >= 0
        return 0 if is_natural else -largest, min(largest, type.high)
    if op == "%":
        largest = max(-right[0], right[1]) - 1
        return 0 if left[0] >= 0 else -largest, largest
    natural = [high for low, high in (left, right) if low >= 0]
    if op == "&" and natural:
        return 0, min(natural)
    return (0, (1 << max(natural).bit_length()) - 1) if len(natural) == 2 else (type.low, type.high)


def _shift(op: str, left: Expression, count: Expression) -> Expression:
    type = left.type
    if op == ">>":
        low, high = min(left.low, 0) >> count.low, max(left.high, 0) >> count.low
        return _join(op, left, count, type, low, high)
    if left.low >= 0 and left.high << count.high <= type.high:
        return _join(op, left, count, type, 0, left.high << count.high)
    if type.is_signed:
        left = cast(_unsigned(type), left)
    return _join(op, left, count, left.type, 0, left.type.high)


def _join(
    op: str, left: Expression, right: Expression, type: IntegerType, low: int, high: int
) -> Expression:
    level = _PRECEDENCE[op]
    return Expression(f"{left.at(level)} {op} {right.at(level + 1)}", type, low, high, level)


def _unary(op: str, operand: Expression) -> Expression:
    if op == "-" and operand.low == operand.type.low and operand.type.is_signed:
        operand = cast(_unsigned(operand.type), operand)
    inner = operand.at(_UNARY)
    text = f"{op} {inner}" if inner[0] == op else op + inner
    if op == "!":
        return Expression(text, INT, 0, 1)
    if not operand.type.is_signed:
        return variable(text, operand.type)
    step = int(op == "~")
    return Expression(text, operand.type, -operand.high - step, -operand.low - step)


def _conditional(test: Expression, one: Expression, other: Expression) -> Expression:
    type = _common(one.type, other.type)
    ends = _bounds_as(type, one) + _bounds_as(type, other)
    text = f"{test.at(_CONDITIONAL + 1)} ? {one.text} : {other.text}"
    return Expression(text, type, min(ends), max(ends), _CONDITIONAL)


def _common(one: IntegerType, other: IntegerType) -> IntegerType:
    return max(one, other, key=lambda type: (type.bits, not type.is_signed))


def _unsigned(type: IntegerType) -> IntegerType:
    return UNSIGNED if type == INT else UNSIGNED_LONG


def _bounds_as(type: IntegerType, operand: Expression) -> tuple[int, int]:
    fits = type.low <= operand.low and operand.high <= type.high
    return (operand.low, operand.high) if fits else (type.low, type.high)


def literal(chance: Random) -> Expression:
    """A constant in any base, often next to a power of two, with the type that 6.1.3.2 gives."""
    if chance.random() < 0.5:
        return small(chance.randrange(chance.choice([4, 10, 300])))
    bits = chance.choice([3, 7, 8, 15, 16, 31, 32, 63, 64])
    number = chance.choice([(1 << bits) - 1, 1 << bits - 1, chance.getrandbits(bits)])
    form = chance.choice(["{}", "{}", "0x{:x}", "0X{:X}", "0{:o}"])
    suffix = chance.choice(["", "", "", "u", "U", "L", "ul", "LU"])
    if number > LONG.high:
        suffix = "UL"
    types = [INT, UNSIGNED, LONG, UNSIGNED_LONG]
    if "l" in suffix.lower():
        types = types[2:]
    if "u" in suffix.lower():
        types = [type for type in types if not type.is_signed]
    elif form == "{}":
        types = [type for type in types if type != UNSIGNED]
    type = next(type for type in types if number <= type.high)
    return Expression(form.format(number) + suffix, type, number, number)


def expression(chance: Random, leaves: Sequence[Expression], depth: int = 2) -> Expression:
    """It has no side effects, and is a constant expression if all the `leaves` are."""
    kind = chance.random()
    if depth <= 0:
        return chance.choice(leaves) if leaves and kind < 0.75 else literal(chance)

    def operand() -> Expression:
        return expression(chance, leaves, depth - chance.randint(1, 2))

    if kind < 0.62:
        return binary(chance.choice(_ARITHMETIC), operand(), operand())
    if kind < 0.72:
        return binary(chance.choice(_TESTS), operand(), operand())
    if kind < 0.84:
        return cast(chance.choice(INTEGER_TYPES), operand())
    if kind < 0.93:
        return _unary(chance.choice("--~~!"), operand())
    return _conditional(operand(), operand(), operand())


def condition(chance: Random, leaves: Sequence[Expression]) -> Expression:
    """A test that tends to go either way."""
    left = expression(chance, leaves, chance.randrange(2))
    kind = chance.random()
    if kind < 0.4:
        return binary("&", left, small(1 << chance.randrange(4)))
    if kind < 0.8:
        return binary(chance.choice(_TESTS[:-2]), left, expression(chance, leaves, 0))
    return binary(chance.choice(_TESTS[-2:]), condition(chance, leaves), condition(chance, leaves))


def assignment(chance: Random, place: Expression, leaves: Sequence[Expression]) -> str:
    """A statement that changes `place`, with a compound operator where that is defined."""
    value = expression(chance, leaves)
    op = chance.choice(_ARITHMETIC + ["="] * 6)
    if op == "=":
        return f"{place.text} = {value.text};"
    if op in ("+", "-") and chance.random() < 0.3:
        value = small(1)
    result = binary(op, place, value)
    if result.text != _join(op, place, value, INT, 0, 0).text:
        return f"{place.text} = {result.text};"
    if value.text == "1" and op in ("+", "-"):
        return chance.choice([f"{op * 2}{place.text};", f"{place.text}{op * 2};"])
    return f"{place.text} {op}= {value.text};"
