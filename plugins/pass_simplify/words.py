"""Neighbouring bytes that are loaded and put together, lowest first, become one load."""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Access, Instruction
from c89.contracts.ir_ops import LOADED_TYPES, OPERATIONS, MemoryType
from c89.plugins.pass_simplify.rewriter import KEEP, Rewriter

_WORDS: Final[dict[int, MemoryType]] = {2: "u16", 4: "i32", 8: "i64"}
_MOST_PARTS: Final = 8
_FURTHEST_BACK: Final = 64


def join_loads(code: Rewriter, left: int, right: int) -> int:
    """For `left | right`."""
    parts = _parts(code, [left, right])
    if not parts:
        return KEEP
    pointer = parts[0][1].arguments[0]
    base, start = _split_address(code, pointer)
    tags: set[int] = set()
    size = 0
    for places, load in parts:
        access = load.access
        if access is None or access.is_volatile or access.type not in ("u8", "u16", "i32"):
            return KEEP
        if places != 8 * size or _split_address(code, load.arguments[0]) != (base, start + size):
            return KEEP
        tags.add(access.alias_tag)
        size += access.size
    type = code.types[left]
    if size not in _WORDS or (size == 8 and type == "i32") or len(tags) != 1:
        return KEEP
    if not _are_fresh(code, {load for _, load in parts}):
        return KEEP
    word = _WORDS[size]
    loaded = code.load(pointer, Access(word, size, 1, False, tags.pop()))
    return loaded if LOADED_TYPES[word] == type else code.emit("zext", "i64", [loaded])


def _parts(code: Rewriter, values: list[int]) -> list[tuple[int, Instruction]]:
    """The loads that the values are made of, each after its shift, in order; or else none."""
    parts: dict[int, Instruction] = {}
    while values:
        value = values.pop()
        if not code.has_one_use(value) or len(parts) + len(values) >= _MOST_PARTS:
            return []
        both = code.made_by(value, "or")
        if both is not None:
            values += both.arguments
            continue
        value, places = code.made_with_number(value, "shl") or (value, 0)
        extension = code.made_by(value, "zext")
        load = code.made_by(value if extension is None else extension.arguments[0], "load")
        if load is None or places in parts:
            return []
        parts[places] = load
    return [(places, parts[places]) for places in sorted(parts)]


def _split_address(code: Rewriter, pointer: int) -> tuple[int, int]:
    return code.made_with_number(pointer, "offset") or (pointer, 0)


def _are_fresh(code: Rewriter, loads: set[Instruction]) -> bool:
    """Whether the block has made all the loads since it last wrote."""
    for instruction in reversed(code.output[-_FURTHEST_BACK:]):
        if OPERATIONS[instruction.op].effect == "writes":
            break
        loads.discard(instruction)
    return not loads
