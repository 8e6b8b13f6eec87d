"""Arithmetic on lanes of `width` bytes, with a sequence for each operation that SSE2 lacks."""

from __future__ import annotations

from typing import Final

from c89.plugins.x86_asm.isel.builder import signed
from c89.plugins.x86_asm.vectors.code import Code
from c89.plugins.x86_asm.vectors.nests import Unfit

Mask = tuple[int, bool]
"""Lanes of all ones where a condition holds, and whether they are the other way round."""

_LETTERS: Final = {1: "b", 2: "w", 4: "d", 8: "q"}
FLOATING_KINDS: Final = {4: "ps", 8: "pd"}
_UNPACKINGS: Final = {1: "bw", 2: "wd", 4: "dq"}
_SHIFTS: Final = {"shl": "psll", "lshr": "psrl", "ashr": "psra"}


def _picking(first: int, second: int, third: int, fourth: int) -> int:
    """The immediate of a shuffle."""
    return signed(first | second << 2 | third << 4 | fourth << 6, 8)


_EVENS: Final = _picking(0, 2, 0, 2)
_BACKWARDS: Final = _picking(3, 2, 1, 0)


def combine(code: Code, op: str, left: int, right: int, width: int) -> int:
    """`op` is add, sub, and, or or xor."""
    suffix = _LETTERS[width] if op == "add" or op == "sub" else ""
    if op != "sub" and code.is_invariant[left]:
        # The first operand is overwritten, so an invariant would have to be copied in every turn.
        left, right = right, left
    return code.compute("p" + op + suffix, [left, right])


def with_number(code: Code, op: str, vector: int, number: int, width: int) -> int:
    return combine(code, op, vector, code.constant([number], width), width)


def spread(code: Code, vector: int, width: int) -> int:
    """The lowest lane, in all of them."""
    while width < 4:
        vector = interleave(code, vector, vector, width, False)
        width *= 2
    return code.compute("pshufd", [vector], 0 if width == 4 else _picking(0, 1, 0, 1))


def second_lane(code: Code, vector: int, width: int) -> int:
    """It comes first."""
    if width == 8:
        return code.compute("pshufd", [vector], _picking(2, 3, 2, 3))
    return shift(code, "lshr", vector, 8 * width, 8)


def reverse(code: Code, vector: int, width: int) -> int:
    turned = code.compute("pshufd", [vector], _picking(2, 3, 0, 1) if width == 8 else _BACKWARDS)
    for half in (2, 1):
        if half >= width:
            up, down = [shift(code, op, turned, 8 * half, 2 * half) for op in ("shl", "lshr")]
            turned = code.compute("por", [up, down])
    return turned


def interleave(code: Code, low: int, high: int, width: int, is_upper: bool) -> int:
    """Lanes of twice the width, with their halves from the lower or upper lanes of two vectors."""
    return code.compute(("punpckh" if is_upper else "punpckl") + _UNPACKINGS[width], [low, high])


def extend(code: Code, vector: int, width: int, is_upper: bool, is_signed: bool) -> int:
    filling = code.constant([0], width)
    if is_signed:
        filling = greater(code, filling, vector, width)
    return interleave(code, vector, filling, width, is_upper)


def pack(code: Code, low: int, high: int, width: int) -> int:
    """Two vectors in lanes half as wide, which must hold their numbers as signed ones."""
    if width == 8:
        return code.compute("shufps", [low, high], _EVENS)
    return code.compute("packssdw" if width == 4 else "packsswb", [low, high])


def evens_then_odds(code: Code, first: int, second: int) -> int:
    """For lanes of four bytes."""
    return code.compute("shufps", [first, second], _picking(0, 2, 1, 3))


def extend_in_place(code: Code, vector: int, size: int, width: int, is_signed: bool) -> int:
    """Extend the low `size` bytes of each lane."""
    if not is_signed:
        return with_number(code, "and", vector, (1 << 8 * size) - 1, width)
    places = 8 * (width - size)
    return shift(code, "ashr", shift(code, "shl", vector, places, width), places, width)


def shift(code: Code, op: str, vector: int, places: int, width: int) -> int:
    bits = 8 * width
    if places >= bits and op != "ashr":
        return code.constant([0], width)
    places = min(places, bits - 1)
    if places == 0:
        return vector
    if op == "ashr" and (width == 1 or width == 8):
        sign = 1 << bits - 1 - places
        flipped = with_number(code, "xor", shift(code, "lshr", vector, places, width), sign, width)
        return with_number(code, "sub", flipped, sign, width)
    if width == 1:
        kept = 0xFF << places if op == "shl" else 0xFF >> places
        return with_number(code, "and", shift(code, op, vector, places, 2), kept, 1)
    return code.compute(_SHIFTS[op] + _LETTERS[width] + ".ri", [vector], places)


def shift_by_vector(code: Code, op: str, vector: int, places: int, width: int) -> int:
    """`places` has the count in its lowest lane."""
    if op == "ashr" and width == 8:
        raise Unfit
    count = with_number(code, "and", places, 8 * width - 1, 8)
    return code.compute(_SHIFTS[op] + _LETTERS[width] + ".rr", [vector, count])


def multiply(code: Code, left: int, right: int, width: int) -> int:
    """For lanes of two bytes or more."""
    if width == 2:
        return code.compute("pmullw", [left, right])
    high_left, high_right = shift(code, "lshr", left, 32, 8), shift(code, "lshr", right, 32, 8)
    if width == 4:
        odds = code.compute("pmuludq", [high_left, high_right])
        mixed = code.compute("shufps", [code.compute("pmuludq", [left, right]), odds], _EVENS)
        return code.compute("pshufd", [mixed], _picking(0, 2, 1, 3))
    one = code.compute("pmuludq", [high_left, right])
    crossed = combine(code, "add", one, code.compute("pmuludq", [high_right, left]), 8)
    low = code.compute("pmuludq", [left, right])
    return combine(code, "add", low, shift(code, "shl", crossed, 32, 8), 8)


def multiply_by_shifts(code: Code, vector: int, factor: int, width: int) -> int | None:
    """For a factor that is a power of two, or the sum or difference of two."""
    lowest = factor & -factor
    if factor <= 0 or ((factor + lowest).bit_count() > 1 and factor.bit_count() > 2):
        return None
    small = shift(code, "shl", vector, lowest.bit_length() - 1, width)
    if factor == lowest:
        return small
    op, rest = ("add", factor - lowest) if factor.bit_count() == 2 else ("sub", factor + lowest)
    return combine(code, op, shift(code, "shl", vector, rest.bit_length() - 1, width), small, width)


def equal(code: Code, left: int, right: int, width: int) -> int:
    if width < 8:
        return code.compute("pcmpeq" + _LETTERS[width], [left, right])
    halves = equal(code, left, right, 4)
    return code.compute("pand", [code.compute("pshufd", [halves], _picking(1, 0, 3, 2)), halves])


def greater(code: Code, left: int, right: int, width: int, is_signed: bool = True) -> int:
    if width == 8:
        raise Unfit
    if not is_signed:
        sign = 1 << 8 * width - 1
        left = with_number(code, "xor", left, sign, width)
        right = with_number(code, "xor", right, sign, width)
    return code.compute("pcmpgt" + _LETTERS[width], [left, right])


def extreme(code: Code, is_most: bool, left: int, right: int, width: int, is_signed: bool) -> int:
    if width == (2 if is_signed else 1):
        opcode = ("pmax" if is_most else "pmin") + ("sw" if is_signed else "ub")
        return code.compute(opcode, [left, right])
    mask = greater(code, right, left, width, is_signed)
    return blend(code, mask, right, left) if is_most else blend(code, mask, left, right)


def join_masks(code: Code, needs_both: bool, one: Mask, other: Mask) -> Mask:
    if one[1] == other[1]:
        return code.compute("pand" if needs_both != one[1] else "por", [one[0], other[0]]), one[1]
    plain, inverted = (other[0], one[0]) if one[1] else (one[0], other[0])
    if needs_both:
        return code.compute("pandn", [inverted, plain]), False
    return code.compute("pandn", [plain, inverted]), True


def blend(code: Code, mask: int, chosen: int, other: int) -> int:
    """`chosen` where the mask is set, and `other` elsewhere."""
    if code.is_zero(chosen):
        return code.compute("pandn", [mask, other])
    kept = combine(code, "and", chosen, mask, 1)
    if code.is_zero(other):
        return kept
    return code.compute("por", [kept, code.compute("pandn", [mask, other])])
