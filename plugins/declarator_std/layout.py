"""Struct and union layout (System V AMD64 ABI, 3.1.2).

Each member takes the lowest place that suits its alignment. A bit-field takes the next free bits
that lie within one aligned unit of its type, and shares that unit with whatever else fits there.
"""

from __future__ import annotations

from c89.contracts.declarator import DeclaratorAnswer, MemberList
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
    alignment = 1
    used_bits = 0
    for member in subject.members:
        member_alignment = alignment_of(member.type, records)
        unit_bits = member_alignment * 8
        start = 0 if subject.is_union else used_bits
        width = member.width
        if width is None:
            start = _round_up(start, unit_bits)
            width = (size_of(member.type, records) or 0) * 8
            fields.append(Field(member.name, member.type, start // 8))
        elif width == 0 and not subject.is_union:
            start = _round_up(start, unit_bits)
        else:
            if start % unit_bits + width > unit_bits:
                start = _round_up(start, unit_bits)
            unit_offset = start // unit_bits * member_alignment
            bits = Bits(start % unit_bits, width)
            fields.append(Field(member.name, member.type, unit_offset, bits))
        used_bits = max(used_bits, start + width)
        # Unnamed bit-fields do not affect the record's alignment.
        if member.name or member.width is None:
            alignment = max(alignment, member_alignment)
    return Layout(fields, _round_up(used_bits, alignment * 8) // 8, alignment)


def _round_up(value: int, multiple: int) -> int:
    return (value + multiple - 1) // multiple * multiple
