"""Makes one wide store of narrow neighbours: constants, or the bytes of a value in either order.

Stores to different bytes of one object, with no load between them, can go in any order. The
earlier ones of a group join the last, which selection meets first.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Instruction
from c89.contracts.ir_ops import VALUE_SIZES
from c89.contracts.machine import NONE
from c89.plugins.x86_asm.isel.addresses import match_address
from c89.plugins.x86_asm.isel.builder import signed
from c89.plugins.x86_asm.isel.facts import KEPT_BYTES, Facts, fits_immediate
from c89.plugins.x86_asm.isel.pieces import Piece, store_piece
from c89.plugins.x86_asm.isel.selector import Selector

_LONGEST_RUN: Final = 16


@final
class _Store:
    """It writes `size` bytes at `start` from a `base`, which is a value or a symbol."""

    def __init__(self, facts: Facts, instruction: Instruction) -> None:
        assert instruction.access is not None
        self.instruction = instruction
        self.size = instruction.access.size
        pointer = instruction.arguments[0]
        self.start = 0
        offset = facts.definition[pointer]
        if offset is not None and offset.op == "offset":
            distance = facts.immediate[offset.arguments[1]]
            if distance is not None:
                pointer, self.start = offset.arguments[0], distance
        self.base = (pointer, "")
        constant = facts.constant[pointer]
        if constant is not None and constant.kind == "global":
            self.base = (NO_VALUE, constant.symbol)
            self.start += constant.number


def merge_stores(selector: Selector, last: Instruction) -> bool:
    """Select a store together with earlier ones, if there are any to merge it with."""
    facts = selector.facts
    run = _run_before(facts, last)
    own = run[0]
    by_start = {each.start: each for each in run if each.instruction not in facts.merged_stores}
    for size in (8, 4, 2):
        for start in range(own.start + own.size - size, own.start + 1):
            group = _tiling(by_start, start, size)
            if len(group) > 1 and (
                _merge_constants(selector, group, size) or _merge_parts(selector, group, size)
            ):
                facts.merged_stores.update([each.instruction for each in group])
                return True
    return False


def _run_before(facts: Facts, last: Instruction) -> list[_Store]:
    run = [_Store(facts, last)]
    while len(run) < _LONGEST_RUN and run[-1].instruction in facts.store_before:
        store = _Store(facts, facts.store_before[run[-1].instruction])
        if store.base != run[0].base:
            break
        if any(-store.size < store.start - each.start < each.size for each in run):
            break
        run.append(store)
    return run


def _tiling(by_start: dict[int, _Store], start: int, size: int) -> list[_Store]:
    """The stores that cover exactly these bytes, in order; or none."""
    group: list[_Store] = []
    end = start
    while end < start + size and end in by_start:
        group.append(by_start[end])
        end += group[-1].size
    return group if end == start + size else []


def _merge_constants(selector: Selector, group: list[_Store], size: int) -> bool:
    number = 0
    for store in reversed(group):
        constant = selector.facts.constant[store.instruction.arguments[1]]
        if constant is None or (constant.kind != "integer" and constant.kind != "float"):
            return False
        number = number << 8 * store.size | constant.number & ((1 << 8 * store.size) - 1)
    if len(group) == 2 and not fits_immediate(signed(number, 8 * size)):
        return False
    address = match_address(selector, group[0].instruction.arguments[0])
    store_piece(selector.out, address, Piece(0, size, NONE, 0, number))
    return True


def _merge_parts(selector: Selector, group: list[_Store], size: int) -> bool:
    facts, out = selector.facts, selector.out
    parts = [_part_stored(facts, store) for store in group]
    whole = parts[0][0]
    type = facts.types[whole]
    if type[0] != "i" or VALUE_SIZES[type] < size or any(value != whole for value, _ in parts):
        return False
    skips = [skip for _, skip in parts]
    if skips == [store.start - group[0].start for store in group]:
        value = selector.use(whole)
    elif size >= 4 and skips == list(range(size - 1, -1, -1)):
        value = out.compute(f"bswap{size * 8}", [selector.use(whole)])
    else:
        return False
    address = match_address(selector, group[0].instruction.arguments[0])
    out.add(f"mov{size * 8}.mr", [value], None, address)
    return True


def _part_stored(facts: Facts, store: _Store) -> tuple[int, int]:
    """A value, and the byte of it from which the store takes its own."""
    value = store.instruction.arguments[1]
    mask = (1 << 8 * store.size) - 1
    for _ in range(3):
        definition = facts.definition[value]
        if definition is None:
            break
        op, arguments = definition.op, definition.arguments
        number = facts.immediate[arguments[1]] if op in ("and", "lshr", "ashr") else None
        if number is not None and op != "and":
            return (arguments[0], number // 8) if number % 8 == 0 else (value, 0)
        if KEPT_BYTES.get(op, 0) < store.size and (number or 0) & mask != mask:
            break
        value = arguments[0]
    return value, 0
