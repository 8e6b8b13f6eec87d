"""Division and remainder by constants, as multiplications and shifts.

After Granlund and Montgomery, "Division by invariant integers using multiplication" (1994): with
`magic` just above 2**places / divisor, `x * magic >> places` is the quotient as long as the excess,
times the largest `x`, stays below 2**places.
"""

from __future__ import annotations

from c89.contracts.ir import Instruction
from c89.core.kit.folding import unsigned, width_of
from c89.plugins.pass_simplify.arithmetic import exact_log2
from c89.plugins.pass_simplify.rewriter import KEEP, Rewriter


def divide(code: Rewriter, instruction: Instruction) -> int:
    """The rule for all of sdiv, udiv, srem and urem."""
    dividend, right = instruction.arguments
    is_signed = instruction.op == "sdiv" or instruction.op == "srem"
    is_remainder = instruction.op == "srem" or instruction.op == "urem"
    ranges = code.ranges
    if is_signed and ranges.is_non_negative(dividend) and ranges.is_non_negative(right):
        return code.binary("urem" if is_remainder else "udiv", dividend, right)
    divisor = code.number(right)
    if not divisor:
        return KEEP
    first_new_value = len(code.types)
    if is_signed:
        result = _signed_quotient(code, dividend, abs(divisor))
        if divisor < 0:
            result = code.unary("neg", result)
    else:
        divisor = unsigned(divisor, code.types[right])
        if is_remainder and exact_log2(divisor) is not None:
            return code.with_number("and", dividend, divisor - 1)
        result = _unsigned_quotient(code, dividend, divisor)
    if is_remainder:
        result = code.binary("sub", dividend, code.binary("mul", result, right))
    if result >= first_new_value and result not in code.constants:
        ranges.divisions[result] = instruction
    return result


def _magic(divisor: int, largest: int, places: int) -> tuple[int, int]:
    """The multiplier and the shift, of at least `places`, for dividends up to `largest`."""
    while True:
        magic = (1 << places) // divisor + 1
        if (magic * divisor - (1 << places)) * largest < 1 << places:
            return magic, places
        places += 1


def _unsigned_quotient(code: Rewriter, dividend: int, divisor: int) -> int:
    width = width_of(code.types[dividend])
    places = exact_log2(divisor)
    if places is not None:
        return code.with_number("lshr", dividend, places)
    low, high = code.ranges.here(dividend)
    largest = high if low >= 0 else (1 << width) - 1
    if largest < 2 * divisor:
        reaches = code.with_number("uge", dividend, divisor)
        return reaches if width == 32 else code.emit("zext", "i64", [reaches])
    if width == 64:
        return _unsigned_wide_quotient(code, dividend, divisor, largest)
    wide = code.emit("zext", "i64", [dividend])
    return code.emit("trunc", "i32", [_unsigned_wide_quotient(code, wide, divisor, largest)])


def _unsigned_wide_quotient(code: Rewriter, dividend: int, divisor: int, largest: int) -> int:
    magic, places = _magic(divisor, largest, 0)
    if magic * largest < 1 << 64:
        return code.with_number("lshr", code.with_number("mul", dividend, magic), places)
    magic, places = _magic(divisor, largest, 64)
    high = code.with_number("umulh", dividend, magic)
    if magic < 1 << 64:
        return code.with_number("lshr", high, places - 64)
    # The multiplier has 65 bits. Add the dividend for the top one, halving first to lose no carry.
    half = code.with_number("lshr", code.binary("sub", dividend, high), 1)
    return code.with_number("lshr", code.binary("add", half, high), places - 65)


def _signed_quotient(code: Rewriter, dividend: int, divisor: int) -> int:
    if divisor == 1:
        return dividend
    width = width_of(code.types[dividend])
    places = exact_log2(divisor)
    if places is not None and code.ranges.is_multiple(dividend, divisor):
        return code.with_number("ashr", dividend, places)
    sign = code.with_number("ashr", dividend, width - 1)
    if places is not None:
        bias = code.with_number("lshr", dividend if places == 1 else sign, width - places)
        return code.with_number("ashr", code.binary("add", dividend, bias), places)
    magic, places = _magic(divisor, 1 << width - 1, width)
    if width == 32:
        product = code.with_number("mul", code.emit("sext", "i64", [dividend]), magic)
        floor = code.emit("trunc", "i32", [code.with_number("ashr", product, places)])
    else:
        high = code.with_number("smulh", dividend, magic)
        if magic >= 1 << 63:
            high = code.binary("add", high, dividend)
        floor = code.with_number("ashr", high, places - 64)
    return code.binary("sub", floor, sign)
