"""The constraints on the members of a struct or union (6.5.2.1)."""

from __future__ import annotations

from c89.contracts.declarator import DeclaredMember, MemberList
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.type_rules import size_of
from c89.contracts.types import (
    INT,
    NOT_ENUM,
    ArrayType,
    FunctionType,
    IntegerType,
    RecordType,
    RecordView,
    Type,
    VoidType,
)


def check_members(subject: MemberList, records: RecordView, host: Host) -> bool:
    """Report what is wrong with the members, and say whether they can be laid out."""
    is_valid = True
    seen: set[str] = set()
    for member in subject.members:
        width = member.width
        error = _object_error(member, records) if width is None else _bit_field_error(member, width)
        if error is not None:
            host.report(error)
            is_valid = False
            continue
        _report_extension(member, host)
        for name in _names_given(member.name, member.type, records):
            if name in seen:
                host.report(_error(member, "duplicate-member", f"duplicate member '{name}'"))
                is_valid = False
            seen.add(name)
    if is_valid and subject.members and not seen:
        message = f"{'union' if subject.is_union else 'struct'} has no named members"
        host.report(Diagnostic("extension", "no-named-members", message, subject.position))
    return is_valid


def _names_given(name: str, type: Type, records: RecordView) -> list[str]:
    """The names that a member gives its record: its own, or those in an anonymous member."""
    if name:
        return [name]
    names: list[str] = []
    if isinstance(type, RecordType):
        for field in records[type.record].fields:
            names += _names_given(field.name, field.type, records)
    return names


def _object_error(member: DeclaredMember, records: RecordView) -> Diagnostic | None:
    type = member.type
    if size_of(type, records) is not None:
        return None
    name = _shown(member)
    if isinstance(type, ArrayType):
        message = f"flexible array member {name} is not supported"
        return _error(member, "flexible-array-member", message)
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
    if width > type.size * 8:
        return _error(member, "bit-field-width", f"width of {name} exceeds its type")
    return None


def _report_extension(member: DeclaredMember, host: Host) -> None:
    type = member.type
    if member.width is None:
        if not member.name:
            message = "ISO C90 does not support unnamed structs/unions"
            host.report(Diagnostic("extension", "anonymous-member", message, member.position))
    elif isinstance(type, IntegerType) and (type.size != INT.size or type.enum != NOT_ENUM):
        message = f"type of bit-field {_shown(member)} is an extension"
        host.report(Diagnostic("extension", "bit-field-type", message, member.position))


def _shown(member: DeclaredMember) -> str:
    return f"'{member.name or '<anonymous>'}'"


def _error(member: DeclaredMember, code: str, message: str) -> Diagnostic:
    return Diagnostic("error", code, message, member.position)
