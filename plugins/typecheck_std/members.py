"""Members of structs and unions (6.3.2.3), those of anonymous members included."""

from __future__ import annotations

from c89.contracts import ast, typed
from c89.contracts.type_rules import qualifiers_of, with_qualifiers
from c89.contracts.types import Field, PointerType, RecordType, Type
from c89.plugins.typecheck_std.job import Job, Refusal, quoted
from c89.plugins.typecheck_std.objects import read, require_defined


def select_member(job: Job, base: typed.Expression, node: ast.Member) -> typed.Expression:
    position = node.position
    if node.is_arrow:
        pointer = read(job, base)
        type = pointer.type
        if not isinstance(type, PointerType):
            message = f"invalid type argument of '->' (have {quoted(type)})"
            raise Refusal("pointer-required", message, position)
        base = typed.Dereference(type.target, position, pointer)
    field = field_of(job, base.type, node)
    member_type = _inherit(field.type, base.type)
    return typed.Member(member_type, position, base, field.offset, field.bits)


def field_of(job: Job, type: Type, node: ast.Member) -> Field:
    """The member that `node` names, with its offset from the start of `type`."""
    if not isinstance(type, RecordType):
        message = f"request for member '{node.name}' in something not a structure or union"
        code = "record-pointer-required" if node.is_arrow else "record-required"
        raise Refusal(code, message, node.position)
    missing = "no-such-target-member" if node.is_arrow else "no-such-member"
    require_defined(job, type, node.position, missing)
    field = _find(job, type, node.name)
    if field is None:
        message = f"{quoted(type)} has no member named '{node.name}'"
        raise Refusal(missing, message, node.position)
    return field


def _find(job: Job, record: RecordType, name: str) -> Field | None:
    for field in job.records[record.record].fields:
        if field.name == name:
            return field
        if not field.name and isinstance(field.type, RecordType):
            inner = _find(job, field.type, name)
            if inner is not None:
                type = _inherit(inner.type, field.type)
                return Field(name, type, field.offset + inner.offset, inner.bits)
    return None


def _inherit(member: Type, whole: Type) -> Type:
    if not whole.qualifiers:
        return member
    return with_qualifiers(member, qualifiers_of(member) | whole.qualifiers)
