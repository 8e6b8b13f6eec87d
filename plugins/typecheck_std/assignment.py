"""The conversions that a program asks for: as if by assignment (6.3.16.1), and by cast (6.3.4)."""

from __future__ import annotations

from typing import Final, final

from c89.contracts import typed
from c89.contracts.diagnostics import Kind
from c89.contracts.type_rules import compatible, is_scalar, qualifiers_of, unqualified
from c89.contracts.types import (
    CONST,
    NOT_ENUM,
    VOID,
    VOLATILE,
    ArrayType,
    FloatType,
    FunctionType,
    IntegerType,
    PointerType,
    RecordType,
    Type,
    VoidType,
)
from c89.plugins.typecheck_std.conversions import convert
from c89.plugins.typecheck_std.job import Job, Refusal, quoted
from c89.plugins.typecheck_std.pointers import (
    has_function_target,
    has_void_target,
    is_null_constant,
    same_target,
)


@final
class Purpose:
    """Why a value is converted, for messages. An argument has a `number`, and maybe a `callee`."""

    def __init__(self, action: str, number: int = 0, callee: str = "") -> None:
        self.action = action
        self.number = number
        self.callee = callee

    def describe(self) -> str:
        if not self.number:
            return self.action
        return f"{self.action} {self.number}" + (f" of '{self.callee}'" if self.callee else "")

    def describe_types(self, source: Type, destination: Type) -> str:
        return f"{self.describe()} ({quoted(source)} to {quoted(destination)})"


ASSIGNMENT: Final = Purpose("assignment")
COMPOUND_ASSIGNMENT: Final = Purpose("compound assignment")
INITIALIZATION: Final = Purpose("initialization")
RETURN: Final = Purpose("return")

_QUALIFIER_NAMES: Final = {CONST: "const", VOLATILE: "volatile", CONST | VOLATILE: "const volatile"}


def convert_as_assigned(
    job: Job, value: typed.Expression, type: Type, purpose: Purpose, position: int
) -> typed.Expression:
    if type.qualifiers:
        type = unqualified(type)
    source = value.type
    if source is type:
        return value
    if isinstance(type, (IntegerType, FloatType)) and isinstance(source, (IntegerType, FloatType)):
        return convert(value, type)
    if isinstance(type, PointerType) and isinstance(source, PointerType):
        _check_pointers(job, value, source, type, purpose, position)
    elif isinstance(type, PointerType) and isinstance(source, IntegerType):
        if not is_null_constant(job, value):
            what = purpose.describe_types(source, type)
            message = f"{what} makes pointer from integer without a cast"
            job.report_use("constraint", "pointer-from-integer", message, position)
    elif isinstance(type, IntegerType) and isinstance(source, PointerType):
        what = purpose.describe_types(source, type)
        message = f"{what} makes integer from pointer without a cast"
        job.report_use("constraint", "integer-from-pointer", message, position)
    elif not compatible(source, type):
        message = f"incompatible types in {purpose.describe_types(source, type)}"
        raise Refusal("incompatible-types", message, position)
    return convert(value, type)


def _check_pointers(
    job: Job,
    value: typed.Expression,
    source: PointerType,
    type: PointerType,
    purpose: Purpose,
    position: int,
) -> None:
    if source.target is type.target:
        return
    is_void = has_void_target(source, type)
    if is_void and has_function_target(source, type):
        if not is_null_constant(job, value):
            message = f"ISO C forbids {purpose.describe()} between function pointer and 'void *'"
            job.report_use("extension", "function-and-object-pointer", message, position)
        return
    is_match = is_void or same_target(job, source, type, position)
    if not is_match and not _differ_only_in_sign(source.target, type.target):
        message = f"incompatible pointer type in {purpose.describe_types(source, type)}"
        job.report_use("constraint", "incompatible-pointer", message, position)
        return
    lost = qualifiers_of(source.target) & ~qualifiers_of(type.target)
    if lost:
        message = (
            f"{purpose.describe()} discards '{_QUALIFIER_NAMES[lost]}' qualifier"
            " from pointer target type"
        )
        # An array is not itself qualified (6.5.3), so dropping its elements' breaks no constraint.
        kind: Kind = "warning" if isinstance(source.target, ArrayType) else "constraint"
        job.report_use(kind, "discarded-qualifier", message, position)
    elif source.target.qualifiers & ~type.target.qualifiers:
        message = f"{purpose.describe()} moves a qualifier from 'void' to the elements of an array"
        job.report_use("extension", "array-qualifiers", message, position)
    elif not is_match:
        message = f"pointer targets in {purpose.describe_types(source, type)} differ in signedness"
        job.report_use("extension", "pointer-sign", message, position)


def _differ_only_in_sign(one: Type, other: Type) -> bool:
    return (
        isinstance(one, IntegerType)
        and isinstance(other, IntegerType)
        and one.enum == NOT_ENUM
        and other.enum == NOT_ENUM
        and one.name.split("signed ")[-1] == other.name.split("signed ")[-1]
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
