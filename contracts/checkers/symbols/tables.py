"""The unit's tables: scopes, symbols and records."""

from __future__ import annotations

from c89.contracts.breach import Breach
from c89.contracts.symbol_table import FILE_SCOPE, Scope, Symbol
from c89.contracts.type_rules import alignment_of, size_of
from c89.contracts.types import (
    ArrayType,
    Bits,
    Field,
    FunctionType,
    IntegerType,
    Layout,
    RecordId,
    RecordTable,
    RecordType,
    Type,
)
from c89.contracts.unit import Unit


def check_scopes(scopes: list[Scope]) -> None:
    if not scopes or scopes[0].kind != "file" or scopes[0].parent != -1:
        raise Breach("scope-tree", "the file scope does not come first")
    for index in range(1, len(scopes)):
        if scopes[index].kind == "file" or not 0 <= scopes[index].parent < index:
            raise Breach("scope-tree", f"scope {index} is not inside an earlier one")


def check_symbols(unit: Unit) -> None:
    linked: set[str] = set()
    declared: set[tuple[int, str]] = set()
    for entry in unit.symbols.values():
        name = entry.name
        if not 0 <= entry.scope < len(unit.scopes):
            raise Breach("symbol-entry", f"'{name}' is in scope {entry.scope}, which is missing")
        if not _is_consistent(entry):
            found = f"{entry.kind} '{name}' with linkage {entry.linkage}, storage {entry.storage}"
            raise Breach("symbol-entry", f"there can be no {found}, of its type and in its scope")
        if (entry.scope, name) in declared or (entry.linkage != "none" and name in linked):
            raise Breach("one-entity", f"'{name}' has a second symbol")
        if name:
            declared.add((entry.scope, name))
        if entry.linkage != "none":
            linked.add(name)


def _is_consistent(entry: Symbol) -> bool:
    is_linked = entry.linkage != "none"
    if entry.kind == "object":
        if isinstance(entry.type, FunctionType):
            return False
        if is_linked:
            return entry.storage == "static"
        is_literal = entry.storage == "static" and not entry.name
        return entry.storage != "none" and (entry.scope != FILE_SCOPE or is_literal)
    if entry.storage != "none":
        return False
    if entry.kind == "function":
        return is_linked and isinstance(entry.type, FunctionType)
    return not is_linked and (entry.kind == "typedef" or isinstance(entry.type, IntegerType))


def check_records(records: RecordTable) -> None:
    for record, layout in records.items():
        alignment = layout.alignment
        if alignment < 1 or layout.size < 0 or layout.size % alignment:
            raise Breach("record-layout", f"record {record}'s size does not suit its alignment")
    is_finished: dict[RecordId, bool] = {}
    for record in records:
        _check_record(record, records, is_finished)


def _check_record(
    record: RecordId, records: RecordTable, is_finished: dict[RecordId, bool]
) -> None:
    if record in is_finished:
        if not is_finished[record]:
            raise Breach("record-layout", f"record {record} contains itself")
        return
    is_finished[record] = False
    layout = records[record]
    for field in layout.fields:
        if not _fits(field, layout, records):
            raise Breach("record-layout", f"field '{field.name}' does not fit record {record}")
        type = field.type
        while isinstance(type, ArrayType):
            type = type.element
        if isinstance(type, RecordType):
            _check_record(type.record, records, is_finished)
    is_finished[record] = True


def _fits(field: Field, layout: Layout, records: RecordTable) -> bool:
    if field.bits is not None and field.bits.width == 0:
        return field.offset == 0 and not field.name
    type = field.type
    if isinstance(type, ArrayType) and type.length is None and field is layout.fields[-1]:
        type = ArrayType(type.element, 0, type.alignment)
    extent = bit_extent(field.offset, field.bits, type, records)
    if extent is None or extent[1] > layout.size * 8:
        return False
    if field.bits is not None:
        return field.bits.packed_bytes > 0 or field.offset % (size_of(type, records) or 1) == 0
    return field.offset % max(field.alignment or alignment_of(type, records), 1) == 0


def bit_extent(
    offset: int, bits: Bits | None, type: Type, records: RecordTable
) -> tuple[int, int] | None:
    """The first bit of a part and the bit after its last, or None if there can be no such part."""
    size = size_of(type, records)
    if size is None or size < 0 or offset < 0:
        return None
    if bits is None:
        return offset * 8, (offset + size) * 8
    room = (bits.packed_bytes or size) * 8
    if not isinstance(type, IntegerType) or not 0 <= bits.offset <= room - bits.width:
        return None
    start = offset * 8 + bits.offset
    return (start, start + bits.width) if bits.width > 0 else None
