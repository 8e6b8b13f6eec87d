"""Conditions whose outcome is known. As in gcc, they need not be constant expressions."""

from __future__ import annotations

from typing import Final

from c89.contracts import typed
from c89.contracts.consteval import FloatValue, IntegerValue
from c89.contracts.types import INT, IntegerType
from c89.plugins.symbols_std.advice.subject import Subject

_MIRRORED: Final = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def known_truth(subject: Subject, node: typed.Expression) -> bool | None:
    if isinstance(node, typed.Assign):
        node = node.value
    value = subject.constant(node)
    if isinstance(value, IntegerValue):
        return value.value != 0
    if isinstance(value, FloatValue):
        return subject.integer_value(typed.Unary(INT, node.position, "!", node)) == 0
    if value is not None:
        return True
    if not isinstance(node, typed.Compare):
        return None
    bound = subject.integer_value(node.right)
    if bound is not None:
        return _compare_range(node.left, node.operator, bound)
    bound = subject.integer_value(node.left)
    return None if bound is None else _compare_range(node.right, _MIRRORED[node.operator], bound)


def range_of(node: typed.Expression) -> tuple[int, int] | None:
    """The least and the greatest value that the types allow an integer."""
    type = node.type
    if not isinstance(type, IntegerType):
        return None
    low, high = _limits(type)
    if isinstance(node, typed.Convert) and isinstance(node.operand.type, IntegerType):
        inner_low, inner_high = _limits(node.operand.type)
        if low <= inner_low and inner_high <= high:
            return inner_low, inner_high
    return low, high


def _limits(type: IntegerType) -> tuple[int, int]:
    count = 2 if type.name == "_Bool" else 1 << (type.size * 8)
    return (-(count // 2), count // 2 - 1) if type.is_signed else (0, count - 1)


def _compare_range(node: typed.Expression, operator: str, bound: int) -> bool | None:
    """The outcome of `node operator bound`, if it is the same for every value, as `u >= 0` is."""
    limits = range_of(node)
    if limits is None:
        return None
    low, high = limits
    if operator in ("==", "!="):
        return None if low <= bound <= high else operator == "!="
    least_above = bound if operator in ("<", ">=") else bound + 1
    if low < least_above <= high:
        return None
    return (low >= least_above) == operator.startswith(">")
