"""Where members and the parts of an initialiser may lie, for the checker of typed expressions."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache
from typing import final

from c89.contracts import typed
from c89.contracts.breach import Breach
from c89.contracts.type_rules import (
    compatible,
    qualifiers_of,
    size_of,
    spell,
    unqualified,
)
from c89.contracts.types import (
    ArrayType,
    Bits,
    Field,
    IntegerType,
    Layout,
    RecordType,
    RecordView,
    Type,
)


def has_field(
    records: RecordView, whole: Type, offset: int, qualifiers: int, node: typed.Member
) -> bool:
    layout = records.get(whole.record) if isinstance(whole, RecordType) else None
    if layout is None:
        return False
    qualifiers |= whole.qualifiers
    by_offset, anonymous = _fields_by_offset(layout)
    for field in by_offset.get(offset, []):
        if (
            _same_bits(field.bits, node.bits)
            and field.alignment == node.alignment
            and qualifiers_of(node.type) == qualifiers_of(field.type) | qualifiers
            and compatible(unqualified(node.type), unqualified(field.type))
        ):
            return True
    return any(
        has_field(records, field.type, offset - field.offset, qualifiers, node)
        for field in anonymous
    )


def flexible_member(initializer: typed.Initializer, records: RecordView) -> Field | None:
    """The flexible array member, with the length that the initialiser gives it."""
    if not initializer.flexible_size:
        return None
    type = initializer.type
    for field in records[type.record].fields[-1:] if isinstance(type, RecordType) else []:
        array = field.type
        if isinstance(array, ArrayType) and array.length is None:
            length = initializer.flexible_size // (size_of(array.element, records) or 1)
            return Field(field.name, ArrayType(array.element, length), field.offset)
    raise Breach("initializer-layout", f"'{spell(type)}' has no flexible array member")


@final
class Subobjects:
    """Finds the place of an initialiser's part in time that is logarithmic in a struct's size."""

    def __init__(self, records: RecordView) -> None:
        self.records = records
        self.indices: dict[int, _FieldIndex] = {}

    def has(self, type: Type, offset: int, part: typed.InitialValue) -> bool:
        """Whether the part belongs at `offset` within an object of `type`."""
        value = part.value
        if isinstance(type, ArrayType):
            size = size_of(type.element, self.records) or 0
            room = size * (type.length or 0)
            if not 0 <= offset < room:
                return False
            if isinstance(value.type, ArrayType) and isinstance(type.element, IntegerType):
                return (
                    offset == 0
                    and part.bits is None
                    and size_of(value.type.element, self.records) == size
                    and (value.type.length or 0) * size <= room
                )
            return self.has(type.element, offset % size, part)
        if offset == 0 and part.bits is None and compatible(unqualified(type), value.type):
            return True
        return isinstance(type, RecordType) and self._has_in_record(type, offset, part)

    def _has_in_record(self, type: RecordType, offset: int, part: typed.InitialValue) -> bool:
        index = self.indices.get(type.record)
        if index is None:
            index = self.indices[type.record] = _FieldIndex(type, self.records)
        bits = part.bits
        if bits is not None:
            for field in index.bit_fields.get((offset, _place_of(bits)), []):
                if compatible(unqualified(field.type), part.value.type):
                    return True
        end = bisect_right(index.offsets, offset)
        for field in index.fields[0 if type.is_union else max(end - 1, 0) : end]:
            if self.has(field.type, offset - field.offset, part):
                return True
        return False


@final
class _FieldIndex:
    """A record's named bit-fields by place, and its other fields that have a size, in order."""

    def __init__(self, type: RecordType, records: RecordView) -> None:
        self.bit_fields: dict[tuple[int, tuple[int, int, int]], list[Field]] = {}
        self.fields: list[Field] = []
        layout = records.get(type.record)
        for field in [] if layout is None else layout.fields:
            bits = field.bits
            if bits is None:
                if size_of(field.type, records):
                    self.fields.append(field)
            elif field.name:
                place = (field.offset, _place_of(bits))
                self.bit_fields.setdefault(place, []).append(field)
        self.offsets = [field.offset for field in self.fields]


@lru_cache(maxsize=64)
def _fields_by_offset(layout: Layout) -> tuple[dict[int, list[Field]], list[Field]]:
    """All the fields at each offset, and the anonymous structs and unions."""
    by_offset: dict[int, list[Field]] = {}
    for field in layout.fields:
        by_offset.setdefault(field.offset, []).append(field)
    return by_offset, [field for field in layout.fields if not field.name and field.bits is None]


def _same_bits(one: Bits | None, other: Bits | None) -> bool:
    if one is None or other is None:
        return one is None and other is None
    return _place_of(one) == _place_of(other)


def _place_of(bits: Bits) -> tuple[int, int, int]:
    return bits.offset, bits.width, bits.packed_bytes
