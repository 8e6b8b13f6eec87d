"""Limits on types, which every later role walks by recursion.

Typedefs can build a type of any depth, and one whose spelling doubles with each line. A pointer to
a struct ends a walk, so the nesting of records is counted apart.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.declarator import DeclaredMember
from c89.contracts.types import ArrayType, FunctionType, PointerType, RecordId, RecordType, Type

MOST_DEPTH: Final = 1024
_MOST_PARTS: Final = 65536

TOO_DEEP: Final = f"type is nested more than {MOST_DEPTH} levels deep"


@final
class Complexity:
    """Remembers what it has measured, so that each link of a chain is looked at once."""

    def __init__(self) -> None:
        self._measures: dict[Type, tuple[int, int]] = {}
        self._record_depths: dict[RecordId, int] = {}

    def fault_in_type(self, type: Type) -> str:
        """Why other types may not be built on this one, or ""."""
        depth, parts = self._measure(type)
        if parts > _MOST_PARTS:
            return f"type has more than {_MOST_PARTS} parts when written out in full"
        return TOO_DEEP if depth > MOST_DEPTH else ""

    def record_depth(self, record: RecordId, members: list[DeclaredMember]) -> int:
        """The levels of records and arrays in a record that has just been defined."""
        deepest = 0
        for member in members:
            depth = 0
            type = member.type
            while isinstance(type, ArrayType):
                depth += 1
                type = type.element
            if isinstance(type, RecordType):
                depth += self._record_depths[type.record]
            deepest = max(deepest, depth)
        self._record_depths[record] = deepest + 1
        return deepest + 1

    def _measure(self, type: Type) -> tuple[int, int]:
        """The levels of derivation, and the number of types that the spelling holds."""
        known = self._measures.get(type)
        if known is not None:
            return known
        if isinstance(type, PointerType):
            inner = [type.target]
        elif isinstance(type, ArrayType):
            inner = [type.element]
        elif isinstance(type, FunctionType):
            inner = [type.result, *type.parameters]
        else:
            return 0, 1
        depth, parts = 0, 1
        for each in inner:
            its_depth, its_parts = self._measure(each)
            depth = max(depth, its_depth + 1)
            parts += its_parts
        self._measures[type] = (depth, parts)
        return depth, parts
