"""Rules for floating arithmetic. Each is exact, for signed zeros, infinities and NaNs too."""

from __future__ import annotations

from typing import Final

from c89.contracts.floats import FORMATS
from c89.contracts.ir import Constant, Instruction
from c89.contracts.ir_ops import VALUE_SIZES
from c89.core.kit import float_arithmetic
from c89.plugins.pass_simplify.arithmetic import exact_log2
from c89.plugins.pass_simplify.rewriter import KEEP, Rewriter

_DEEPEST: Final = 5
_ROUNDED_ONCE: Final = frozenset(["fadd", "fsub", "fmul", "fdiv", "fneg", "fabs", "fsqrt"])


def _finite_ratio(code: Rewriter, value: int) -> tuple[int, int] | None:
    constant = code.constants.get(value)
    if constant is None or constant.kind != "float":
        return None
    format = FORMATS[VALUE_SIZES[code.types[value]]]
    if format.is_nan(constant.number) or format.is_infinite(constant.number):
        return None
    return format.to_ratio(constant.number)


def multiply(code: Rewriter, instruction: Instruction) -> int:
    left, right = instruction.arguments
    ratio = _finite_ratio(code, right)
    if ratio is None:
        return KEEP
    if ratio[0] == ratio[1]:
        return left
    return code.binary("fadd", left, left) if ratio[0] == 2 * ratio[1] else KEEP


def divide(code: Rewriter, instruction: Instruction) -> int:
    """By a power of two, if the format holds its reciprocal."""
    left, right = instruction.arguments
    ratio = _finite_ratio(code, right)
    if ratio is None or exact_log2(ratio[0]) is None:
        return KEEP
    type = code.types[left]
    format = FORMATS[VALUE_SIZES[type]]
    reciprocal = format.from_ratio(ratio[1], ratio[0])
    if format.is_infinite(reciprocal):
        return KEEP
    return code.binary("fmul", left, code.constant(type, Constant("float", reciprocal)))


def convert(code: Rewriter, instruction: Instruction) -> int:
    """A conversion to a wider type loses nothing, so the next one may start from its operand."""
    value = instruction.arguments[0]
    inner = code.made_by(value, "fconvert")
    if inner is None:
        return _narrow_operation(code, value) if code.types[instruction.result] == "f32" else KEEP
    source, type = inner.arguments[0], code.types[instruction.result]
    if VALUE_SIZES[code.types[source]] > VALUE_SIZES[code.types[value]]:
        return KEEP
    return source if code.types[source] == type else code.emit("fconvert", type, [source])


def _narrow_operation(code: Rewriter, value: int) -> int:
    """One operation on floats, rounded to double and then to float, is as if rounded once.

    See Figueroa, "When is double rounding innocuous?" (1995).
    """
    wide = code.definition(value)
    if wide is None or wide.op not in _ROUNDED_ONCE or not code.has_one_use(value):
        return KEEP
    operands = [_as_float(code, operand) for operand in wide.arguments]
    return KEEP if KEEP in operands else code.emit(wide.op, "f32", operands)


def _as_float(code: Rewriter, value: int) -> int:
    """The f32 that is exactly this f64, or KEEP."""
    if code.types[value] != "f64":
        return KEEP
    widening = code.made_by(value, "fconvert")
    if widening is not None:
        return widening.arguments[0] if code.types[widening.arguments[0]] == "f32" else KEEP
    if _finite_ratio(code, value) is None:
        return KEEP
    bits = code.constants[value].number
    narrow = float_arithmetic.convert(FORMATS[8], FORMATS[4], bits)
    if float_arithmetic.convert(FORMATS[4], FORMATS[8], narrow) != bits:
        return KEEP
    return code.constant("f32", Constant("float", narrow))


def less(code: Rewriter, instruction: Instruction) -> int:
    """A sum of squares is not below zero, so its square root needs no path for errno."""
    left, right = instruction.arguments
    ratio = _finite_ratio(code, right)
    if ratio is not None and ratio[0] == 0 and _is_never_negative(code, left, 0):
        return code.integer("i32", 0)
    return KEEP


def _is_never_negative(code: Rewriter, value: int, depth: int) -> bool:
    """It may still be -0.0 or a NaN."""
    definition = code.definition(value)
    if definition is None or depth == _DEEPEST:
        ratio = _finite_ratio(code, value)
        return ratio is not None and ratio[0] >= 0
    op, arguments = definition.op, definition.arguments
    if op == "fabs" or op == "fsqrt" or op == "uitof":
        return True
    if op == "fmul" and arguments[0] == arguments[1] and arguments[0] not in code.constants:
        return True
    if op == "fadd" or op == "fmul" or op == "fconvert":
        return all(_is_never_negative(code, operand, depth + 1) for operand in arguments)
    return op == "sitof" and code.ranges.is_non_negative(arguments[0])


def from_unsigned(code: Rewriter, instruction: Instruction) -> int:
    """The signed conversion is one instruction, and the unsigned one several."""
    value = instruction.arguments[0]
    if code.ranges.is_non_negative(value):
        return code.emit("sitof", code.types[instruction.result], [value])
    return KEEP
