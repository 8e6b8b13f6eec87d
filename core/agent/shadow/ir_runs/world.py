"""One sample. Each choice is a hash of what is asked, so two runs get the same in any order."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Sequence
from dataclasses import dataclass

from c89.contracts.floats import FORMATS
from c89.contracts.ir_ops import VALUE_SIZES, ValueType
from c89.core.kit.ir_editing import wrap

_SMALL = (0, 0, 1, 1, 2, 3, 4, 5, 7, 10, -1, -2, 200)
_LOW_BIT_OF_EACH_BYTE = 0x0101010101010101
_POINTEES = 1 << 40


def hash_of(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest(), "little")


@dataclass(frozen=True)
class World:
    """`numbers` are worth trying, as the code has them.

    Where a `_Bool` may be read, the world `has_only_truths`: no other byte would be valid there.
    Where C leaves the order of calls open, it `ignores_order`: a call then writes nothing, and its
    result depends on its arguments alone.
    """

    seed: int
    numbers: Sequence[int]
    has_only_truths: bool
    ignores_order: bool

    def value(self, type: ValueType, *key: object) -> int:
        """An integer, an address, or the bits of a floating value."""
        rest, kind = divmod(hash_of(self.seed, *key), 8)
        if type == "ptr":
            return 0 if kind == 0 else _POINTEES + (rest % 16 << 20)
        if type[0] == "f":
            return FORMATS[VALUE_SIZES[type]].from_ratio(rest % 41 - 12, 4)
        if self.has_only_truths:
            return rest & 1
        if kind == 0 and self.seed > 3:
            return wrap(hash_of(rest), type)
        choices = self.numbers if kind > 4 and self.numbers else _SMALL
        return wrap(choices[rest % len(choices)], type)

    def word(self, *key: object) -> int:
        """Eight bytes that nobody has written, and that may be read as anything."""
        rest, kind = divmod(hash_of(self.seed, *key), 8)
        if self.has_only_truths:
            return rest & _LOW_BIT_OF_EACH_BYTE >> 24
        if kind < 2:
            return self.value("ptr", rest)
        if kind == 2:
            return self.value("f64", rest)
        if kind == 3:
            return hash_of(rest)
        halves = struct.pack("<ii", self.value("i32", rest, 0), self.value("i32", rest, 1))
        return int.from_bytes(halves, "little")
