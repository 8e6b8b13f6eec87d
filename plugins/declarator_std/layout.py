"""Struct and union layout (System V AMD64 ABI, 3.1.2).

Each member takes the lowest place that suits its alignment. A bit-field takes the next free bits
that lie within one aligned unit of its type, and shares that unit with whatever else fits there.

The rest is as gcc has it. `packed` takes away the alignment of a member's type, `aligned` adds
one, and `#pragma pack` caps the result. Under `packed` or the pragma, a bit-field takes the next
free bits wherever they lie. One of zero width heeds neither.
"""

from __future__ import annotations

from c89.contracts.declarator import DeclaratorAnswer, DeclaredMember, MemberList
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.type_rules import alignment_of, size_of
from c89.contracts.types import Bits, Field, Layout, RecordView
from c89.plugins.declarator_std.derivation import LARGEST_SIZE
from c89.plugins.declarator_std.members import check_members


def lay_out(subject: MemberList, records: RecordView, host: Host) -> DeclaratorAnswer:
    if check_members(subject, records, host):
        layout = _place_members(subject, records)
        if layout.size <= LARGEST_SIZE:
            return DeclaratorAnswer(None, layout, layout.size, layout.alignment)
        message = f"{'union' if subject.is_union else 'struct'} type is too large"
        host.report(Diagnostic("error", "type-too-large", message, subject.position))
    return DeclaratorAnswer(None, None, None, 1)


def _place_members(subject: MemberList, records: RecordView) -> Layout:
    fields: list[Field] = []
    pack = subject.pack
    alignment = max(subject.alignment, 1)
    used_bits = 0
    for member in subject.members:
        type = member.type
        natural = alignment_of(type, records)
        own = _capped(max(1 if member.is_packed else natural, member.alignment), pack)
        start = 0 if subject.is_union else used_bits
        width = member.width
        if width is None:
            start = _round_up(start, own * 8)
            width = (size_of(type, records) or 0) * 8
            fields.append(Field(member.name, type, start // 8, None, 0 if own == natural else own))
        elif width == 0:
            start = _round_up(start, max(natural, member.alignment) * 8)
            if subject.is_union:
                fields.append(Field("", type, 0, Bits(0, 0)))
        else:
            if pack:
                # Given both, gcc lets the pragma say how a bit-field's type aligns the record.
                own = max(own, min(natural, pack))
            size = size_of(type, records) or 0
            if _is_whole_integer(member, width, start):
                own = max(own, _capped(width // 8, pack))
                start = _asked_start(member, start, pack)
            else:
                start = _asked_start(member, start, pack)
                if not (pack or member.is_packed) and _spans_too_much(start, width, size, natural):
                    start = _round_up(start, natural * 8)
            fields.append(_bit_field(member, start, width, size, own))
        used_bits = max(used_bits, start + width)
        # Unnamed bit-fields do not affect the record's alignment.
        if member.name or member.width is None:
            alignment = max(alignment, own)
    return Layout(fields, _round_up(used_bits, alignment * 8) // 8, alignment)


def _is_whole_integer(member: DeclaredMember, width: int, start: int) -> bool:
    """gcc takes such a bit-field for a plain integer. It shows if its type was realigned."""
    return width in (8, 16, 32, 64) and start % width == 0 and not member.is_packed


def _asked_start(member: DeclaredMember, start: int, pack: int) -> int:
    return _round_up(start, _capped(member.alignment, pack) * 8) if member.alignment else start


def _spans_too_much(start: int, width: int, size: int, alignment: int) -> bool:
    """Whether the bits would touch more units of alignment than an object of their type does."""
    return start % (alignment * 8) + width > size // alignment * alignment * 8


def _bit_field(member: DeclaredMember, start: int, width: int, size: int, alignment: int) -> Field:
    is_whole = _is_whole_integer(member, width, start)
    offset = start % (size * 8)
    if alignment >= size and offset + width <= size * 8:
        return Field(
            member.name, member.type, (start - offset) // 8, Bits(offset, width, 0, is_whole)
        )
    offset = start % 8
    bits = Bits(offset, width, _round_up(offset + width, 8) // 8, is_whole)
    return Field(member.name, member.type, start // 8, bits, 1)


def _capped(alignment: int, pack: int) -> int:
    return min(alignment, pack) if pack else alignment


def _round_up(value: int, multiple: int) -> int:
    return (value + multiple - 1) // multiple * multiple
