"""The task "layout". The model places each member; names, types and widths are copied through."""

from __future__ import annotations

import re
from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.declarator import (
    DeclaratorAnswer,
    DeclaratorRequest,
    DeclaredMember,
    MemberList,
)
from c89.contracts.types import Bits, Field, Layout
from c89.core.agent import AgentHost, Json, Notation, Piece
from c89.plugins.declarator_agent.measures import with_measures

_UNNAMED: Final = "(unnamed)"
_PLACE = re.compile(
    r"(?P<name>\S+) at (?P<offset>\d{1,30})"
    r"(?: aligned (?P<alignment>\d{1,30})| bit (?P<bit>\d{1,3})(?: in (?P<bytes>\d) bytes?)?)?",
    re.ASCII,
)


def layout_piece(
    request: DeclaratorRequest, subject: MemberList, host: AgentHost
) -> Piece[DeclaratorAnswer]:
    notation = Notation(request.dialect)
    kind = "union" if subject.is_union else "struct"
    shown = {
        "kind": kind,
        "members": [_shown(member, notation) for member in subject.members],
        "aligned": subject.alignment,
        "pack": subject.pack,
    }

    def read(output: Json) -> DeclaratorAnswer:
        positions = {member.name or _UNNAMED: member.position for member in subject.members}
        is_refused = False
        for each in output["errors"]:
            position = positions.get(each["member"], subject.position)
            finding = host.diagnostic(each["code"], each["message"], position)
            is_refused |= finding.kind == "error"
            host.report(finding)
        if is_refused:
            return DeclaratorAnswer(None, None, None, 1)
        fields = _fields(subject, output["places"])
        layout = Layout(fields, int(output["size"]), int(output["alignment"]))
        answer = DeclaratorAnswer(None, layout, layout.size, layout.alignment)
        host.check(request, answer)
        return answer

    names = ", ".join(member.name or _UNNAMED for member in subject.members[:3])
    about = f"the {kind} {{{names}{', ...' * (len(subject.members) > 3)}}}"
    return Piece("layout", about, with_measures(shown, notation, request.records), read)


def _shown(member: DeclaredMember, notation: Notation) -> str:
    parts = [f"{member.name or _UNNAMED}: {notation.write(member.type)}"]
    if member.width is not None:
        parts.append(f"width {member.width}")
    if member.is_packed:
        parts.append("packed")
    if member.alignment:
        parts.append(f"aligned {member.alignment}")
    return ", ".join(parts)


def _fields(subject: MemberList, places: list[str]) -> list[Field]:
    placed = [member for member in subject.members if member.width != 0 or subject.is_union]
    if len(places) != len(placed):
        raise Breach("fields", f"{len(placed)} members need a place, and not {len(places)}")
    return [_field(member, place) for member, place in zip(placed, places)]


def _field(member: DeclaredMember, place: str) -> Field:
    name, width = member.name or _UNNAMED, member.width
    found = _PLACE.fullmatch(place.strip())
    if found is None or found["name"] != name or (found["bit"] is None) != (width is None):
        form = f"{name} at OFFSET" + ("" if width is None else " bit BIT")
        raise Breach("fields", f"expected a place of the form '{form}', not {place[:60]!r}")
    offset = int(found["offset"])
    if width is None:
        return Field(member.name, member.type, offset, None, int(found["alignment"] or 0))
    bit, packed_bytes = int(found["bit"]), int(found["bytes"] or 0)
    # Like the alignment of a packed unit, this only restates the place.
    is_whole = width in (8, 16, 32, 64) and not member.is_packed and (offset * 8 + bit) % width == 0
    bits = Bits(bit, width, packed_bytes, is_whole)
    return Field(member.name, member.type, offset, bits, 1 if packed_bytes else 0)
