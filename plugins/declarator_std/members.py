"""The constraints on the members of a struct or union (6.5.2.1)."""

from __future__ import annotations

from typing import Final

from c89.contracts.declarator import DeclaredMember, MemberList
from c89.contracts.diagnostics import Diagnostic, Note
from c89.contracts.host import Host
from c89.contracts.type_rules import is_bool, lacks_length, size_of
from c89.contracts.types import (
    INT,
    NOT_ENUM,
    FunctionType,
    IntegerType,
    RecordType,
    RecordView,
    Type,
    VoidType,
)

# Beyond this, where gcc puts a bit-field depends on the instruction set that it is told to use.
_MOST_BIT_FIELD_ALIGNMENT: Final = 16


def check_members(subject: MemberList, records: RecordView, host: Host) -> bool:
    """Report what is wrong with the members, and say whether they can be laid out."""
    is_valid = True
    seen: dict[str, int] = {}
    for member in subject.members:
        width = member.width
        if width is not None:
            error = _bit_field_error(member, width)
        elif lacks_length(member.type):
            error = _flexible_error(member, subject)
        else:
            error = _object_error(member, records)
        if error is not None:
            host.report(error)
            is_valid = False
            continue
        _report_extension(member, records, host)
        names: list[str] = []
        _add_names(member.name, member.type, records, names)
        for name in names:
            if name in seen:
                notes = (Note(f"previous declaration of '{name}'", seen[name]),)
                message = f"duplicate member '{name}'"
                host.report(
                    Diagnostic("error", "duplicate-member", message, member.position, notes=notes)
                )
                is_valid = False
            seen.setdefault(name, member.position)
    if is_valid and subject.members and not seen:
        message = f"{'union' if subject.is_union else 'struct'} has no named members"
        host.report(Diagnostic("extension", "only-unnamed-members", message, subject.position))
    return is_valid


def report_nested_flexible(type: Type, position: int, records: RecordView, host: Host) -> None:
    """A struct with a flexible array member is no member or element itself (C99 6.7.2.1)."""
    if isinstance(type, RecordType):
        fields = records[type.record].fields
        if fields and lacks_length(fields[-1].type):
            message = "invalid use of structure with flexible array member"
            host.report(Diagnostic("extension", "flexible-array-member", message, position))


def _add_names(name: str, type: Type, records: RecordView, names: list[str]) -> None:
    """The names that a member gives its record: its own, or those in an anonymous member."""
    if name:
        names.append(name)
    elif isinstance(type, RecordType):
        for field in records[type.record].fields:
            _add_names(field.name, field.type, records, names)


def _flexible_error(member: DeclaredMember, subject: MemberList) -> Diagnostic | None:
    if subject.is_union:
        fault = "in union"
    elif member is not subject.members[-1]:
        fault = "not at end of struct"
    elif not any(other.name or other.width is None for other in subject.members[:-1]):
        fault = "in a struct with no named members"
    else:
        return None
    return _error(member, "flexible-array-member", f"flexible array member {fault}")


def _object_error(member: DeclaredMember, records: RecordView) -> Diagnostic | None:
    type = member.type
    if size_of(type, records) is not None:
        return None
    name = _shown(member)
    if isinstance(type, FunctionType):
        return _error(member, "function-member", f"field {name} declared as a function")
    if isinstance(type, VoidType):
        return _error(member, "incomplete-member", f"variable or field {name} declared void")
    return _error(member, "incomplete-member", f"field {name} has incomplete type")


def _bit_field_error(member: DeclaredMember, width: int) -> Diagnostic | None:
    type = member.type
    name = _shown(member)
    if not isinstance(type, IntegerType):
        return _error(member, "bit-field-type", f"bit-field {name} has invalid type")
    if width < 0:
        return _error(member, "bit-field-width", f"negative width in bit-field {name}")
    if width == 0 and member.name:
        return _error(member, "bit-field-width", f"zero width for bit-field {name}")
    if width > (1 if is_bool(type) else type.size * 8):
        return _error(member, "bit-field-width", f"width of {name} exceeds its type")
    if type.alignment > _MOST_BIT_FIELD_ALIGNMENT:
        message = f"bit-field {name} of a type aligned to {type.alignment} is not supported"
        return _error(member, "unsupported-attribute", message)
    return None


def _report_extension(member: DeclaredMember, records: RecordView, host: Host) -> None:
    type = member.type
    if member.width is None:
        if not member.name:
            message = "ISO C90 does not support unnamed structs/unions"
            host.report(Diagnostic("extension", "anonymous-member", message, member.position))
        elif lacks_length(type):
            message = "ISO C90 does not support flexible array members"
            host.report(Diagnostic("extension", "flexible-array-member", message, member.position))
        report_nested_flexible(type, member.position, records, host)
    elif isinstance(type, IntegerType) and not _is_standard_bit_field(type):
        message = f"type of bit-field {_shown(member)} is an extension"
        host.report(Diagnostic("extension", "bit-field-type", message, member.position))


def _is_standard_bit_field(type: IntegerType) -> bool:
    return is_bool(type) or (type.size == INT.size and type.enum == NOT_ENUM)


def _shown(member: DeclaredMember) -> str:
    return f"'{member.name or '<anonymous>'}'"


def _error(member: DeclaredMember, code: str, message: str) -> Diagnostic:
    return Diagnostic("error", code, message, member.position)
