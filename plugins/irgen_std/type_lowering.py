"""C types in the IR's terms: sizes, memory accesses, alias tags, arguments and results."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import (
    ALIAS_CLASSES,
    ANY_ALIAS,
    Access,
    Passed,
)
from c89.contracts.ir_ops import MEMORY_SIZES, VALUE_SIZES, MemoryType
from c89.contracts.type_rules import alignment_of, size_of, with_alignment
from c89.contracts.types import (
    VOLATILE,
    ArrayType,
    RecordId,
    RecordTable,
    RecordType,
    Type,
    VoidType,
)
from c89.plugins.irgen_std.aggregates import Aggregates
from c89.plugins.irgen_std.scalars import memory_type, value_type

# System V ABI 3.1.2: an array variable of at least this size has at least this alignment.
_ARRAY_ALIGNMENT: Final = 16

# The classes of 6.3, made coarser: signedness is ignored, long and long long are one, and so are
# all pointers. Character types may reach anything.
_ALIAS_TAGS: Final[dict[MemoryType, int]] = {
    "s8": ANY_ALIAS,
    "u8": ANY_ALIAS,
    "s16": 1,
    "u16": 1,
    "i32": 2,
    "i64": 3,
    "ptr": 4,
    "f32": 5,
    "f64": 6,
    "f80": 7,
}


def aligned_at(access: Access, offsets: int) -> Access:
    """`access`, for an address that is no better aligned than the number `offsets`."""
    if offsets & (access.alignment - 1) == 0:
        return access
    return Access(
        access.type, access.size, offsets & -offsets, access.is_volatile, access.alias_tag
    )


def _accesses(is_volatile: bool, has_tags: bool) -> dict[MemoryType, Access]:
    return {
        type: Access(type, size, size, is_volatile, _ALIAS_TAGS[type] if has_tags else ANY_ALIAS)
        for type, size in MEMORY_SIZES.items()
    }


@final
class TypeLowering:
    def __init__(self, records: RecordTable, uses_alias_tags: bool) -> None:
        self.records = records
        self.uses_alias_tags = uses_alias_tags
        self._plain = _accesses(is_volatile=False, has_tags=False)
        self._tagged = _accesses(is_volatile=False, has_tags=uses_alias_tags)
        self._volatile = _accesses(is_volatile=True, has_tags=False)
        self._members: dict[tuple[MemoryType, int], Access] = {}
        self._passed_scalars = {type: Passed(type) for type in VALUE_SIZES}
        self._aggregates = Aggregates(records)
        self._passed_records: dict[RecordId, Passed] = {}
        self._overlaying_records: dict[RecordId, bool] = {}
        self._volatile_records: dict[RecordId, bool] = {}

    def size(self, type: Type) -> int:
        return size_of(type, self.records) or 0

    def alignment(self, type: Type) -> int:
        """That of the type itself. What a typedef asks for bears only on objects."""
        return alignment_of(with_alignment(type, 0), self.records)

    def variable_alignment(self, type: Type, requested: int) -> int:
        alignment = max(self.alignment(type), type.alignment, requested)
        if isinstance(type, ArrayType) and self.size(type) >= _ARRAY_ALIGNMENT:
            return max(alignment, _ARRAY_ALIGNMENT)
        return alignment

    def is_volatile(self, type: Type) -> bool:
        """Whether any part of an object of this type is volatile."""
        if type.qualifiers & VOLATILE:
            return True
        if isinstance(type, ArrayType):
            return self.is_volatile(type.element)
        if not isinstance(type, RecordType) or type.record not in self.records:
            return False
        if type.record not in self._volatile_records:
            fields = self.records[type.record].fields
            self._volatile_records[type.record] = any(self.is_volatile(one.type) for one in fields)
        return self._volatile_records[type.record]

    def may_overlay(self, type: RecordType) -> bool:
        """Whether members may share bytes. Those of an anonymous union count as its holder's."""
        if type.is_union:
            return True
        overlays = self._overlaying_records.get(type.record)
        if overlays is None:
            overlays = self._overlaying_records[type.record] = any(
                not field.name and isinstance(field.type, RecordType)
                for field in self.records[type.record].fields
            )
        return overlays

    def scalar_access(self, type: Type, is_volatile: bool, may_alias: bool) -> Access:
        table = self._volatile if is_volatile else self._plain if may_alias else self._tagged
        return table[memory_type(type)]

    def member_access(self, type: MemoryType, offset: int) -> Access:
        """Members are told apart by offset alone, so structs that start alike may share them."""
        access = self._members.get((type, offset))
        if access is None:
            tag = (offset + 1) * ALIAS_CLASSES + _ALIAS_TAGS[type]
            size = MEMORY_SIZES[type]
            access = self._members[type, offset] = Access(type, size, size, False, tag)
        return access

    def tagged_access(self, type: MemoryType) -> Access:
        return self._tagged[type]

    def block_access(self, type: Type) -> Access:
        return Access("bytes", self.size(type), self.alignment(type), self.is_volatile(type))

    def result(self, type: Type) -> Passed | None:
        return None if isinstance(type, VoidType) else self.passed(type)

    def passed(self, type: Type) -> Passed:
        if not isinstance(type, RecordType):
            return self._passed_scalars[value_type(type)]
        passed = self._passed_records.get(type.record)
        if passed is None:
            passed = Passed("ptr", self._aggregates.passed(type))
            self._passed_records[type.record] = passed
        return passed
