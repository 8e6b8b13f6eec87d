"""A declared type as C writes it, or a layout with one line for each field."""

from __future__ import annotations

from c89.contracts.base import ByteText
from c89.contracts.declarator import DeclaratorAnswer, DeclaratorRequest, DeclaredType
from c89.contracts.type_rules import spell
from c89.contracts.types import Bits, Layout


def render(request: DeclaratorRequest, answer: DeclaratorAnswer) -> ByteText:
    subject = request.subject
    if isinstance(subject, DeclaredType):
        if answer.type is not None:
            size = "no size" if answer.size is None else _measures(answer.size, answer.alignment)
            return f"{spell(answer.type, subject.name)}: {size}\n"
    elif answer.layout is not None:
        return render_layout("union" if subject.is_union else "struct", answer.layout)
    return "error\n"


def render_layout(title: str, layout: Layout) -> ByteText:
    lines = [f"{title}: {_measures(layout.size, layout.alignment)}\n"]
    for field in layout.fields:
        text = f"{render_place(field.offset, field.bits)} {spell(field.type, field.name)}"
        lines.append(f"  {text}{render_alignment(field.alignment or field.type.alignment)}\n")
    return "".join(lines)


def render_place(offset: int, bits: Bits | None) -> str:
    """`+8`, or for three bits that start at bit 5 of the unit there, `+8.5:3`.

    A packed unit's bytes follow: `+8.5:4/2`.
    """
    if bits is None:
        return f"+{offset}"
    unit = f"/{bits.packed_bytes}" if bits.packed_bytes else ""
    return f"+{offset}.{bits.offset}:{bits.width}{unit}"


def render_alignment(alignment: int) -> str:
    return f", aligned to {alignment}" if alignment else ""


def _measures(size: int, alignment: int) -> str:
    return f"size {size}, alignment {alignment}"
