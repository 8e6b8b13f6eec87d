"""Constant folding: the exact result of an IR operation on constants.

Nothing is folded that could trap, or whose result the IR leaves open (a NaN, a floating value that
does not fit its integer). So folded and unfolded code give the same results.
"""

from __future__ import annotations

from math import isqrt
from typing import Final

from c89.contracts.floats import FORMATS, Format
from c89.contracts.ir import Constant, Terminator
from c89.contracts.ir_ops import VALUE_SIZES, MemoryType, Op, ValueType
from c89.core.kit import float_arithmetic
from c89.core.kit.ir_editing import wrap

# The orders of left against right (-1, 0, 1) for which each comparison holds.
_HOLDS_FOR: Final[dict[str, list[int]]] = {
    "eq": [0],
    "ne": [-1, 1],
    "lt": [-1],
    "le": [-1, 0],
    "gt": [1],
    "ge": [0, 1],
}

# fmt: off
NEGATED: Final[dict[Op, Op]] = {
    "eq": "ne", "slt": "sge", "sle": "sgt", "ult": "uge", "ule": "ugt", "feq": "fne",
    "ne": "eq", "sge": "slt", "sgt": "sle", "uge": "ult", "ugt": "ule", "fne": "feq",
}
"""The comparison that holds just when this one does not. NaNs leave `flt` and its kin none."""

SWAPPED: Final[dict[Op, Op]] = {
    "eq": "eq", "slt": "sgt", "sle": "sge", "ult": "ugt", "ule": "uge",
    "ne": "ne", "sgt": "slt", "sge": "sle", "ugt": "ult", "uge": "ule",
}
"""Each integer comparison, and the one that says the same with its operands exchanged."""
# fmt: on

FLOAT_COMPARISONS: Final = frozenset(["feq", "fne", "flt", "fle", "fgt", "fge"])

EXTENSIONS: Final[dict[MemoryType, Op]] = {
    "s8": "sext8",
    "u8": "zext8",
    "s16": "sext16",
    "u16": "zext16",
}
"""The operation that extends an i32 as a load of each narrow type would."""

# More than any format keeps, so that a square root is rounded only once.
_ROOT_BITS: Final = 80
# A relocation has 32 bits for the addend and the distance to the symbol together.
_LARGEST_ADDEND: Final = 1 << 24


def width_of(type: ValueType) -> int:
    """The bits in an i32, i64 or ptr."""
    return 32 if type == "i32" else 64


def unsigned(number: int, type: ValueType) -> int:
    """An integer constant, read without its sign."""
    return number if number >= 0 else number + (1 << width_of(type))


def chosen_target(terminator: Terminator, number: int) -> int:
    """Where a branch or a switch goes when its argument is `number`."""
    cases = terminator.cases
    if terminator.op == "branch":
        return terminator.targets[0 if number else 1]
    if cases is not None and number in cases:
        return terminator.targets[cases.index(number)]
    return terminator.targets[-1]


def fold(op: Op, type: ValueType, source: ValueType, operands: list[Constant]) -> Constant | None:
    """The result, of `type`, if it is a constant. `source` is the type of the first operand."""
    left = operands[0]
    right = operands[-1]
    if op == "copy":
        return left
    if op == "select":
        return operands[1 if left.number else 2] if left.kind == "integer" else None
    if left.kind == "integer" and right.kind == "integer":
        if type == "f32" or type == "f64" or type == "f80":
            return _integer_to_float(op, type, source, left.number)
        number = _fold_integers(op, source, left.number, right.number)
        return None if number is None else Constant("integer", wrap(number, type))
    if left.kind == "float" and right.kind == "float":
        return _fold_floats(op, type, _format(source), left.number, right.number)
    return _fold_addresses(op, left, right)


def _fold_integers(op: Op, type: ValueType, left: int, right: int) -> int | None:
    if op == "sext" or op == "trunc" or op == "bitcast":
        return left
    if op == "add" or op == "offset":
        return left + right
    if op == "sub":
        return left - right
    if op == "mul":
        return left * right
    if op in SWAPPED:
        if op.startswith("u"):
            left, right = unsigned(left, type), unsigned(right, type)
        return _holds(op, 0 if left == right else -1 if left < right else 1)
    if op == "and":
        return left & right
    if op == "or":
        return left | right
    if op == "xor":
        return left ^ right
    if op == "shl":
        return left << right % width_of(type)
    if op == "lshr":
        return unsigned(left, type) >> right % width_of(type)
    if op == "ashr":
        return left >> right % width_of(type)
    if op == "smulh":
        return left * right >> 64
    if op == "umulh":
        return unsigned(left, type) * unsigned(right, type) >> 64
    if op == "sdiv" or op == "srem" or op == "udiv" or op == "urem":
        return _divide(op, type, left, right)
    return _fold_unary(op, type, left)


def _divide(op: Op, type: ValueType, left: int, right: int) -> int | None:
    if right == 0:
        return None
    if op == "udiv" or op == "urem":
        left, right = unsigned(left, type), unsigned(right, type)
    elif right == -1 and wrap(-left, type) != -left:
        return None
    quotient = abs(left) // abs(right)
    if (left < 0) != (right < 0):
        quotient = -quotient
    return quotient if op == "sdiv" or op == "udiv" else left - quotient * right


def _fold_unary(op: Op, type: ValueType, number: int) -> int | None:
    if op == "neg":
        return -number
    if op == "not":
        return ~number
    if op == "zext":
        return unsigned(number, type)
    if op == "zext8":
        return number & 0xFF
    if op == "zext16":
        return number & 0xFFFF
    if op == "sext8":
        return ((number & 0xFF) ^ 0x80) - 0x80
    if op == "sext16":
        return ((number & 0xFFFF) ^ 0x8000) - 0x8000
    return None


def _holds(comparison: Op, order: int) -> int:
    return 1 if order in _HOLDS_FOR[comparison[-2:]] else 0


def _format(type: ValueType) -> Format:
    return FORMATS[VALUE_SIZES[type]]


def _integer_to_float(op: Op, type: ValueType, source: ValueType, number: int) -> Constant | None:
    if op == "bitcast":
        return Constant("float", unsigned(number, source))
    if op == "uitof":
        number = unsigned(number, source)
    elif op != "sitof":
        return None
    return Constant("float", float_arithmetic.from_integer(_format(type), number))


def _fold_floats(op: Op, type: ValueType, format: Format, left: int, right: int) -> Constant | None:
    if op in FLOAT_COMPARISONS:
        order = float_arithmetic.compare(format, left, right)
        return Constant("integer", int(op == "fne") if order is None else _holds(op, order))
    if op == "bitcast":
        return Constant("integer", wrap(left, type))
    if op == "fneg":
        return Constant("float", float_arithmetic.negate(format, left))
    if op == "fabs":
        return Constant("float", left & ~format.sign_bit)
    if op == "ftosi" or op == "ftoui":
        whole = float_arithmetic.to_integer(format, left)
        if whole is None:
            return None
        number = wrap(whole, type)
        fits = whole == (number if op == "ftosi" else unsigned(number, type))
        return Constant("integer", number) if fits else None
    if op == "fconvert":
        bits = float_arithmetic.convert(format, _format(type), left)
    elif op == "fsqrt":
        root = _square_root(format, left)
        return None if root is None else Constant("float", root)
    elif op == "fadd":
        bits = float_arithmetic.add(format, left, right)
    elif op == "fsub":
        bits = float_arithmetic.subtract(format, left, right)
    elif op == "fmul":
        bits = float_arithmetic.multiply(format, left, right)
    elif op == "fdiv":
        bits = float_arithmetic.divide(format, left, right)
    else:
        return None
    return None if _format(type).is_nan(bits) else Constant("float", bits)


def _square_root(format: Format, bits: int) -> int | None:
    if format.is_negative(bits) or format.is_nan(bits) or format.is_infinite(bits):
        return None
    numerator, denominator = format.to_ratio(bits)
    scaled = numerator * denominator << 2 * _ROOT_BITS
    root = isqrt(scaled)
    # One more bit stands for whatever was cut off, so that rounding sees no false tie.
    return format.from_ratio(2 * root + (root * root != scaled), denominator << _ROOT_BITS + 1)


def _fold_addresses(op: Op, left: Constant, right: Constant) -> Constant | None:
    if op == "offset" and left.kind == "global" and right.kind == "integer":
        addend = left.number + right.number
        return Constant("global", addend, left.symbol) if abs(addend) < _LARGEST_ADDEND else None
    if (op != "eq" and op != "ne") or (left.kind != "global" and left.kind != "stack"):
        return None
    if right.kind == "integer" and right.number == 0:
        return Constant("integer", _holds(op, 1))
    if left.kind == "global" and right.kind == "global" and left.symbol == right.symbol:
        return Constant("integer", _holds(op, 0 if left.number == right.number else 1))
    return None
