"""Random arithmetic constant expressions, each with its type and exact value.

The values come from a model of C90 6.2 and 6.3 on fractions, which shares nothing with the
compiler. An operation whose behaviour would be undefined is drawn again.
"""

import math
import operator
from dataclasses import dataclass
from fractions import Fraction


class Undefined(Exception):
    pass


@dataclass(frozen=True)
class Integer:
    name: str
    rank: int
    width: int
    is_signed: bool

    def convert(self, value, wraps=True):
        lowest = -(1 << self.width - 1) if self.is_signed else 0
        whole = math.trunc(value)
        wrapped = (whole - lowest) % (1 << self.width) + lowest
        if wrapped != whole and not wraps:
            raise Undefined
        return wrapped

    def result(self, value):
        return self.convert(value, wraps=not self.is_signed)


@dataclass(frozen=True)
class Floating:
    name: str
    rank: int
    width: int
    suffix: str
    precision: int
    exponent_limit: int

    def result(self, value):
        """Round to the nearest value, and a tie to the even one."""
        value = Fraction(value)
        exponent = value.numerator.bit_length() - value.denominator.bit_length()
        exponent += abs(value) >= Fraction(2) ** exponent
        unit = Fraction(2) ** (max(exponent, 3 - self.exponent_limit) - self.precision)
        rounded = round(value / unit) * unit
        if abs(rounded) >= 1 << self.exponent_limit:
            raise Undefined
        return rounded


INTEGERS = [Integer("char", 0, 8, True)] + [
    Integer(f"{sign} {name}", rank, width, sign == "signed")
    for rank, (name, width) in enumerate(
        [("char", 8), ("short", 16), ("int", 32), ("long", 64), ("long long", 64)]
    )
    for sign in ("signed", "unsigned")
]
FLOATINGS = [
    Floating("float", 5, 32, "F", 24, 128),
    Floating("double", 6, 64, "", 53, 1024),
    Floating("long double", 7, 128, "L", 64, 16384),
]
TYPES = INTEGERS + FLOATINGS * 2
INT = Integer("signed int", 2, 32, True)

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": Fraction}
_BITWISE = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_BINARY = [*_ARITHMETIC, "%", "<<", ">>", *_BITWISE] * 4 + [*_COMPARISONS, "&&", "||"]


@dataclass(frozen=True)
class Expression:
    """`template` has a `{}` for each of `leaves`: a type's name and a constant."""

    template: str
    leaves: tuple
    type: Integer | Floating
    value: int | Fraction

    def as_type(self, type):
        if isinstance(type, Floating):
            return type.result(self.value)
        return type.convert(self.value, wraps=isinstance(self.type, Integer))


def random_expression(chance, depth):
    while True:
        try:
            if depth == 0 or chance.random() < 0.1:
                return _constant(chance, chance.choice(TYPES))
            build = chance.choices([_binary, _unary, _cast, _conditional], [12, 3, 4, 1])[0]
            return build(chance, lambda: random_expression(chance, depth - 1))
        except Undefined:
            continue


def _constant(chance, type):
    if isinstance(type, Floating):
        span = chance.choice([0, 1, 5, 20, 20, type.exponent_limit // 3])
        digits = chance.randrange(10 ** chance.choice([1, 2, 9, 25]))
        text = f"{digits // 10}.{digits % 10}e{chance.randint(-span, span // 2)}"
        value = type.result(Fraction(text))
        return Expression("{}", ((type.name, text + type.suffix),), type, value)
    edge = (1 << chance.choice([0, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64])) + chance.randint(-2, 1)
    number = chance.choice([edge, -edge, chance.randint(-9, 64), chance.getrandbits(64)])
    value = type.convert(number)
    text = f"{value:#x}UL" if value >= 0 else f"(-{-value - 1}L - 1)"
    return Expression("{}", ((type.name, f"({type.name}){text}"),), type, value)


def _promoted(type):
    return INT if type.rank < INT.rank else type


def _common(one, other):
    """The usual arithmetic conversions (6.2.1.5)."""
    low, high = sorted([_promoted(one), _promoted(other)], key=lambda type: type.rank)
    if isinstance(high, Integer) and low.width == high.width and not low.is_signed:
        return Integer(f"unsigned {high.name.partition(' ')[2]}", high.rank, high.width, False)
    return high


def _require_integers(*operands):
    if any(isinstance(operand.type, Floating) for operand in operands):
        raise Undefined


def _cast(chance, draw):
    operand, type = draw(), chance.choice(TYPES)
    template = f"(({type.name}){operand.template})"
    return Expression(template, operand.leaves, type, operand.as_type(type))


def _unary(chance, draw):
    operand, symbol = draw(), chance.choice("---~~+!")
    type = _promoted(operand.type)
    if symbol == "!":
        type, value = INT, int(not operand.value)
    elif symbol == "~":
        _require_integers(operand)
        value = type.convert(~operand.value)
    else:
        value = type.result(-operand.value if symbol == "-" else operand.value)
    return Expression(f"({symbol}{operand.template})", operand.leaves, type, value)


def _conditional(chance, draw):
    test, first, second = draw(), draw(), draw()
    type = _common(first.type, second.type)
    return Expression(
        f"({test.template} ? {first.template} : {second.template})",
        test.leaves + first.leaves + second.leaves,
        type,
        (first if test.value else second).as_type(type),
    )


def _binary(chance, draw):
    left, right = draw(), draw()
    for symbol in chance.sample(_BINARY, len(_BINARY)):
        try:
            type, value = _apply(symbol, left, right)
        except (Undefined, ZeroDivisionError):
            continue
        template = f"({left.template} {symbol} {right.template})"
        return Expression(template, left.leaves + right.leaves, type, value)
    raise Undefined


def _apply(symbol, left, right):
    if symbol in ("&&", "||"):
        return INT, int((all if symbol == "&&" else any)([left.value, right.value]))
    if symbol in ("<<", ">>"):
        _require_integers(left, right)
        type = _promoted(left.type)
        if not 0 <= right.value < type.width or (symbol == "<<" and left.value < 0):
            raise Undefined
        shift = operator.lshift if symbol == "<<" else operator.rshift
        return type, type.result(shift(left.value, right.value))
    type = _common(left.type, right.type)
    one, other = left.as_type(type), right.as_type(type)
    if symbol in _COMPARISONS:
        return INT, int(_COMPARISONS[symbol](one, other))
    if symbol in _ARITHMETIC:
        return type, type.result(_ARITHMETIC[symbol](one, other))
    _require_integers(left, right)
    if symbol == "%":
        return type, one - other * type.result(Fraction(one, other))
    return type, _BITWISE[symbol](one, other)
