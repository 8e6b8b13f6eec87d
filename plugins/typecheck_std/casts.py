"""Casts (6.3.4)."""

from __future__ import annotations

from c89.contracts import typed
from c89.contracts.type_rules import (
    compatible,
    is_scalar,
    unqualified,
)
from c89.contracts.types import (
    VOID,
    ArrayType,
    FloatType,
    FunctionType,
    PointerType,
    RecordType,
    Type,
    VoidType,
)
from c89.plugins.typecheck_std.job import Job, Refusal, quoted
from c89.plugins.typecheck_std.pointers import (
    is_null_constant,
)


def cast(job: Job, value: typed.Expression, type: Type, position: int) -> typed.Expression:
    """A cast of a scalar always leaves a node, since constants and bit-fields are told by shape."""
    if isinstance(type, VoidType):
        return typed.Convert(VOID, position, value, True)
    if type.qualifiers:
        type = unqualified(type)
    source = value.type
    if not is_scalar(type):
        _check_cast_to_non_scalar(job, source, type, position)
        return value
    if not is_scalar(source):
        message = f"cannot convert a value of type {quoted(source)} to {quoted(type)}"
        raise Refusal("invalid-cast", message, position)
    if isinstance(type, PointerType):
        if isinstance(source, FloatType):
            raise Refusal("invalid-cast", "cannot convert to a pointer type", position)
        if isinstance(source, PointerType):
            _check_pointer_cast(job, value, source, type, position)
    elif isinstance(source, PointerType) and isinstance(type, FloatType):
        message = "pointer value used where a floating-point was expected"
        raise Refusal("invalid-cast", message, position)
    return typed.Convert(type, position, value, True)


def _check_cast_to_non_scalar(job: Job, source: Type, type: Type, position: int) -> None:
    if not isinstance(type, RecordType):
        message = f"cast specifies {'array' if isinstance(type, ArrayType) else 'function'} type"
    elif compatible(source, type):
        message = "ISO C forbids casting nonscalar to the same type"
        job.report("extension", "non-scalar-cast", message, position)
        return
    elif type.is_union:
        message = "casts to union type are not supported"
    else:
        message = "conversion to non-scalar type requested"
    raise Refusal("invalid-cast", message, position)


def _check_pointer_cast(
    job: Job, value: typed.Expression, source: PointerType, type: PointerType, position: int
) -> None:
    from_function = isinstance(source.target, FunctionType)
    if from_function == isinstance(type.target, FunctionType) or is_null_constant(job, value):
        return
    old, new = ("function", "object") if from_function else ("object", "function")
    message = f"ISO C forbids conversion of {old} pointer to {new} pointer type"
    job.report("extension", "function-and-object-pointer", message, position)
