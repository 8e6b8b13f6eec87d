"""What an ELF executable says of its own size."""

from __future__ import annotations

import hashlib
import struct
from pathlib import Path
from typing import NamedTuple

from c89.core.bench.plan import Record

_ELF_64 = b"\x7fELF\x02\x01"
_SECTION_TABLE = struct.Struct("<40xQ12xH")
_SECTION = struct.Struct("<4xIQ8xQQI20x")
_SYMBOL = struct.Struct("<IB11xQ")
_IS_CODE = 4
_SYMBOL_TABLE = 2
_FUNCTION = 2


class _Section(NamedTuple):
    kind: int
    flags: int
    offset: int
    size: int
    link: int


def inspect(path: str, record: Record) -> None:
    """Add the digest, and the size of the code and of each function that has a symbol."""
    image = Path(path).read_bytes()
    record.digest = hashlib.sha256(image).hexdigest()
    if not image.startswith(_ELF_64):
        return
    start, count = _SECTION_TABLE.unpack_from(image)
    table = image[start : start + count * _SECTION.size]
    sections = [_Section(*fields) for fields in _SECTION.iter_unpack(table)]
    record.code_bytes = sum(each.size for each in sections if each.flags & _IS_CODE) or None
    for section in sections:
        if section.kind != _SYMBOL_TABLE:
            continue
        symbols = image[section.offset : section.offset + section.size]
        for name_offset, kind, size in _SYMBOL.iter_unpack(symbols):
            if kind & 0xF == _FUNCTION and size:
                at = sections[section.link].offset + name_offset
                # gcc names the parts of a function NAME.cold, NAME.part.0 and so on.
                name = image[at : image.index(0, at)].decode("latin-1").partition(".")[0]
                figures = record.functions.setdefault(name, {})
                figures["code_bytes"] = figures.get("code_bytes", 0) + size
