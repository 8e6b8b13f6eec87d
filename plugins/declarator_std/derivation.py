"""A declarator's steps → pointer, array and function types, with the constraints of 6.5.4."""

from __future__ import annotations

from typing import Final

from c89.contracts.base import Dialect
from c89.contracts.declarator import (
    ArrayStep,
    DeclaratorAnswer,
    DeclaredType,
    FunctionStep,
    PointerStep,
)
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.type_rules import alignment_of, size_of, spell, unqualified
from c89.contracts.types import ArrayType, FunctionType, PointerType, RecordView, Type, VoidType
from c89.plugins.declarator_std.members import report_nested_flexible
from c89.plugins.declarator_std.specifiers import qualify, specified_type

# The distance between any two bytes of an object must fit ptrdiff_t.
LARGEST_SIZE: Final = (1 << 63) - 1


def derive(
    subject: DeclaredType, records: RecordView, dialect: Dialect, host: Host
) -> DeclaratorAnswer:
    type = specified_type(subject, dialect, host)
    for step in subject.steps:
        if type is None:
            break
        if isinstance(step, PointerStep):
            type = qualify(PointerType(type), step.qualifiers, subject.position, host)
        elif isinstance(step, ArrayStep):
            if step.qualifiers and not _check_brackets(step, subject, host):
                type = None
            else:
                type = _array_of(type, step.length, subject, records, host)
        else:
            type = _function_returning(type, step, subject, dialect, host)
    if type is not None and subject.is_parameter:
        type = _adjusted(type, subject, host)
    if type is None:
        return DeclaratorAnswer(None, None, None, 1)
    return DeclaratorAnswer(type, None, size_of(type, records), alignment_of(type, records))


def _adjusted(type: Type, subject: DeclaredType, host: Host) -> Type | None:
    """A parameter's type. The qualifiers in an array's brackets go to its pointer."""
    if isinstance(type, FunctionType):
        return PointerType(type)
    if not isinstance(type, ArrayType):
        return type
    step = subject.steps[-1] if subject.steps else None
    written = step.qualifiers if isinstance(step, ArrayStep) else ()
    words = [word for word in written if word != "static"]
    return qualify(PointerType(type.element), words, subject.position, host)


def _check_brackets(step: ArrayStep, subject: DeclaredType, host: Host) -> bool:
    """Only a parameter's outermost array may have `static` and qualifiers (C99 6.7.5.2)."""
    code = "array-parameter-qualifier"
    if not subject.is_parameter or step is not subject.steps[-1]:
        message = "static or type qualifiers in non-parameter array declarator"
    elif step.qualifiers.count("static") > 1:
        message = "duplicate 'static'"
    elif step.length is None and "static" in step.qualifiers:
        message = "'static' in an array declarator needs a size"
    else:
        message = (
            "ISO C90 does not support 'static' or type qualifiers in parameter array declarators"
        )
        host.report(Diagnostic("extension", code, message, subject.position))
        return True
    host.report(Diagnostic("error", code, message, subject.position))
    return False


def _array_of(
    element: Type, length: int | None, subject: DeclaredType, records: RecordView, host: Host
) -> Type | None:
    element_size = size_of(element, records)
    array = f"array '{subject.name}'" if subject.name else "unnamed array"
    if element_size is None:
        code = "invalid-array-element"
        if isinstance(element, VoidType):
            message = f"declaration of {_named(subject)} as array of voids"
        elif isinstance(element, FunctionType):
            message = f"declaration of {_named(subject)} as array of functions"
        else:
            message = f"array type has incomplete element type '{spell(element)}'"
    elif element.alignment and element_size % element.alignment:
        code = "invalid-array-element"
        message = "size of array element is not a multiple of its alignment"
        if element_size < element.alignment:
            message = "alignment of array elements is greater than element size"
    elif length is not None and length < 0:
        code, message = "negative-array-size", f"size of {array} is negative"
    elif length is not None and length * max(element_size, 1) > LARGEST_SIZE:
        code, message = "type-too-large", f"size of {array} is too large"
    else:
        if length == 0:
            message = f"ISO C forbids zero-size {array}"
            host.report(Diagnostic("extension", "zero-size-array", message, subject.position))
        report_nested_flexible(element, subject.position, records, host)
        return ArrayType(element, length)
    host.report(Diagnostic("error", code, message, subject.position))
    return None


def _function_returning(
    result: Type, step: FunctionStep, subject: DeclaredType, dialect: Dialect, host: Host
) -> Type | None:
    if isinstance(result, (ArrayType, FunctionType)):
        what = "an array" if isinstance(result, ArrayType) else "a function"
        message = f"{_named(subject)} declared as function returning {what}"
        host.report(Diagnostic("error", "invalid-result-type", message, subject.position))
        return None
    if dialect.standard != "c89":
        # Only in C89 do a result's qualifiers count towards compatibility.
        result = unqualified(result)
    parameters = [unqualified(parameter) for parameter in step.parameters]
    return FunctionType(result, parameters, step.is_variadic, step.has_prototype)


def _named(subject: DeclaredType) -> str:
    return f"'{subject.name}'" if subject.name else "type name"
