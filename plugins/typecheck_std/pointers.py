"""Pointers as operands: arithmetic (6.3.6), comparison (6.3.8, 6.3.9) and `?:` (6.3.15)."""

from __future__ import annotations

from c89.contracts import typed
from c89.contracts.type_rules import (
    compatible,
    composite,
    qualifiers_of,
    size_of,
    unqualified,
    with_qualifiers,
)
from c89.contracts.types import (
    LONG,
    RESTRICT,
    VOID,
    ArrayType,
    FunctionType,
    IntegerType,
    PointerType,
    Type,
    VoidType,
)
from c89.plugins.typecheck_std.conversions import convert
from c89.plugins.typecheck_std.job import Job, Refusal, quoted


def is_null_constant(job: Job, value: typed.Expression) -> bool:
    """An integral constant expression that is 0, or one cast to `void *` (6.2.2.3)."""
    type = value.type
    if isinstance(value, typed.Convert) and isinstance(type, PointerType):
        if not value.is_cast or not isinstance(type.target, VoidType) or type.target.qualifiers:
            return False
        value = value.operand
    return isinstance(value.type, IntegerType) and job.integral_constant(value) == 0


def same_target(job: Job, one: PointerType, other: PointerType, position: int) -> bool:
    """Whether they point to versions of compatible types, however qualified."""
    left = one.target
    right = other.target
    if left is right:
        return True
    if not compatible(unqualified(left), unqualified(right)):
        return False
    if isinstance(left, ArrayType) and qualifiers_of(left) != qualifiers_of(right):
        message = "pointers to arrays with different qualifiers are incompatible in ISO C"
        job.report("extension", "array-qualifiers", message, position)
    return True


def has_void_target(one: PointerType, other: PointerType) -> bool:
    return isinstance(one.target, VoidType) or isinstance(other.target, VoidType)


def has_function_target(one: PointerType, other: PointerType) -> bool:
    return isinstance(one.target, FunctionType) or isinstance(other.target, FunctionType)


def stride(job: Job, pointer: PointerType, code: str, position: int) -> int:
    """The bytes from one element to the next. gcc takes 1 for void and for a function.

    `code` is that of the diagnostic for a target that has no size.
    """
    target = pointer.target
    size = size_of(target, job.records)
    if size is not None:
        return size
    if isinstance(target, VoidType):
        message = "pointer of type 'void *' used in arithmetic"
    elif isinstance(target, FunctionType):
        message = "pointer to a function used in arithmetic"
    else:
        message = f"arithmetic on pointer to incomplete type {quoted(target)}"
        raise Refusal(code, message, position)
    job.report("extension", code, message, position)
    return 1


def advance(
    job: Job,
    pointer: typed.Expression,
    index: typed.Expression,
    direction: int,
    code: str,
    position: int,
) -> typed.Expression:
    """`pointer + index`, or with a `direction` of -1, `pointer - index`."""
    type = pointer.type
    assert isinstance(type, PointerType)
    scale = direction * stride(job, type, code, position)
    return typed.PointerAdd(type, position, pointer, convert(index, LONG), scale)


def distance(
    job: Job, left: typed.Expression, right: typed.Expression, position: int
) -> typed.Expression:
    """`left - right`, for pointers with the same target."""
    one = left.type
    other = right.type
    assert isinstance(one, PointerType) and isinstance(other, PointerType)
    scale = stride(job, other, "unsized-subtraction", position)
    if isinstance(one.target, ArrayType) and not _is_complete(job, one):
        message = f"arithmetic on pointer to incomplete type {quoted(one.target)}"
        job.report("extension", "unsized-subtraction", message, position)
        left = typed.Convert(other, position, left, False)
    if scale == 0:
        raise Refusal("empty-stride", "arithmetic on pointer to an empty aggregate", position)
    return typed.PointerDifference(LONG, position, left, right, scale)


def compare_pointers(
    job: Job,
    operator: typed.CompareOperator,
    left: typed.Expression,
    right: typed.Expression,
    position: int,
) -> Type:
    """The type in which to compare two pointers, or a pointer and an integer."""
    one = left.type
    other = right.type
    is_ordered = operator != "==" and operator != "!="
    if not isinstance(one, PointerType) or not isinstance(other, PointerType):
        integer, pointer = (right, left) if isinstance(one, PointerType) else (left, right)
        if not is_null_constant(job, integer):
            message = "comparison between pointer and integer"
            code = "ordered-integer-comparison" if is_ordered else "pointer-integer-comparison"
            job.report("constraint", code, message, position)
        elif is_ordered:
            message = "ordered comparison of pointer with integer zero"
            job.report("extension", "ordered-null-comparison", message, position)
        return pointer.type
    if same_target(job, one, other, position):
        if is_ordered:
            _check_ordering(job, one, other, position)
    elif is_ordered or not has_void_target(one, other):
        message = "comparison of distinct pointer types lacks a cast"
        code = "ordered-distinct-comparison" if is_ordered else "distinct-pointer-comparison"
        job.report("constraint", code, message, position)
    elif is_null_constant(job, left):
        return other
    elif has_function_target(one, other) and not is_null_constant(job, right):
        message = "ISO C forbids comparison of 'void *' with function pointer"
        job.report("extension", "function-and-object-pointer", message, position)
    return one


def merge_pointers(
    job: Job, left: typed.Expression, right: typed.Expression, position: int
) -> Type:
    """The type of `?:` whose arms are two pointers, or a pointer and an integer."""
    one = left.type
    other = right.type
    if isinstance(one, PointerType) and is_null_constant(job, right):
        return one
    if isinstance(other, PointerType) and is_null_constant(job, left):
        return other
    if not isinstance(one, PointerType) or not isinstance(other, PointerType):
        message = "pointer/integer type mismatch in conditional expression"
        job.report("constraint", "conditional-pointer-mismatch", message, position)
        return one if isinstance(one, PointerType) else other
    qualifiers = qualifiers_of(one.target) | qualifiers_of(other.target)
    if same_target(job, one, other, position):
        target = composite(unqualified(one.target), unqualified(other.target))
        return PointerType(with_qualifiers(target, qualifiers))
    if not has_void_target(one, other):
        message = "pointer type mismatch in conditional expression"
        job.report("constraint", "conditional-pointer-mismatch", message, position)
        return PointerType(VOID)
    if has_function_target(one, other):
        message = "ISO C forbids conditional expression between 'void *' and function pointer"
        job.report("extension", "function-and-object-pointer", message, position)
    return PointerType(VoidType((one.target.qualifiers | other.target.qualifiers) & ~RESTRICT))


def _check_ordering(job: Job, one: PointerType, other: PointerType, position: int) -> None:
    if isinstance(one.target, FunctionType):
        message = "ISO C forbids ordered comparisons of pointers to functions"
        job.report("extension", "ordered-function-comparison", message, position)
    elif isinstance(one.target, ArrayType) and _is_complete(job, one) != _is_complete(job, other):
        message = "comparison of complete and incomplete pointers"
        job.report("extension", "incomplete-pointer-comparison", message, position)


def _is_complete(job: Job, pointer: PointerType) -> bool:
    return size_of(pointer.target, job.records) is not None
