"""C's operators on values. Where the operands are constants, so is the result."""

from __future__ import annotations

from typing import Final

from c89.contracts.floats import FORMATS, Format
from c89.contracts.ir import Constant
from c89.contracts.ir_ops import VALUE_SIZES, Op, ValueType
from c89.contracts.types import FloatType, IntegerType, Type
from c89.core.kit import float_arithmetic
from c89.core.kit.folding import fold
from c89.plugins.irgen_std.builder import Builder
from c89.plugins.irgen_std.scalars import value_type


def _ops(operators: str, ops: list[Op]) -> dict[str, Op]:
    return dict(zip(operators.split(), ops))


_ARITHMETIC: Final = "+ - * / % << >> & | ^"
_SIGNED: Final = _ops(
    _ARITHMETIC, ["add", "sub", "mul", "sdiv", "srem", "shl", "ashr", "and", "or", "xor"]
)
_UNSIGNED: Final = _ops(
    _ARITHMETIC, ["add", "sub", "mul", "udiv", "urem", "shl", "lshr", "and", "or", "xor"]
)
_FLOATING: Final = _ops("+ - * /", ["fadd", "fsub", "fmul", "fdiv"])

_COMPARISONS: Final = "== != < <= > >="
_SIGNED_COMPARISONS: Final = _ops(_COMPARISONS, ["eq", "ne", "slt", "sle", "sgt", "sge"])
_UNSIGNED_COMPARISONS: Final = _ops(_COMPARISONS, ["eq", "ne", "ult", "ule", "ugt", "uge"])
_FLOATING_COMPARISONS: Final = _ops(_COMPARISONS, ["feq", "fne", "flt", "fle", "fgt", "fge"])

_RIGHT_IDENTITIES: Final[dict[Op, int]] = {
    "add": 0,
    "sub": 0,
    "mul": 1,
    "sdiv": 1,
    "udiv": 1,
    "shl": 0,
    "lshr": 0,
    "ashr": 0,
    "and": -1,
    "or": 0,
    "xor": 0,
}

# The small code model leaves this much room round a symbol (System V ABI 3.5.1).
_LARGEST_ADDEND: Final = 1 << 24


def arithmetic(
    builder: Builder, operator: str, type: Type, left: int, right: int, may_promise: bool = True
) -> int:
    """`left operator right` in a promoted type. Signed overflow is promised away if it may be."""
    if isinstance(type, IntegerType):
        op = (_SIGNED if type.is_signed else _UNSIGNED)[operator]
        no_wrap = may_promise and type.is_signed and operator in ("+", "-", "*")
        return integer_op(builder, op, value_type(type), left, right, no_wrap)
    held_as = value_type(type)
    left_bits = builder.number_of(left)
    right_bits = builder.number_of(right)
    if left_bits is None or right_bits is None:
        return builder.compute(_FLOATING[operator], held_as, [left, right])
    bits = _fold_floats(operator, FORMATS[VALUE_SIZES[held_as]], left_bits, right_bits)
    return builder.constants.get(held_as, "float", bits)


def integer_op(
    builder: Builder, op: Op, type: ValueType, left: int, right: int, no_wrap: bool = False
) -> int:
    right_number = builder.number_of(right)
    if right_number is not None:
        if right_number == _RIGHT_IDENTITIES.get(op):
            return left
        left_number = builder.number_of(left)
        if left_number is not None:
            operands = [Constant("integer", left_number), Constant("integer", right_number)]
            folded = fold(op, type, type, operands)
            if folded is not None:
                return builder.integer(type, folded.number)
    return builder.compute(op, type, [left, right], no_wrap)


def with_number(builder: Builder, op: Op, type: ValueType, left: int, number: int) -> int:
    """An integer operation whose right operand is a known number."""
    return integer_op(builder, op, type, left, builder.integer(type, number))


def _fold_floats(operator: str, format: Format, left: int, right: int) -> int:
    if operator == "+":
        return float_arithmetic.add(format, left, right)
    if operator == "-":
        return float_arithmetic.subtract(format, left, right)
    if operator == "*":
        return float_arithmetic.multiply(format, left, right)
    return float_arithmetic.divide(format, left, right)


def negate(builder: Builder, type: Type, value: int) -> int:
    held_as = value_type(type)
    number = builder.number_of(value)
    if isinstance(type, IntegerType):
        if number is None:
            return builder.compute("neg", held_as, [value], type.is_signed)
        return builder.integer(held_as, -number)
    if number is None:
        return builder.compute("fneg", held_as, [value])
    bits = float_arithmetic.negate(FORMATS[VALUE_SIZES[held_as]], number)
    return builder.constants.get(held_as, "float", bits)


def complement(builder: Builder, type: Type, value: int) -> int:
    number = builder.number_of(value)
    if number is None:
        return builder.compute("not", value_type(type), [value])
    return builder.integer(value_type(type), ~number)


def compare(builder: Builder, operator: str, type: Type, left: int, right: int) -> int:
    if isinstance(type, FloatType):
        ops = _FLOATING_COMPARISONS
    elif isinstance(type, IntegerType) and type.is_signed:
        ops = _SIGNED_COMPARISONS
    else:
        ops = _UNSIGNED_COMPARISONS
    left_number = builder.number_of(left)
    right_number = None if left_number is None else builder.number_of(right)
    if left_number is None or right_number is None:
        return builder.compute(ops[operator], "i32", [left, right])
    order: int | None = left_number - right_number
    if isinstance(type, FloatType):
        order = float_arithmetic.compare(FORMATS[type.size], left_number, right_number)
    elif ops is _UNSIGNED_COMPARISONS and (left_number < 0) != (right_number < 0):
        order = right_number - left_number
    return builder.integer("i32", int(_holds(operator, order)))


def _holds(operator: str, order: int | None) -> bool:
    """`order` has the sign of the difference, and is None for unordered values."""
    if order is None:
        return operator == "!="
    if order == 0:
        return operator in ("==", "<=", ">=")
    return operator == "!=" or operator[0] == ("<" if order < 0 else ">")


def compare_with_zero(builder: Builder, operator: str, type: Type, value: int) -> int:
    zero = builder.constants.get(
        value_type(type), "float" if isinstance(type, FloatType) else "integer", 0
    )
    return compare(builder, operator, type, value, zero)


def displace(builder: Builder, pointer: int, displacement: int) -> int:
    """`pointer` moved by a known number of bytes."""
    if displacement == 0:
        return pointer
    constant = builder.function.constants.get(pointer)
    if constant is not None:
        total = constant.number + displacement
        if constant.kind == "integer":
            return builder.integer("ptr", total)
        if constant.kind == "global" and abs(total) < _LARGEST_ADDEND:
            return builder.constants.get("ptr", "global", total, constant.symbol)
    return builder.compute("offset", "ptr", [pointer, builder.integer("i64", displacement)])


def add_to_pointer(builder: Builder, pointer: int, index: int, scale: int) -> int:
    number = builder.number_of(index)
    if number is not None:
        return displace(builder, pointer, number * scale)
    if scale == -1:
        distance = builder.compute("neg", "i64", [index])
    else:
        distance = with_number(builder, "mul", "i64", index, scale)
    return builder.compute("offset", "ptr", [pointer, distance])


def divide_exactly(builder: Builder, distance: int, scale: int) -> int:
    """A distance in bytes as a number of elements."""
    if scale & (scale - 1):
        return with_number(builder, "sdiv", "i64", distance, scale)
    return with_number(builder, "ashr", "i64", distance, max(scale.bit_length() - 1, 0))
