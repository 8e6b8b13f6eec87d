"""Floating arithmetic and conversions.

A float or double is in an xmm register. A long double is in a frame object, and on the x87 stack
only inside one instruction; `emit` may keep it there for longer.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.floats import FORMATS
from c89.contracts.ir import Instruction
from c89.contracts.ir_ops import VALUE_SIZES
from c89.contracts.machine import Address
from c89.plugins.x86_asm.isel.builder import SUFFIXES, Builder, displaced, signed
from c89.plugins.x86_asm.isel.conditions import Test
from c89.plugins.x86_asm.isel.integers import select_binary
from c89.plugins.x86_asm.isel.selector import Selector

_TWO_TO_63: Final = 0x8000_0000_0000_0000


def select_arithmetic(selector: Selector, instruction: Instruction) -> None:
    name = instruction.op[1:]
    if selector.facts.types[instruction.result] == "f80":
        values = [instruction.result, *instruction.arguments]
        selector.out.add(name + "_x87", []).places = tuple([selector.place(v) for v in values])
    elif name == "neg":
        type = selector.facts.types[instruction.result]
        sign = selector.out.literal(FORMATS[VALUE_SIZES[type]].sign_bit, 16)
        values = [selector.use(instruction.result), selector.use(instruction.arguments[0])]
        selector.out.add(f"xor{SUFFIXES[type]}.rm", values, None, sign)
    elif name == "abs" or name == "sqrt":
        type = selector.facts.types[instruction.result]
        values = [selector.use(instruction.result), selector.use(instruction.arguments[0])]
        if name == "sqrt":
            selector.out.add("sqrt" + SUFFIXES[type], values)
        else:
            mask = selector.out.literal(FORMATS[VALUE_SIZES[type]].sign_bit - 1, 16)
            selector.out.add(f"and{SUFFIXES[type]}.rm", values, None, mask)
    else:
        select_binary(selector, name, instruction, name == "add" or name == "mul")


def select_bitcast(selector: Selector, instruction: Instruction) -> None:
    result, source = instruction.result, instruction.arguments[0]
    types = selector.facts.types
    if types[result][0] == "f":
        if _select_extreme(selector, result, selector.sole_use(source)):
            return
        opcode = "bits_to_" + SUFFIXES[types[result]]
    else:
        opcode = SUFFIXES[types[source]] + "_to_bits"
    selector.out.add(opcode, [selector.use(result), selector.use(source)])


def _select_extreme(selector: Selector, result: int, choice: Instruction | None) -> bool:
    """`minsd` is `a < b ? a : b` and `maxsd` is `a > b ? a : b`, for NaNs and zeros too."""
    if choice is None or choice.op != "select":
        return False
    condition, taken, kept = choice.arguments
    test = selector.facts.definition[condition]
    if test is None or (test.op != "flt" and test.op != "fgt"):
        return False
    low, high = test.arguments if test.op == "flt" else test.arguments[::-1]
    type = selector.facts.types[result]
    if selector.facts.types[low] != type:
        return False
    for name, first, second in ("min", low, high), ("max", high, low):
        if _has_bits(selector, first, taken) and _has_bits(selector, second, kept):
            values = [selector.use(result), selector.use(first), selector.use(second)]
            selector.out.add(f"{name}{SUFFIXES[type]}.rr", values)
            return True
    return False


def _has_bits(selector: Selector, value: int, bits: int) -> bool:
    """Whether a floating value and an integer are sure to be the same in memory."""
    facts = selector.facts
    for made, source in (value, bits), (bits, value):
        cast = facts.definition[made]
        if cast is not None and cast.op == "bitcast" and cast.arguments[0] == source:
            return True
    floating, integer = facts.constant[value], facts.constant[bits]
    if floating is None or integer is None or (floating.kind, integer.kind) != ("float", "integer"):
        return False
    return signed(floating.number, 8 * VALUE_SIZES[facts.types[value]]) == integer.number


def select_resize(selector: Selector, instruction: Instruction) -> None:
    out = selector.out
    result, source = instruction.result, instruction.arguments[0]
    old, new = selector.facts.types[source], selector.facts.types[result]
    if new == "f80":
        widen = out.add(SUFFIXES[old] + "_to_x87", [selector.use(source)])
        widen.places = (selector.place(result),)
    elif old == "f80":
        narrow = out.add("x87_to_" + SUFFIXES[new], [selector.use(result)])
        narrow.places = (selector.place(source), out.temporary(8))
    else:
        out.add(f"{SUFFIXES[old]}_to_{SUFFIXES[new]}", [selector.use(result), selector.use(source)])


def select_from_integer(selector: Selector, instruction: Instruction) -> None:
    out = selector.out
    old = selector.facts.types[instruction.arguments[0]]
    new = selector.facts.types[instruction.result]
    source = selector.use(instruction.arguments[0])
    is_unsigned = instruction.op == "uitof"
    if old == "i32" and (is_unsigned or new == "f80"):
        source = out.compute("zext32.rr" if is_unsigned else "sext32to64.rr", [source])
        old, is_unsigned = "i64", False
    if new == "f80":
        place = selector.place(instruction.result)
        if is_unsigned:
            correction = _literal(out, 2 * _TWO_TO_63, 4)
            out.add("uint64_to_x87", [source]).places = (place, correction)
        else:
            out.add("int64_to_x87", [source]).places = (place,)
        return
    result = selector.use(instruction.result)
    convert = f"int{SUFFIXES[old]}_to_{SUFFIXES[new]}"
    if not is_unsigned:
        out.add(convert, [result, source])
        return
    # Halve a number that has its top bit set, keeping the low bit so that it rounds only once.
    half = out.compute("shr64.ri", [source], 1)
    half = out.compute("or64.rr", [half, out.compute("and32.ri", [source], 1)])
    chosen = out.compute("select.zero64", [half, source, source])
    out.code[-1].condition = "ge"
    out.add("double_if_negative" + SUFFIXES[new], [result, out.compute(convert, [chosen]), source])


def select_to_integer(selector: Selector, instruction: Instruction) -> None:
    out = selector.out
    source = instruction.arguments[0]
    old, new = selector.facts.types[source], selector.facts.types[instruction.result]
    result = selector.use(instruction.result)
    if instruction.op == "ftoui" and new == "i64":
        _to_unsigned(selector, result, source)
    elif old == "f80":
        _truncate_x87(out, result, selector.place(source))
    else:
        bits = "64" if instruction.op == "ftoui" else SUFFIXES[new]
        out.add(f"{SUFFIXES[old]}_to_int{bits}", [result, selector.use(source)])


def _to_unsigned(selector: Selector, result: int, source: int) -> None:
    """From 2**63 on, only the excess is converted. Numbers out of range come out as with gcc."""
    out = selector.out
    type = selector.facts.types[source]
    limit = _literal(out, _TWO_TO_63, VALUE_SIZES[type])
    plain, excess = out.new_value("i64"), out.new_value("i64")
    if type == "f80":
        difference = out.temporary(16)
        out.add("sub_x87", []).places = (difference, selector.place(source), limit)
        _truncate_x87(out, plain, selector.place(source))
        _truncate_x87(out, excess, difference)
        is_large = Test("order_x87", "ae", [])
        is_large.places = (selector.place(source), limit)
    else:
        kind = SUFFIXES[type]
        number = selector.use(source)
        out.add(kind + "_to_int64", [plain, number])
        out.add(kind + "_to_int64", [excess, out.compute(f"sub{kind}.rm", [number], None, limit)])
        is_large = Test(f"order{kind}.rm", "ae", [number], None, limit)
    large = out.compute("xor64.rr", [excess, out.integer(-_TWO_TO_63)])
    is_large.add_to(out, "select", [result, plain, large])


def _truncate_x87(out: Builder, result: int, source: Address) -> None:
    scratch = out.temporary(16)
    out.add("x87_to_int64", [result]).places = (source, scratch, displaced(scratch, 8))


def _literal(out: Builder, number: int, size: int) -> Address:
    return out.literal(FORMATS[size].from_ratio(number, 1), size)
