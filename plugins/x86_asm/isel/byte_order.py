"""Finds the shifts and masks that reverse the bytes of a value, or read a big-endian word."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Instruction
from c89.contracts.ir_ops import VALUE_SIZES
from c89.plugins.x86_asm.isel.addresses import match_address
from c89.plugins.x86_asm.isel.facts import KEPT_BYTES
from c89.plugins.x86_asm.isel.selector import Selector

_DEEPEST: Final = 12


@final
class _Byte:
    """Byte `index` of a value; or with a `load`, what that reads `index` bytes from a pointer."""

    def __init__(self, value: int, index: int, load: Instruction | None = None) -> None:
        self.value = value
        self.index = index
        self.load = load


def select_byte_swap(selector: Selector, union: Instruction) -> bool:
    """Select an `or` as `bswap`, if that is what it completes."""
    found = _combine(selector, union, _DEEPEST)
    if found is None:
        return False
    size = 4 if all(each is None for each in found[4:]) else 8
    first = found[size - 1]
    if first is None or (first.load is None and first.index != 0):
        return False
    for place, each in enumerate(found[:size]):
        if each is None or (each.load is None) != (first.load is None):
            return False
        if each.value != first.value or each.index != first.index + size - 1 - place:
            return False
    out = selector.out
    if first.load is None:
        source = selector.use(first.value)
    else:
        address = match_address(selector, first.load.arguments[0])
        source = out.compute("load64" if size == 8 else "zext32.rm", [], None, address)
    out.add(f"bswap{size * 8}", [selector.use(union.result), source])
    return True


def _bytes_of(selector: Selector, value: int, depth: int) -> list[_Byte | None]:
    """Where each byte comes from, lowest first. None is a zero."""
    definition = selector.sole_use(value)
    found = None if definition is None or depth == 0 else _combine(selector, definition, depth - 1)
    if found is not None:
        return found
    return [_Byte(value, index) for index in range(VALUE_SIZES[selector.facts.types[value]])]


def _combine(selector: Selector, instruction: Instruction, depth: int) -> list[_Byte | None] | None:
    """The bytes of an instruction's result, if it only moves and clears those of others."""
    op, arguments = instruction.op, instruction.arguments
    size = VALUE_SIZES[selector.facts.types[instruction.result]]
    zeros: list[_Byte | None] = [None] * size
    if op == "or":
        right = _bytes_of(selector, arguments[1], depth)
        if None not in right:
            return None
        pairs = list(zip(_bytes_of(selector, arguments[0], depth), right))
        if any(first is not None and second is not None for first, second in pairs):
            return None
        return [first or second for first, second in pairs]
    if op == "load":
        byte = _loaded_byte(selector, instruction)
        return None if byte is None else [byte, *zeros[1:]]
    if op in KEPT_BYTES:
        kept = _bytes_of(selector, arguments[0], depth)[: KEPT_BYTES[op]]
        return None if op.startswith("sext") and kept[-1] is not None else (kept + zeros)[:size]
    if op != "and" and op != "shl" and op != "lshr":
        return None
    constant = selector.facts.constant[arguments[1]]
    if constant is None or constant.kind != "integer":
        return None
    number = constant.number
    if op == "and":
        masks = [number >> 8 * index & 0xFF for index in range(size)]
        if any(0 < mask < 0xFF for mask in masks):
            return None
        source = _bytes_of(selector, arguments[0], depth)
        return [each if mask else None for each, mask in zip(source, masks)]
    if number % 8 or not 0 < number < 8 * size:
        return None
    source, count = _bytes_of(selector, arguments[0], depth), number // 8
    return zeros[:count] + source[:-count] if op == "shl" else source[count:] + zeros[:count]


def _loaded_byte(selector: Selector, load: Instruction) -> _Byte | None:
    if load.access is None or load.access.type != "u8":
        return None
    if selector.delayed_load(load.result) is None:
        return None
    pointer = load.arguments[0]
    offset = selector.facts.definition[pointer]
    if offset is not None and offset.op == "offset":
        distance = selector.facts.immediate[offset.arguments[1]]
        if distance is not None:
            return _Byte(offset.arguments[0], distance, load)
    return _Byte(pointer, 0, load)
