"""Members of structs and unions (6.3.2.3), those of anonymous members included."""

from __future__ import annotations

from typing import Final

from c89.contracts import ast, typed
from c89.contracts.type_rules import qualifiers_of, with_qualifiers
from c89.contracts.types import Field, PointerType, RecordType, Type
from c89.plugins.typecheck_std.job import Job, Refusal, quoted
from c89.plugins.typecheck_std.objects import read, require_defined
from c89.plugins.typecheck_std.records import facts_of

# A hint costs a search, and the host shows no more errors than this.
_MOST_HINTS: Final = 100


def select_member(job: Job, base: typed.Expression, node: ast.Member) -> typed.Expression:
    position = node.position
    type = base.type
    if node.is_arrow:
        pointer = read(job, base)
        type = pointer.type
        if not isinstance(type, PointerType):
            message = f"invalid type argument of '->' (have {quoted(type)})"
            if isinstance(type, RecordType):
                message += "; did you mean to use '.'?"
            raise Refusal("pointer-required", message, position)
        base = typed.Dereference(type.target, position, pointer)
    elif isinstance(type, PointerType) and isinstance(type.target, RecordType):
        name = job.name_of(base)
        what = f"'{name}'" if name else f"the operand of '.{node.name}'"
        message = f"{what} is a pointer; did you mean to use '->'?"
        raise Refusal("record-required", message, position)
    field = field_of(job, base.type, node)
    member_type = _inherit(field.type, base.type)
    return typed.Member(member_type, position, base, field.offset, field.bits, field.alignment)


def field_of(job: Job, type: Type, node: ast.Member) -> Field:
    """The member that `node` names, with its offset from the start of `type`."""
    if not isinstance(type, RecordType):
        message = f"request for member '{node.name}' in something not a structure or union"
        code = "record-pointer-required" if node.is_arrow else "record-required"
        raise Refusal(code, message, node.position)
    code = "no-such-target-member" if node.is_arrow else "no-such-member"
    require_defined(job, type, node.position, code)
    index = index_of_member(job, type, node.name, code, node.position)
    field = job.records[type.record].fields[index]
    if field.name:
        return field
    inner = field_of(job, field.type, node)
    inner_type = _inherit(inner.type, field.type)
    return Field(node.name, inner_type, field.offset + inner.offset, inner.bits, inner.alignment)


def index_of_member(job: Job, record: RecordType, name: str, code: str, position: int) -> int:
    """The index of the field that has this name, or of the anonymous one that holds it."""
    facts = facts_of(record, job.records)
    index = facts.indices.get(name)
    if index is None:
        from c89.core.kit.spelling import closest

        facts.misses += 1
        meant = closest(name, facts.indices) if facts.misses <= _MOST_HINTS else None
        hint = "" if meant is None else f"; did you mean '{meant}'?"
        raise Refusal(code, f"{quoted(record)} has no member named '{name}'{hint}", position)
    return index


def _inherit(member: Type, whole: Type) -> Type:
    if not whole.qualifiers:
        return member
    return with_qualifiers(member, qualifiers_of(member) | whole.qualifiers)
