"""Conversion as if by assignment (6.3.16.1)."""

from __future__ import annotations

from typing import Final, final

from c89.contracts import typed
from c89.contracts.diagnostics import NO_POSITION, Kind, Note
from c89.contracts.type_rules import (
    QUALIFIERS,
    compatible,
    is_bool,
    qualifiers_of,
    unqualified,
)
from c89.contracts.types import (
    NOT_ENUM,
    ArrayType,
    FloatType,
    IntegerType,
    PointerType,
    Type,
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
class _Wording:
    """gcc's words for one occasion. `{old}` and `{new}` are types, and `{what}` is the purpose."""

    def __init__(self, conversion: str, wrong_pointer: str, wrong_type: str) -> None:
        self.conversion = conversion
        self.wrong_pointer = wrong_pointer
        self.wrong_type = wrong_type


_ASSIGNING: Final = _Wording(
    "{what} to {new} from {old}",
    "{what} to {new} from incompatible pointer type {old}",
    "incompatible types when assigning to type {new} from type {old}",
)
_WORDINGS: Final = {
    "assignment": _ASSIGNING,
    "compound assignment": _ASSIGNING,
    "initialization": _Wording(
        "initialization of {new} from {old}",
        "initialization of {new} from incompatible pointer type {old}",
        "incompatible types when initializing type {new} using type {old}",
    ),
    "return": _Wording(
        "returning {old} from a function with return type {new}",
        "returning {old} from a function with incompatible return type {new}",
        "incompatible types when returning type {old} but {new} was expected",
    ),
    "passing argument": _Wording(
        "{what}", "{what} from incompatible pointer type", "incompatible type for {argument}"
    ),
}


@final
class Purpose:
    """Why a value is converted, for messages. An argument has a `number`, and maybe a `callee`."""

    def __init__(
        self, action: str, number: int = 0, callee: str = "", declared_at: int = NO_POSITION
    ) -> None:
        self.action = action
        self.number = number
        self.callee = callee
        self.declared_at = declared_at


ASSIGNMENT: Final = Purpose("assignment")
COMPOUND_ASSIGNMENT: Final = Purpose("compound assignment")
INITIALIZATION: Final = Purpose("initialization")
RETURN: Final = Purpose("return")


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
    conversion = _Conversion(job, source, type, purpose, position)
    if isinstance(type, PointerType) and isinstance(source, PointerType):
        _check_pointers(conversion, value, source, type)
    elif isinstance(type, PointerType) and isinstance(source, IntegerType):
        if not is_null_constant(job, value):
            conversion.report_missing_cast("pointer from integer")
    elif isinstance(type, IntegerType) and isinstance(source, PointerType):
        if not is_bool(type):
            conversion.report_missing_cast("integer from pointer")
    elif not compatible(source, type):
        message = conversion.spell(conversion.wording().wrong_type)
        raise Refusal("incompatible-types", message, position, conversion.notes())
    return convert(value, type)


@final
class _Conversion:
    """One conversion as if by assignment, and the means to say what is wrong with it."""

    def __init__(self, job: Job, old: Type, new: Type, purpose: Purpose, position: int) -> None:
        self.job = job
        self.old = old
        self.new = new
        self.purpose = purpose
        self.position = position

    def wording(self) -> _Wording:
        return _WORDINGS[self.purpose.action]

    def spell(self, template: str) -> str:
        purpose = self.purpose
        argument = f"argument {purpose.number}"
        if purpose.callee:
            argument += f" of '{purpose.callee}'"
        what = f"passing {argument}" if purpose.number else purpose.action
        return template.format(
            what=what, argument=argument, old=quoted(self.old), new=quoted(self.new)
        )

    def notes(self) -> tuple[Note, ...]:
        if not self.purpose.number:
            return ()
        declared_at = self.purpose.declared_at
        message = self.spell("expected {new} but argument is of type {old}")
        return (Note(message, self.position if declared_at == NO_POSITION else declared_at),)

    def report(self, kind: Kind, code: str, template: str) -> None:
        self.job.report_use(kind, code, self.spell(template), self.position, self.notes())

    def report_missing_cast(self, change: str) -> None:
        template = f"{self.wording().conversion} makes {change} without a cast"
        self.report("constraint", "int-conversion", template)


def _check_pointers(
    conversion: _Conversion, value: typed.Expression, source: PointerType, type: PointerType
) -> None:
    if source.target is type.target:
        return
    job = conversion.job
    is_void = has_void_target(source, type)
    if is_void and has_function_target(source, type):
        if not is_null_constant(job, value):
            template = "ISO C forbids {what} between function pointer and 'void *'"
            conversion.report("extension", "function-and-object-pointer", template)
        return
    is_match = is_void or same_target(job, source, type, conversion.position)
    if not is_match and not _differ_only_in_sign(source.target, type.target):
        template = conversion.wording().wrong_pointer
        conversion.report("constraint", "incompatible-pointer-types", template)
        return
    lost = qualifiers_of(source.target) & ~qualifiers_of(type.target)
    if lost:
        words = " ".join([word for word, bit in QUALIFIERS.items() if lost & bit])
        template = "{what} discards '" + words + "' qualifier from pointer target type"
        if isinstance(source.target, ArrayType):
            # An array is not itself qualified (6.5.3), so this breaks no constraint.
            conversion.report("warning", "discarded-array-qualifiers", template)
        else:
            conversion.report("constraint", "discarded-qualifiers", template)
    elif source.target.qualifiers & ~type.target.qualifiers:
        template = "{what} moves a qualifier from 'void' to the elements of an array"
        conversion.report("extension", "array-qualifiers", template)
    elif not is_match:
        template = f"pointer targets in {conversion.wording().conversion} differ in signedness"
        conversion.report("extension", "pointer-sign", template)


def _differ_only_in_sign(one: Type, other: Type) -> bool:
    return (
        isinstance(one, IntegerType)
        and isinstance(other, IntegerType)
        and one.enum == NOT_ENUM
        and other.enum == NOT_ENUM
        and one.name.split("signed ")[-1] == other.name.split("signed ")[-1]
    )
