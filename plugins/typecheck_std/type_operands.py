"""What takes a type: `sizeof` (6.3.3.4), `__alignof__`, `offsetof` (7.1.6), `va_arg` (7.8.1)."""

from __future__ import annotations

from typing import Final, final

from c89.contracts import typed
from c89.contracts.type_rules import (
    alignment_of,
    argument_type,
    compatible,
    size_of,
    unqualified,
    wrap_integer,
)
from c89.contracts.types import (
    UNSIGNED_LONG,
    ArrayType,
    Field,
    FunctionType,
    PointerType,
    RecordType,
    Type,
    VoidType,
)
from c89.plugins.typecheck_std.conversions import convert
from c89.plugins.typecheck_std.job import Job, Refusal, quoted

SIZE_T: Final = UNSIGNED_LONG

# System V AMD64 ABI, figure 3.34.
_VA_LIST_SIZE: Final = 24


def size_constant(job: Job, type: Type, position: int) -> typed.Expression:
    size = size_of(type, job.records)
    if size is None:
        if not isinstance(type, (VoidType, FunctionType)):
            message = f"invalid application of 'sizeof' to incomplete type {quoted(type)}"
            raise Refusal("incomplete-type", message, position)
        what = "void" if isinstance(type, VoidType) else "function"
        message = f"invalid application of 'sizeof' to a {what} type"
        job.report("extension", "sizeof-non-object", message, position)
        size = 1
    return typed.IntegerConstant(SIZE_T, position, size)


def alignment_constant(job: Job, type: Type, position: int) -> typed.Expression:
    if size_of(type, job.records) is None and not isinstance(type, (VoidType, FunctionType)):
        message = f"invalid application of '__alignof__' to incomplete type {quoted(type)}"
        raise Refusal("incomplete-type", message, position)
    return typed.IntegerConstant(SIZE_T, position, alignment_of(type, job.records))


@final
class Offset:
    """Where a part of `type` lies: at `known` bytes, plus the `terms` that only run time knows."""

    def __init__(self, type: Type) -> None:
        self.type = type
        self.known = 0
        self.terms: list[typed.Expression] = []

    def enter_field(self, field: Field, position: int) -> None:
        if field.bits is not None:
            message = f"attempt to take address of bit-field structure member '{field.name}'"
            raise Refusal("address-of-bit-field", message, position)
        self.type = field.type
        self.known += field.offset

    def enter_element(self, job: Job, index: typed.Expression, position: int) -> None:
        array = self.type
        if not isinstance(array, ArrayType):
            message = "subscripted member in 'offsetof' is not an array"
            raise Refusal("invalid-subscript", message, position)
        self.type = array.element
        size = size_of(array.element, job.records) or 0
        constant = job.integral_constant(index)
        if constant is not None:
            self.known += constant * size
            return
        scale = typed.IntegerConstant(SIZE_T, position, size)
        self.terms.append(typed.Arithmetic(SIZE_T, position, "*", convert(index, SIZE_T), scale))

    def total(self, position: int) -> typed.Expression:
        known = wrap_integer(self.known, SIZE_T)
        total: typed.Expression = typed.IntegerConstant(SIZE_T, position, known)
        for term in self.terms:
            total = typed.Arithmetic(SIZE_T, position, "+", total, term)
        return total


def require_cursor(job: Job, value: typed.Expression, builtin: str) -> typed.Expression:
    """A `va_list` is an array of one structure, so its value points to that structure."""
    type = value.type
    if (
        isinstance(type, PointerType)
        and isinstance(type.target, RecordType)
        and size_of(type.target, job.records) == _VA_LIST_SIZE
    ):
        return value
    message = f"argument to '{builtin}' not of type 'va_list' (have {quoted(type)})"
    raise Refusal("va-list-required", message, value.position)


def next_argument(
    job: Job, cursor: typed.Expression, type: Type, position: int
) -> typed.Expression:
    if isinstance(type, ArrayType) or size_of(type, job.records) is None:
        message = f"'va_arg' cannot fetch an argument of type {quoted(type)}"
        raise Refusal("invalid-va-arg", message, position)
    type = unqualified(type)
    passed = argument_type(type)
    if not compatible(type, passed):
        message = f"{quoted(type)} is promoted to {quoted(passed)} when passed through '...'"
        job.report_use("warning", "promoted-va-arg", message, position)
    return convert(typed.VaArg(passed, position, cursor), type)
