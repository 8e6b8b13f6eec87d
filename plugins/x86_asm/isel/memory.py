"""Loads, stores, updates in place, and copying and clearing blocks."""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Access, Instruction
from c89.contracts.ir_ops import MEMORY_SIZES, MemoryType
from c89.contracts.machine import Address
from c89.plugins.x86_asm.isel.addresses import match_address
from c89.plugins.x86_asm.isel.builder import LOADS, STORES, Builder, displaced, signed
from c89.plugins.x86_asm.isel.facts import KEPT_BYTES, fits_immediate
from c89.plugins.x86_asm.isel.selector import Selector
from c89.plugins.x86_asm.isel.store_merging import merge_stores

_LARGEST_UNROLLED: Final = 256
# `rep` is slow to start.
_LARGEST_LOOPED: Final = 1024
_TURN: Final = 32
# A small struct has often just been written member by member, and a load that spans two such stores
# must wait for them to reach the cache.
_LARGEST_BY_WORDS: Final = 48
_PIECE_LOADS: Final = {
    16: "load_vector",
    8: "load64",
    4: "zext32.rm",
    2: "zext16.rm",
    1: "zext8.rm",
}
_PIECE_STORES: Final = {
    16: "store_vector",
    8: "mov64.mr",
    4: "mov32.mr",
    2: "mov16.mr",
    1: "mov8.mr",
}
_UPDATES: Final = {
    "add": "add",
    "offset": "add",
    "sub": "sub",
    "and": "and",
    "or": "or",
    "xor": "xor",
}


def select_load(selector: Selector, instruction: Instruction) -> None:
    address = match_address(selector, instruction.arguments[0])
    load(selector, instruction.result, _access(instruction).type, address)


def load(selector: Selector, result: int, type: MemoryType, address: Address) -> None:
    if type == "f80":
        selector.out.add("load_x87", [], None, address).places = (selector.place(result),)
    else:
        selector.out.add(LOADS[type], [selector.use(result)], None, address)


def select_store(selector: Selector, instruction: Instruction) -> None:
    access = _access(instruction)
    facts = selector.facts
    if instruction in facts.merged_stores:
        return
    is_mergeable = selector.level > 0 and access.size < 8 and instruction in facts.store_before
    if is_mergeable and merge_stores(selector, instruction):
        return
    pointer, value = instruction.arguments
    inner = selector.sole_use(value)
    if inner is not None and KEPT_BYTES.get(inner.op, 0) >= access.size:
        value = inner.arguments[0]
        inner = selector.sole_use(value)
    if inner is None or access.is_volatile or not _update(selector, pointer, access.size, inner):
        store(selector, value, access.type, match_address(selector, pointer))


def store(selector: Selector, value: int, type: MemoryType, address: Address) -> None:
    out = selector.out
    if type == "f80":
        out.add("store_x87", [], None, address).places = (selector.place(value),)
        return
    constant = selector.facts.constant[value]
    if constant is not None and (constant.kind == "integer" or constant.kind == "float"):
        bits = MEMORY_SIZES[type] * 8
        number = signed(constant.number, bits)
        if fits_immediate(number):
            out.add(f"mov{bits}.mi", [], number, address)
            return
    out.add(STORES[type], [selector.use(value)], None, address)


def _update(selector: Selector, pointer: int, size: int, operation: Instruction) -> bool:
    """Select `*pointer = *pointer op other` as one instruction, if that is what this is."""
    name = _UPDATES.get(operation.op)
    if name is None:
        return False
    old, other = operation.arguments
    if not _is_load_of(selector, old, pointer, size):
        if name == "sub" or not _is_load_of(selector, other, pointer, size):
            return False
        other = old
    address = match_address(selector, pointer)
    immediate = selector.facts.immediate[other]
    if immediate is None:
        selector.out.add(f"{name}{size * 8}.mr", [selector.use(other)], None, address)
    else:
        selector.out.add(f"{name}{size * 8}.mi", [], signed(immediate, size * 8), address)
    return True


def _is_load_of(selector: Selector, value: int, pointer: int, size: int) -> bool:
    found = selector.delayed_load(value)
    return found is not None and found.arguments[0] == pointer and _access(found).size == size


def select_copy(selector: Selector, instruction: Instruction) -> None:
    size = _access(instruction).size
    destination = match_address(selector, instruction.arguments[0])
    copy_block(selector.out, destination, match_address(selector, instruction.arguments[1]), size)


def copy_block(out: Builder, destination: Address, source: Address, size: int) -> None:
    if _LARGEST_UNROLLED < size <= _LARGEST_LOOPED:
        looped = size - size % _TURN
        destination, source = displaced(destination, looped), displaced(source, looped)
        ends = [out.pointer_to(destination), out.pointer_to(source)]
        out.compute("copy_in_loop", [out.integer(-looped), *ends])
        size -= looped
    elif size > _LARGEST_UNROLLED:
        out.add(
            "copy_bytes", [out.pointer_to(destination), out.pointer_to(source), out.integer(size)]
        )
        return
    for offset, piece in _pieces(size, 8 if size <= _LARGEST_BY_WORDS else 16):
        value = out.compute(_PIECE_LOADS[piece], [], None, displaced(source, offset))
        out.add(_PIECE_STORES[piece], [value], None, displaced(destination, offset))


def select_clear(selector: Selector, instruction: Instruction) -> None:
    out = selector.out
    size = _access(instruction).size
    address = match_address(selector, instruction.arguments[0])
    if _LARGEST_UNROLLED < size <= _LARGEST_LOOPED:
        looped = size - size % _TURN
        address = displaced(address, looped)
        uses = [out.integer(-looped), out.pointer_to(address), out.remakeable("zero_vector")]
        out.compute("fill_in_loop", uses)
        size -= looped
    elif size > _LARGEST_UNROLLED:
        out.add("fill_bytes", [out.pointer_to(address), out.integer(0), out.integer(size)])
        return
    zeros = [out.remakeable("zero_vector")] if size >= 16 else []
    for offset, piece in _pieces(size):
        if piece == 16:
            out.add("store_vector", zeros, None, displaced(address, offset))
        else:
            out.add(f"mov{piece * 8}.mi", [], 0, displaced(address, offset))


def load_bytes(out: Builder, address: Address, size: int) -> int:
    """Read exactly `size` bytes, from 1 to 8, into a general value."""
    pieces = _pieces(size)
    whole = out.compute(_PIECE_LOADS[pieces[0][1]], [], None, address)
    for offset, piece in pieces[1:]:
        part = out.compute(_PIECE_LOADS[piece], [], None, displaced(address, offset))
        whole = out.compute("or64.rr", [whole, out.compute("shl64.ri", [part], offset * 8)])
    return whole


def store_bytes(out: Builder, address: Address, size: int, value: int) -> None:
    """Write exactly the low `size` bytes of a general value."""
    for offset, piece in _pieces(size):
        part = out.compute("shr64.ri", [value], offset * 8) if offset else value
        out.add(_PIECE_STORES[piece], [part], None, displaced(address, offset))


def _pieces(size: int, widest: int = 16) -> list[tuple[int, int]]:
    """The offsets and sizes of the moves that cover a block."""
    pieces: list[tuple[int, int]] = []
    offset = 0
    for piece in (16, 8, 4, 2, 1):
        while piece <= widest and size - offset >= piece:
            pieces.append((offset, piece))
            offset += piece
    return pieces


def _access(instruction: Instruction) -> Access:
    assert instruction.access is not None
    return instruction.access
