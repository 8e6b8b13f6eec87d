"""Comparisons of a few bytes need no call."""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Instruction
from c89.contracts.ir_ops import MemoryType
from c89.plugins.pass_library_calls.site import Site

_WORDS: Final[dict[int, MemoryType]] = {2: "u16", 4: "i32", 8: "i64"}


def memcmp(site: Site, call: Instruction) -> bool:
    word = _WORDS.get(site.number(call.arguments[3]) or 0)
    if word is None or not site.is_only_tested(call):
        return strncmp(site, call)
    return site.give(call, "ne", [site.load(call, side, word) for side in call.arguments[1:3]])


def strncmp(site: Site, call: Instruction) -> bool:
    return site.number(call.arguments[3]) == 1 and _first_bytes(site, call)


def strcmp(site: Site, call: Instruction) -> bool:
    return any(site.text(side) == b"" for side in call.arguments[1:]) and _first_bytes(site, call)


def _first_bytes(site: Site, call: Instruction) -> bool:
    return site.give(call, "sub", [site.load(call, side, "u8") for side in call.arguments[1:3]])
