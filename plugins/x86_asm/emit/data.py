"""Static objects: the choice of section, and their bytes."""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Data, DataAddress
from c89.plugins.x86_asm.emit.symbols import declare, declare_common, quote, spell

_BYTES_PER_LINE: Final = 64
_NUMBER_DIRECTIVES: Final = {1: ".byte", 2: ".short", 4: ".long", 8: ".quad"}


def write_data(objects: list[Data], lines: list[str]) -> None:
    current = ""
    for data in objects:
        if data.is_common:
            lines.extend(declare_common(data))
            continue
        section = _section(data)
        if section != current:
            lines.append(section)
            current = section
        if data.alignment > 1:
            lines.append(f"\t.balign {data.alignment}")
        lines.extend(declare(data.name, data.linkage, data.visibility, "object"))
        _write_content(data, lines)
        if not data.name.startswith("."):
            lines.append(f"\t.size {spell(data.name)}, {data.size}")


def _section(data: Data) -> str:
    has_addresses = False
    is_zero = True
    for piece in data.pieces:
        if isinstance(piece, DataAddress):
            has_addresses = True
        elif not _is_zero(piece.data):
            is_zero = False
    if not data.is_read_only:
        return "\t.bss" if is_zero and not has_addresses else "\t.data"
    # The loader must write the addresses before it protects the page.
    return '\t.section .data.rel.ro,"aw"' if has_addresses else "\t.section .rodata"


def _write_content(data: Data, lines: list[str]) -> None:
    written = 0
    for piece in data.pieces:
        if isinstance(piece, DataAddress):
            addend = f"{piece.addend:+}" if piece.addend else ""
            _write_zeros(piece.offset - written, lines)
            lines.append(f"\t.quad {spell(piece.symbol)}{addend}")
            written = piece.offset + 8
            continue
        for start in range(0, len(piece.data), _BYTES_PER_LINE):
            chunk = piece.data[start : start + _BYTES_PER_LINE]
            if not _is_zero(chunk):
                _write_zeros(piece.offset + start - written, lines)
                lines.append(_bytes_line(chunk, data.alignment))
                written = piece.offset + start + len(chunk)
    _write_zeros(data.size - written, lines)


def _bytes_line(chunk: bytes, alignment: int) -> str:
    if len(chunk) in _NUMBER_DIRECTIVES and len(chunk) <= alignment:
        return f"\t{_NUMBER_DIRECTIVES[len(chunk)]} {int.from_bytes(chunk, 'little'):#x}"
    return "\t.ascii " + quote(chunk.decode("latin-1"))


def _write_zeros(count: int, lines: list[str]) -> None:
    if count > 0:
        lines.append(f"\t.zero {count}")


def _is_zero(content: bytes) -> bool:
    return content.count(0) == len(content)
