"""What a load finds in a static object before anything has written it."""

from __future__ import annotations

from bisect import bisect_left
from typing import Final

from c89.contracts.ir import Constant, Data, DataAddress, DataBytes
from c89.contracts.ir_ops import MEMORY_SIZES, MemoryType

_ADDRESS_SIZE: Final = 8
_LARGEST_ADDEND: Final = 1 << 24


def initial_value(data: Data, start: int, type: MemoryType) -> Constant | None:
    """None for a long double, a part of an address, or bytes outside the object."""
    end = start + MEMORY_SIZES[type]
    if start < 0 or end > data.size or type == "f80":
        return None
    content = bytearray(end - start)
    after = bisect_left(data.pieces, end, key=_offset_of)
    for piece in data.pieces[max(after - len(content), 0) : after]:
        if isinstance(piece, DataBytes):
            first = max(start, piece.offset)
            shared = piece.data[first - piece.offset : end - piece.offset]
            content[first - start : first - start + len(shared)] = shared
        elif piece.offset == start and type == "ptr" and abs(piece.addend) < _LARGEST_ADDEND:
            return Constant("global", piece.addend, piece.symbol)
        elif piece.offset + _ADDRESS_SIZE > start:
            return None
    if type == "f32" or type == "f64":
        return Constant("float", int.from_bytes(content, "little"))
    return Constant("integer", int.from_bytes(content, "little", signed=type[0] != "u"))


def _offset_of(piece: DataBytes | DataAddress) -> int:
    return piece.offset
