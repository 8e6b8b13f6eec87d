"""Rules for sums, products and pointer offsets. Constants are gathered, and move outwards."""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Instruction
from c89.core.kit.folding import unsigned, width_of
from c89.core.kit.ir_editing import wrap
from c89.plugins.pass_simplify.rewriter import KEEP, Rewriter

_DEEPEST_INDEX: Final = 5
_LARGEST_DISPLACEMENT: Final = 1 << 20


def exact_log2(number: int) -> int | None:
    return number.bit_length() - 1 if number > 0 and number & (number - 1) == 0 else None


def add(code: Rewriter, instruction: Instruction) -> int:
    left, right = instruction.arguments
    number = code.number(right)
    if number is not None:
        return _add_number(code, instruction, number)
    for one, other in ((left, right), (right, left)):
        negation = code.made_by(other, "neg")
        if negation is not None:
            return code.binary("sub", one, negation.arguments[0])
        difference = code.made_by(one, "sub")
        if difference is not None and difference.arguments[1] == other:
            return difference.arguments[0]
    return KEEP


def _add_number(code: Rewriter, instruction: Instruction, number: int) -> int:
    left = instruction.arguments[0]
    if number == 0:
        return left
    type = code.types[left]
    inner = code.definition(left)
    if inner is None or (inner.op != "add" and inner.op != "sub"):
        return KEEP
    first, second = code.number(inner.arguments[0]), code.number(inner.arguments[1])
    if inner.op == "add" and second is not None:
        total = second + number
        no_wrap = instruction.no_wrap and inner.no_wrap and wrap(total, type) == total
        return code.with_number("add", inner.arguments[0], total, no_wrap)
    if inner.op == "sub" and first is not None and code.has_one_use(left):
        return code.binary("sub", code.integer(type, first + number), inner.arguments[1])
    return KEEP


def subtract(code: Rewriter, instruction: Instruction) -> int:
    left, right = instruction.arguments
    type = code.types[left]
    number = code.number(right)
    if number is not None:
        no_wrap = instruction.no_wrap and wrap(-number, type) == -number
        return code.with_number("add", left, -number, no_wrap)
    if left == right:
        return code.integer(type, 0)
    if code.number(left) == 0:
        return code.unary("neg", right)
    negation = code.made_by(right, "neg")
    if negation is not None:
        return code.binary("add", left, negation.arguments[0])
    total = code.made_by(left, "add")
    if total is not None and right in total.arguments:
        return total.arguments[1 - total.arguments.index(right)]
    return KEEP


def negate(code: Rewriter, instruction: Instruction) -> int:
    value = instruction.arguments[0]
    difference = code.made_by(value, "sub")
    if difference is not None and code.has_one_use(value):
        return code.binary("sub", difference.arguments[1], difference.arguments[0])
    return cancel_repeat(code, instruction)


def cancel_repeat(code: Rewriter, instruction: Instruction) -> int:
    """For an operation that undoes itself."""
    inner = code.made_by(instruction.arguments[0], instruction.op)
    if inner is not None and code.types[inner.arguments[0]] == code.types[instruction.result]:
        return inner.arguments[0]
    return KEEP


def multiply(code: Rewriter, instruction: Instruction) -> int:
    left, right = instruction.arguments
    type = code.types[left]
    number = code.number(right)
    if number is None:
        return KEEP
    if number == 0:
        return right
    if number == -1:
        return code.unary("neg", left)
    product = code.made_with_number(left, "mul")
    if product is not None and code.has_one_use(left):
        return code.with_number("mul", product[0], product[1] * number)
    places = exact_log2(unsigned(number, type))
    if places is not None:
        no_wrap = instruction.no_wrap and places < width_of(type) - 1
        return code.with_number("shl", left, places, no_wrap)
    scale = number & -number
    if type == "i64" and 1 < scale <= 8 and number // scale in (3, 5, 9):
        # One addressing mode makes the product, and the next scales it.
        product_of_odd = code.with_number("mul", left, number // scale, instruction.no_wrap)
        return code.with_number("shl", product_of_odd, scale.bit_length() - 1, instruction.no_wrap)
    return KEEP


def offset(code: Rewriter, instruction: Instruction) -> int:
    """The constant part goes last, where an addressing mode takes it and alias queries see it."""
    pointer, distance = instruction.arguments
    number = code.number(distance)
    if number == 0:
        return pointer
    inner = code.made_with_number(pointer, "offset")
    if number is not None:
        return KEEP if inner is None else code.with_number("offset", inner[0], inner[1] + number)
    displacement = _constant_part(code, distance, 0)
    if abs(displacement) >= _LARGEST_DISPLACEMENT or (displacement == 0 and inner is None):
        return KEEP
    if inner is not None:
        pointer = inner[0]
        displacement += inner[1]
    moved = code.binary("offset", pointer, _variable_part(code, distance, 0))
    return code.with_number("offset", moved, displacement)


def _linear_step(code: Rewriter, value: int, depth: int) -> Instruction | None:
    """The definition, if it is linear in its operands when all are sign-extended to i64."""
    step = code.definition(value)
    if step is None or depth == _DEEPEST_INDEX:
        return None
    op = step.op
    if op == "sext" or (op == "zext" and code.ranges.is_non_negative(step.arguments[0])):
        return step
    if code.types[value] == "i32" and not step.no_wrap:
        return None
    if op == "add" or op == "sub":
        return step
    is_scaling = (op == "mul" or op == "shl") and code.number(step.arguments[1]) is not None
    return step if is_scaling else None


def _factor(code: Rewriter, scaling: Instruction) -> int:
    number = code.constants[scaling.arguments[1]].number
    return number if scaling.op == "mul" else 1 << number % width_of(code.types[scaling.result])


def _constant_part(code: Rewriter, value: int, depth: int) -> int:
    step = _linear_step(code, value, depth)
    if step is None:
        return code.number(value) or 0
    left = _constant_part(code, step.arguments[0], depth + 1)
    if step.op == "add":
        return left + _constant_part(code, step.arguments[1], depth + 1)
    if step.op == "sub":
        return left - _constant_part(code, step.arguments[1], depth + 1)
    return left if len(step.arguments) == 1 else left * _factor(code, step)


def _variable_part(code: Rewriter, value: int, depth: int) -> int:
    """The value less its constant part, as an i64."""
    if code.number(value) is not None:
        return code.integer("i64", 0)
    step = _linear_step(code, value, depth)
    if step is None or _constant_part(code, value, depth) == 0:
        return value if code.types[value] == "i64" else code.emit("sext", "i64", [value])
    left = _variable_part(code, step.arguments[0], depth + 1)
    if step.op == "add" or step.op == "sub":
        return code.binary(step.op, left, _variable_part(code, step.arguments[1], depth + 1))
    return left if len(step.arguments) == 1 else code.with_number("mul", left, _factor(code, step))
