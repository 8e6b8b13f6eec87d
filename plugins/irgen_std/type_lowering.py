"""C types in the IR's terms: value types, memory accesses, alias tags and passed aggregates."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import (
    ANY_ALIAS,
    LARGEST_DESCRIBED_AGGREGATE,
    Access,
    Aggregate,
    Passed,
    Scalar,
)
from c89.contracts.ir_ops import MEMORY_SIZES, VALUE_SIZES, MemoryType, ValueType
from c89.contracts.type_rules import alignment_of, size_of
from c89.contracts.types import (
    VOLATILE,
    ArrayType,
    FloatType,
    IntegerType,
    RecordId,
    RecordTable,
    RecordType,
    Type,
    VoidType,
)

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


def value_type(type: Type) -> ValueType:
    """What holds a value of this type. A struct or union is held by its address."""
    if isinstance(type, IntegerType):
        return "i64" if type.size == 8 else "i32"
    if isinstance(type, FloatType):
        return "f64" if type.size == 8 else "f32" if type.size == 4 else "f80"
    return "ptr"


def memory_type(type: Type) -> MemoryType:
    if isinstance(type, IntegerType) and type.size < 4:
        if type.size == 1:
            return "s8" if type.is_signed else "u8"
        return "s16" if type.is_signed else "u16"
    return value_type(type)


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
        self._passed_scalars = {type: Passed(type) for type in VALUE_SIZES}
        self._passed_records: dict[RecordId, Passed] = {}
        self._volatile_records: dict[RecordId, bool] = {}

    def size(self, type: Type) -> int:
        return size_of(type, self.records) or 0

    def alignment(self, type: Type) -> int:
        return alignment_of(type, self.records)

    def variable_alignment(self, type: Type) -> int:
        if isinstance(type, ArrayType) and self.size(type) >= _ARRAY_ALIGNMENT:
            return max(self.alignment(type), _ARRAY_ALIGNMENT)
        return self.alignment(type)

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

    def scalar_access(self, type: Type, is_volatile: bool, may_alias: bool) -> Access:
        table = self._volatile if is_volatile else self._plain if may_alias else self._tagged
        return table[memory_type(type)]

    def block_access(self, type: Type, is_volatile: bool) -> Access:
        return Access("bytes", self.size(type), self.alignment(type), is_volatile)

    def result(self, type: Type) -> Passed | None:
        return None if isinstance(type, VoidType) else self.passed(type)

    def passed(self, type: Type) -> Passed:
        if not isinstance(type, RecordType):
            return self._passed_scalars[value_type(type)]
        passed = self._passed_records.get(type.record)
        if passed is None:
            aggregate = Aggregate(self.size(type), self.alignment(type), [])
            if 0 < aggregate.size <= LARGEST_DESCRIBED_AGGREGATE:
                self._describe(type, aggregate)
            passed = Passed("ptr", aggregate)
            self._passed_records[type.record] = passed
        return passed

    def _describe(self, type: RecordType, aggregate: Aggregate) -> None:
        scalars = aggregate.scalars
        for field in self.records[type.record].fields:
            bits = field.bits
            if bits is None:
                self._add_scalars(field.type, field.offset, aggregate)
            else:
                # As in gcc, a union's bit-field of zero width counts as an integer.
                touched = range(bits.offset // 8, (bits.offset + max(bits.width, 1) + 7) // 8)
                scalars += [Scalar(field.offset + byte, "u8") for byte in touched]
        # Without repeats, or nested unions would multiply them.
        aggregate.scalars = list(
            {(scalar.offset, scalar.type): scalar for scalar in scalars}.values()
        )

    def _add_scalars(self, type: Type, offset: int, outer: Aggregate) -> None:
        if isinstance(type, ArrayType):
            step = self.size(type.element)
            for start in range(offset, offset + self.size(type), max(step, 1)):
                self._add_scalars(type.element, start, outer)
            return
        aggregate = self.passed(type).aggregate
        if aggregate is None:
            outer.scalars.append(Scalar(offset, memory_type(type)))
            return
        if aggregate.in_memory or _long_double_clashes(aggregate.scalars):
            outer.in_memory = True
        integers = [inner for inner in aggregate.scalars if inner.type[0] != "f"]
        for inner in integers + [inner for inner in aggregate.scalars if inner.type[0] == "f"]:
            outer.scalars.append(Scalar(offset + inner.offset, inner.type))


def _long_double_clashes(scalars: list[Scalar]) -> bool:
    """Whether a long double shares its bytes in a way that gives the class MEMORY (ABI 3.2.3).

    Only integers prevent it: one in each eightbyte, before a long double and a float have met.
    """
    types = [scalar.type for scalar in scalars]
    if types.count("f80") in (0, len(types)):
        return False
    for eightbyte in (0, 1):
        classes = [
            "x87" if scalar.type == "f80" else "sse" if scalar.type[0] == "f" else "integer"
            for scalar in scalars
            if scalar.type == "f80" or scalar.offset // 8 == eightbyte
        ]
        if "integer" not in list(dict.fromkeys(classes))[:2]:
            return True
    return False
