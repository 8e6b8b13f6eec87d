"""Rules for bitwise operations, shifts and changes of width."""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Instruction
from c89.core.kit.folding import NEGATED, width_of
from c89.plugins.pass_simplify import idioms, words
from c89.plugins.pass_simplify.ranges import NARROW_RANGES, whole_range
from c89.plugins.pass_simplify.rewriter import KEEP, Rewriter

_MOST_STRIPPED: Final = 4


def _low_mask(narrow: str) -> int:
    low, high = NARROW_RANGES[narrow]
    return high - low


def _bits_passed_on(code: Rewriter, op: str, right: int) -> int:
    """The bits of its first operand that an operation leaves as they are."""
    if op == "and":
        return code.number(right) or 0
    if op == "or" or op == "xor":
        return ~code.ranges.possible_bits(right)
    return _low_mask(op) if op in NARROW_RANGES else 0


def _demand(code: Rewriter, value: int, mask: int) -> int:
    """An earlier value that agrees with this one in `mask` (not 0), or else this one."""
    for _ in range(_MOST_STRIPPED):
        definition = code.definition(value)
        if definition is None:
            break
        op, left, right = definition.op, definition.arguments[0], definition.arguments[-1]
        if mask & ~_bits_passed_on(code, op, right) == 0:
            value = left
        elif (op == "or" or op == "xor") and mask & code.ranges.possible_bits(left) == 0:
            value = right
        else:
            break
    return value


def bitwise_and(code: Rewriter, instruction: Instruction) -> int:
    left, right = instruction.arguments
    mask = code.number(right)
    if mask is None:
        return left if left == right else KEEP
    possible = code.ranges.possible_bits(left)
    if possible & mask == 0:
        return code.integer(code.types[left], 0)
    if possible & ~mask == 0:
        return left
    simpler = _demand(code, left, mask)
    if simpler != left:
        return code.binary("and", simpler, right)
    halves = code.made_by(left, "or") if mask == 0xFFFF_FFFF else None
    if halves is not None:
        return idioms.narrow_rotation(code, halves.arguments[0], halves.arguments[1])
    inner = code.made_with_number(left, "and")
    return KEEP if inner is None else code.with_number("and", inner[0], inner[1] & mask)


def bitwise_or(code: Rewriter, instruction: Instruction) -> int:
    left, right = instruction.arguments
    number = code.number(right)
    if number == 0 or left == right:
        return left
    if number is None:
        word = words.join_loads(code, left, right)
        return idioms.choose_bits(code, left, right) if word == KEEP else word
    if number == -1:
        return right
    inner = code.made_with_number(left, "or")
    return KEEP if inner is None else code.with_number("or", inner[0], inner[1] | number)


def bitwise_xor(code: Rewriter, instruction: Instruction) -> int:
    left, right = instruction.arguments
    number = code.number(right)
    if number is None:
        return (
            code.integer(code.types[left], 0)
            if left == right
            else idioms.choose_bits(code, left, right)
        )
    if number == 0:
        return left
    if number == -1:
        return code.unary("not", left)
    test = code.definition(left)
    if number == 1 and test is not None and test.op in NEGATED:
        return code.emit(NEGATED[test.op], "i32", list(test.arguments))
    inner = code.made_with_number(left, "xor")
    return KEEP if inner is None else code.with_number("xor", inner[0], inner[1] ^ number)


def shift(code: Rewriter, instruction: Instruction) -> int:
    op = instruction.op
    value, count = instruction.arguments
    width = width_of(code.types[value])
    if code.number(value) == 0:
        return value
    if op == "ashr" and code.ranges.is_non_negative(value):
        return code.binary("lshr", value, count)
    places = code.number(count)
    if places is None:
        instruction.arguments[1] = _demand(code, count, width - 1)
        return KEEP
    if not 0 < places < width:
        return code.with_number(op, value, places % width) if places % width else value
    again = code.made_with_number(value, op)
    if again is not None and code.has_one_use(value):
        total = again[1] % width + places
        if total < width or op == "ashr":
            return code.with_number(op, again[0], min(total, width - 1))
        return code.integer(code.types[value], 0)
    if op == "shl":
        undone = code.made_with_number(value, "lshr") or code.made_with_number(value, "ashr")
        if undone is not None and undone[1] == places:
            return code.with_number("and", undone[0], -1 << places)
        return idioms.scaled_field(code, value, places)
    return _shift_right(code, instruction, places, width)


def _shift_right(code: Rewriter, instruction: Instruction, places: int, width: int) -> int:
    value, count = instruction.arguments
    if code.ranges.possible_bits(value) >> places == 0:
        return code.integer(code.types[value], 0)
    simpler = _demand(code, value, -1 << places)
    if simpler != value:
        return code.binary(instruction.op, simpler, count)
    undone = code.made_with_number(value, "shl")
    if instruction.op == "lshr" and undone is not None and undone[1] == places:
        return code.with_number("and", undone[0], (1 << width - places) - 1)
    return KEEP


def extend_narrow(code: Rewriter, instruction: Instruction) -> int:
    value = instruction.arguments[0]
    low, high = NARROW_RANGES[instruction.op]
    if code.ranges.lies_within(value, low, high):
        return value
    simpler = _demand(code, value, high - low)
    return KEEP if simpler == value else code.unary(instruction.op, simpler)


def extend(code: Rewriter, instruction: Instruction) -> int:
    value = instruction.arguments[0]
    is_signed = instruction.op == "sext"
    truncation = code.made_by(value, "trunc")
    if truncation is not None:
        low, high = whole_range("i32") if is_signed else (0, 0xFFFF_FFFF)
        if code.ranges.lies_within(truncation.arguments[0], low, high):
            return truncation.arguments[0]
    # Zero extension is often free, because 32-bit instructions clear the high half.
    if is_signed and code.ranges.is_non_negative(value):
        return code.emit("zext", "i64", [value])
    return KEEP


def truncate(code: Rewriter, instruction: Instruction) -> int:
    value = instruction.arguments[0]
    extension = code.made_by(value, "sext") or code.made_by(value, "zext")
    if extension is not None:
        return extension.arguments[0]
    simpler = _demand(code, value, 0xFFFF_FFFF)
    return KEEP if simpler == value else code.emit("trunc", "i32", [simpler])


def store(code: Rewriter, instruction: Instruction) -> int:
    """A narrow store needs only the low bits."""
    access, arguments = instruction.access, instruction.arguments
    if access is not None and access.type in NARROW_RANGES:
        arguments[1] = _demand(code, arguments[1], _low_mask(access.type))
    return KEEP
