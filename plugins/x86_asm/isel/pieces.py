"""Puts the bytes that a load would read together in a register, from the values stored there."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.machine import NONE, Address
from c89.contracts.x86 import FLOATING
from c89.plugins.x86_asm.isel.builder import Builder, displaced, signed

WHOLE_SIZES: Final = (1, 2, 4, 8)
"""Those that `load_piece` and `store_piece` take."""

_KINDS: Final = {4: "ss", 8: "sd"}


@final
class Piece:
    """`size` bytes at `offset`: those of `value` from its byte `skip` on, or else of `number`."""

    def __init__(self, offset: int, size: int, value: int, skip: int = 0, number: int = 0) -> None:
        self.offset = offset
        self.size = size
        self.value = value
        self.skip = skip
        self.number = number & ((1 << 8 * size) - 1)

    def part(self, start: int, size: int, origin: int) -> Piece:
        """The bytes from `start` on, with their offset counted from `origin`."""
        distance = start - self.offset
        number = self.number >> 8 * distance
        return Piece(start - origin, size, self.value, self.skip + distance, number)


def load_piece(out: Builder, address: Address, offset: int, size: int, is_floating: bool) -> Piece:
    if is_floating and size >= 4:
        opcode = "load" + _KINDS[size]
    else:
        opcode = "load64" if size == 8 else f"zext{size * 8}.rm"
    return Piece(offset, size, out.compute(opcode, [], None, displaced(address, offset)))


def store_piece(out: Builder, address: Address, piece: Piece) -> None:
    """Store at the piece's offset from `address`."""
    address = displaced(address, piece.offset)
    size, number = piece.size, signed(piece.number, piece.size * 8)
    alone = [piece.part(piece.offset, size, piece.offset)]
    if piece.value == NONE and number == signed(number, 32):
        out.add(f"mov{size * 8}.mi", [], number, address)
    elif size >= 4 and _is_floating(out, piece):
        out.add("store" + _KINDS[size], [join_floating(out, alone, size)], None, address)
    else:
        out.add(f"mov{size * 8}.mr", [join_general(out, alone)], None, address)


def join_general(out: Builder, pieces: list[Piece]) -> int:
    """The pieces are in order. The bytes between and above them come out as anything."""
    whole = NONE
    number = 0
    for piece in pieces:
        if piece.value == NONE:
            number |= piece.number << 8 * piece.offset
            continue
        bits = piece.value
        if _is_floating(out, piece):
            bits = out.compute(_KINDS[out.values[bits].width] + "_to_bits", [bits])
        if piece.skip:
            bits = out.compute("shr64.ri", [bits], 8 * piece.skip)
        if piece is not pieces[-1]:
            bits = _keep_low(out, bits, piece.size)
        if piece.offset:
            bits = out.compute("shl64.ri", [bits], 8 * piece.offset)
        whole = bits if whole == NONE else out.compute("or64.rr", [whole, bits])
    if whole == NONE:
        return out.integer(signed(number, 64))
    return out.compute("or64.rr", [whole, out.integer(signed(number, 64))]) if number else whole


def join_floating(out: Builder, pieces: list[Piece], size: int) -> int:
    if all(piece.value == NONE for piece in pieces):
        number = sum([piece.number << 8 * piece.offset for piece in pieces])
        return out.remakeable("load" + _KINDS[size], None, out.literal(number, size))
    first = pieces[0]
    if first.size == size and _is_floating(out, first):
        if out.values[first.value].width == size:
            return first.value
        if first.skip == 0 or first.skip == 4:
            return out.compute("high_ss" if first.skip else "low_ss", [first.value])
    if len(pieces) == 2 and first.size == pieces[1].size == 4:
        halves = [
            join_floating(out, [each.part(each.offset, 4, each.offset)], 4) for each in pieces
        ]
        return out.compute("pair_ss", halves)
    return out.compute("bits_to_" + _KINDS[size], [join_general(out, pieces)])


def _keep_low(out: Builder, value: int, size: int) -> int:
    if size in WHOLE_SIZES:
        return out.compute(f"zext{size * 8}.rr", [value])
    return out.compute("and64.rr", [value, out.integer((1 << 8 * size) - 1)])


def _is_floating(out: Builder, piece: Piece) -> bool:
    return piece.value != NONE and out.values[piece.value].register_class == FLOATING
