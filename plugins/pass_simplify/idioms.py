"""Longer patterns of bit operations that a few instructions can do."""

from __future__ import annotations

from c89.plugins.pass_simplify.rewriter import KEEP, Rewriter


def choose_bits(code: Rewriter, left: int, right: int) -> int:
    """`mask & one | ~mask & other`, with `|` or `^`, is `(one ^ other) & mask ^ other`."""
    first, second = code.made_by(left, "and"), code.made_by(right, "and")
    if first is None or second is None or not code.has_one_use(left) or not code.has_one_use(right):
        return KEEP
    for chosen, rest in ((first.arguments, second.arguments), (second.arguments, first.arguments)):
        for index in (0, 1):
            inverse = code.made_by(rest[index], "not")
            if inverse is not None and inverse.arguments[0] in chosen:
                mask, other = inverse.arguments[0], rest[1 - index]
                difference = code.binary("xor", chosen[1 - chosen.index(mask)], other)
                return code.binary("xor", code.binary("and", difference, mask), other)
    return KEEP


def narrow_rotation(code: Rewriter, left: int, right: int) -> int:
    """The low half of `x << n | x >> 32 - n`, as portable code spells it in an unsigned long."""
    up = code.made_with_number(left, "shl") or code.made_with_number(right, "shl")
    down = code.made_with_number(left, "lshr") or code.made_with_number(right, "lshr")
    if up is None or down is None or not 0 < up[1] < 32 or up[1] + down[1] != 32:
        return KEEP
    is_same = down[0] == up[0] or code.made_with_number(down[0], "and") == (up[0], 0xFFFF_FFFF)
    if not is_same or not code.ranges.lies_within(down[0], 0, 0xFFFF_FFFF):
        return KEEP
    half = code.emit("trunc", "i32", [up[0]])
    raised, lowered = code.with_number("shl", half, up[1]), code.with_number("lshr", half, down[1])
    return code.emit("zext", "i64", [code.binary("or", raised, lowered)])


def scaled_field(code: Rewriter, value: int, places: int) -> int:
    """`(x >> n & mask) << places` needs only one shift. Small scales are free in an address."""
    extension = code.made_by(value, "zext")
    narrow = value if extension is None else extension.arguments[0]
    masked = code.made_with_number(narrow, "and")
    if masked is None or places <= 3 or not 0 < masked[1] << places < 1 << 31:
        return KEEP
    shifted = code.made_with_number(masked[0], "lshr")
    if shifted is None or not places <= shifted[1] < 32:
        return KEEP
    if not all(code.has_one_use(step) for step in (value, narrow, masked[0])):
        return KEEP
    moved = code.with_number("lshr", shifted[0], shifted[1] - places)
    field = code.with_number("and", moved, masked[1] << places)
    return field if extension is None else code.emit("zext", "i64", [field])
