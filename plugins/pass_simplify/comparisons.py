"""Rules for integer comparisons and selects."""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Instruction
from c89.contracts.ir_ops import OPERATIONS, Op
from c89.core.kit.folding import NEGATED
from c89.plugins.pass_simplify.arithmetic import exact_log2
from c89.plugins.pass_simplify.ranges import Range, whole_range
from c89.plugins.pass_simplify.rewriter import KEEP, Rewriter

_HOLDS_IF_EQUAL: Final = frozenset(["eq", "sle", "sge", "ule", "uge"])
_AS_UNSIGNED: Final[dict[Op, Op]] = {"slt": "ult", "sle": "ule", "sgt": "ugt", "sge": "uge"}
_AGAINST_ZERO: Final[dict[tuple[str, int], Op]] = {
    ("ugt", 0): "ne",
    ("uge", 1): "ne",
    ("ule", 0): "eq",
    ("ult", 1): "eq",
}


def compare(code: Rewriter, instruction: Instruction) -> int:
    op = instruction.op
    left, right = instruction.arguments
    if left == right:
        return code.integer("i32", int(op in _HOLDS_IF_EQUAL))
    if code.types[left] == "ptr":
        return KEEP
    outcome = _decide(op, code.ranges.here(left), code.ranges.here(right))
    if outcome is not None:
        return code.integer("i32", int(outcome))
    extension = code.made_by(left, "sext") or code.made_by(left, "zext")
    if extension is not None:
        narrow = _before_extension(code, right, extension.op)
        if narrow != KEEP:
            narrow_op = op if extension.op == "sext" else _AS_UNSIGNED.get(op, op)
            return code.binary(narrow_op, extension.arguments[0], narrow)
    number = code.number(right)
    if number is None:
        return KEEP
    if op == "eq" or op == "ne":
        return _equality_with_number(code, op, left, number)
    if (op, number) in _AGAINST_ZERO:
        return code.with_number(_AGAINST_ZERO[op, number], left, 0)
    return KEEP


def _decide(op: Op, left: Range, right: Range) -> bool | None:
    """The outcome, if the operands' ranges settle it."""
    if op == "eq" or op == "ne":
        return op == "ne" if left[1] < right[0] or right[1] < left[0] else None
    if op.startswith("u") and (left[0] < 0 or right[0] < 0):
        return op == "uge" if right == (0, 0) and op in ("ult", "uge") else None
    if op[1] == "g":
        left, right = right, left
    margin = 0 if op in _HOLDS_IF_EQUAL else 1
    if left[1] + margin <= right[0]:
        return True
    return False if left[0] + margin > right[1] else None


def _before_extension(code: Rewriter, value: int, extension: Op) -> int:
    """The i32 that gives `value` when so extended, or KEEP."""
    definition = code.made_by(value, extension)
    if definition is not None:
        return definition.arguments[0]
    number = code.number(value)
    low, high = whole_range("i32") if extension == "sext" else (0, 0xFFFF_FFFF)
    return code.integer("i32", number) if number is not None and low <= number <= high else KEEP


def _equality_with_number(code: Rewriter, op: Op, value: int, number: int) -> int:
    definition = code.ranges.divisions.get(value) or code.definition(value)
    if code.types[value] == "i32" and code.ranges.is_boolean(value):
        if number == (1 if op == "eq" else 0):
            return value
        if definition is not None and definition.op in NEGATED:
            return code.emit(NEGATED[definition.op], "i32", list(definition.arguments))
    if definition is None or not code.has_one_use(value):
        return KEEP
    left, right = definition.arguments[0], definition.arguments[-1]
    operand = code.number(right)
    if number == 0 and (definition.op == "sub" or definition.op == "xor"):
        return code.binary(op, left, right)
    if operand is None:
        return KEEP
    if definition.op == "add":
        return code.with_number(op, left, number - operand)
    if definition.op == "srem" and number == 0 and exact_log2(operand) is not None:
        return code.with_number(op, code.with_number("and", left, operand - 1), 0)
    if definition.op == "and" and number == operand and exact_log2(operand) is not None:
        return code.with_number(NEGATED[op], value, 0)
    return KEEP


def select(code: Rewriter, instruction: Instruction) -> int:
    condition, first, second = instruction.arguments
    number = code.number(condition)
    if number is not None:
        return first if number else second
    if first == second or _may_stand_for(code, first, second):
        return first
    if _may_stand_for(code, second, first):
        return second
    if code.types[first] != "i32":
        return KEEP
    if code.number(first) == 1 and code.number(second) == 0:
        return code.with_number("ne", condition, 0)
    if code.number(first) == 0 and code.number(second) == 1:
        return code.with_number("eq", condition, 0)
    step = code.made_with_number(first, "add")
    if step is not None and step == (second, 1):
        return code.binary("add", second, code.with_number("ne", condition, 0))
    return KEEP


def _may_stand_for(code: Rewriter, arm: int, other: int) -> bool:
    """Whether `other` is undefined, and `arm` is a sound value even when it is not chosen.

    One computed on a guess may have broken a `no_wrap` promise, and lie outside its known range.
    """
    if other not in code.constants or code.constants[other].kind != "undefined":
        return False
    definition = code.definition(arm)
    return definition is None or OPERATIONS[definition.op].effect != "pure"
