"""Comparisons, each fused with the branch, `setcc` or `cmov` that uses its flags."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Instruction
from c89.contracts.machine import Address
from c89.contracts.x86 import OPPOSITE_CONDITIONS
from c89.plugins.x86_asm.isel.addresses import match_address, memory_operand, whole_load
from c89.plugins.x86_asm.isel.builder import SUFFIXES, Builder, signed
from c89.plugins.x86_asm.isel.facts import COMPARISONS, fits_immediate
from c89.plugins.x86_asm.isel.integers import use_count
from c89.plugins.x86_asm.isel.selector import Selector

_CONDITIONS: Final = {
    "eq": "e",
    "ne": "ne",
    "slt": "l",
    "sle": "le",
    "sgt": "g",
    "sge": "ge",
    "ult": "b",
    "ule": "be",
    "ugt": "a",
    "uge": "ae",
}
_MIRRORED: Final = {
    "e": "e",
    "ne": "ne",
    "l": "g",
    "le": "ge",
    "g": "l",
    "ge": "le",
    "b": "a",
    "be": "ae",
    "a": "b",
    "ae": "be",
}
_UNSIGNED: Final = {"l": "b", "le": "be", "g": "a", "ge": "ae"}
_NARROW_RANGES: Final = {
    "s8": (-0x80, 0x7F),
    "u8": (0, 0xFF),
    "s16": (-0x8000, 0x7FFF),
    "u16": (0, 0xFFFF),
}


@final
class Test:
    """A way to set the flags, and the condition that then means true."""

    def __init__(
        self,
        name: str,
        condition: str,
        values: list[int],
        immediate: int | None = None,
        address: Address | None = None,
    ) -> None:
        self.name = name
        self.condition = condition
        self.values = values
        self.immediate = immediate
        self.address = address
        self.places: tuple[Address, ...] = ()

    def negate(self) -> None:
        self.condition = OPPOSITE_CONDITIONS[self.condition]

    def add_to(self, out: Builder, user: str, leading: list[int]) -> None:
        """Write the instruction. `user` is "branch", "set" or "select"."""
        name, condition = self.name, self.condition
        if user == "branch" and name.startswith("equal"):
            # A branch can look at the parity flag by itself.
            name = name.replace("equal", "order")
            condition = "oe" if condition == "e" else "une"
        instruction = out.add(f"{user}.{name}", leading + self.values, self.immediate, self.address)
        instruction.condition = condition
        instruction.places = self.places


def select_comparison(selector: Selector, instruction: Instruction) -> None:
    _compare(selector, instruction).add_to(selector.out, "set", [selector.use(instruction.result)])


def select_choice(selector: Selector, instruction: Instruction) -> None:
    condition, taken, kept = instruction.arguments
    is_swapped = selector.dies_here(taken) and (
        selector.facts.is_phi[taken] or not selector.dies_here(kept)
    )
    test = test_truth(selector, condition)
    if is_swapped:
        taken, kept = kept, taken
        test.negate()
    values = [selector.use(instruction.result), selector.use(kept), selector.use(taken)]
    test.add_to(selector.out, "select", values)


def test_truth(selector: Selector, value: int) -> Test:
    """Whether an i32 is not zero."""
    definition = selector.facts.definition[value]
    is_here = selector.facts.block[value] == selector.block
    if definition is not None and is_here and definition.op in COMPARISONS:
        return _compare(selector, definition)
    return _compare_with_immediate(selector, "ne", value, 0)


def test_number(out: Builder, condition: str, value: int, number: int, bits: str) -> Test:
    """Compare a machine value with any constant."""
    if number == 0:
        return Test("zero" + bits, condition, [value])
    if fits_immediate(number):
        return Test(f"cmp{bits}.ri", condition, [value], number)
    return Test(f"cmp{bits}.rr", condition, [value, out.integer(number)])


def _compare(selector: Selector, comparison: Instruction) -> Test:
    if comparison.op[0] == "f":
        return _compare_floating(selector, comparison)
    facts = selector.facts
    condition = _CONDITIONS[comparison.op]
    left, right = comparison.arguments
    if facts.immediate[right] is None and (
        facts.immediate[left] is not None or whole_load(selector, right) is not None
    ):
        left, right, condition = right, left, _MIRRORED[condition]
    immediate = facts.immediate[right]
    if immediate is not None:
        return _compare_with_immediate(selector, condition, left, immediate)
    for loaded, other, relation in (right, left, _MIRRORED[condition]), (left, right, condition):
        test = _compare_narrow(selector, relation, loaded, other)
        if test is not None:
            return test
    name = "cmp" + SUFFIXES[facts.types[left]]
    address = memory_operand(selector, left)
    if address is not None:
        return Test(name + ".mr", condition, [selector.use(right)], None, address)
    return Test(name + ".rr", condition, [selector.use(left), selector.use(right)])


def _compare_narrow(selector: Selector, condition: str, loaded: int, other: int) -> Test | None:
    """Compare a byte or a half word in memory with a value that is known to fit in one."""
    load = selector.delayed_load(loaded)
    access = None if load is None else load.access
    if load is None or access is None or access.size >= 4:
        return None
    if not selector.facts.is_extension_of(other, access.type):
        return None
    if access.type[0] == "u":
        condition = _UNSIGNED.get(condition, condition)
    address = match_address(selector, load.arguments[0])
    return Test(f"cmp{access.size * 8}.mr", condition, [selector.use(other)], None, address)


def _compare_with_immediate(selector: Selector, condition: str, value: int, number: int) -> Test:
    inner = selector.sole_use(value)
    if inner is not None and number == 0 and (condition == "e" or condition == "ne"):
        if inner.op == "and":
            return _test_bits(selector, condition, inner)
        if inner.op in COMPARISONS:
            test = _compare(selector, inner)
            if condition == "e":
                test.negate()
            return test
    load = selector.delayed_load(value)
    if load is not None and load.access is not None:
        access = load.access
        low, high = _NARROW_RANGES.get(access.type, (number, number))
        if low <= number <= high:
            if access.type[0] == "u":
                condition = _UNSIGNED.get(condition, condition)
            bits = access.size * 8
            address = match_address(selector, load.arguments[0])
            return Test(f"cmp{bits}.mi", condition, [], signed(number, bits), address)
    suffix = SUFFIXES[selector.facts.types[value]]
    return test_number(selector.out, condition, selector.use(value), number, suffix)


def _test_bits(selector: Selector, condition: str, masking: Instruction) -> Test:
    value, mask = masking.arguments
    name = "test" + SUFFIXES[selector.facts.types[value]]
    number = selector.facts.immediate[mask]
    test = _test_numbered_bit(selector, condition, value, mask)
    if test is None and number is None:
        test = _test_numbered_bit(selector, condition, mask, value)
    if test is not None:
        return test
    if number is None:
        return Test(name + ".rr", condition, [selector.use(value), selector.use(mask)])
    load = selector.delayed_load(value)
    if load is not None and load.access is not None:
        bits = load.access.size * 8
        if bits >= 32 or 0 <= number < 1 << bits:
            address = match_address(selector, load.arguments[0])
            return Test(f"test{bits}.mi", condition, [], signed(number, bits), address)
    return Test(name + ".ri", condition, [selector.use(value)], number)


def _test_numbered_bit(selector: Selector, condition: str, value: int, mask: int) -> Test | None:
    """`value & 1 << n`, or `x >> n & 1`. A shift by a variable is slow, and needs %cl."""
    facts = selector.facts
    is_lowest = facts.immediate[mask] == 1
    shift = selector.sole_use(value if is_lowest else mask)
    if shift is None or shift.op not in (("lshr", "ashr") if is_lowest else ("shl",)):
        return None
    source, count = shift.arguments
    if facts.immediate[count] is not None or not (is_lowest or facts.immediate[source] == 1):
        return None
    values = [selector.use(source if is_lowest else value), use_count(selector, shift)]
    return Test(f"bit{SUFFIXES[facts.types[value]]}.rr", "ae" if condition == "e" else "b", values)


def _compare_floating(selector: Selector, comparison: Instruction) -> Test:
    """Only "above" and "above or equal" are false for a NaN, so "less" swaps its operands."""
    op = comparison.op
    left, right = comparison.arguments
    if op == "flt" or op == "fle":
        left, right = right, left
    type = selector.facts.types[left]
    if op == "feq" or op == "fne":
        name, condition = "equal" + SUFFIXES[type], "e" if op == "feq" else "ne"
    else:
        name, condition = "order" + SUFFIXES[type], "a" if op[2] == "t" else "ae"
    if type == "f80":
        test = Test(name, condition, [])
        test.places = (selector.place(left), selector.place(right))
        return test
    address = memory_operand(selector, right)
    if address is not None:
        return Test(name + ".rm", condition, [selector.use(left)], None, address)
    return Test(name + ".rr", condition, [selector.use(left), selector.use(right)])
