"""Static objects. The unit has each value and its place, so there is nothing left to decide."""

from __future__ import annotations

from itertools import groupby

from c89.contracts import ir, unit
from c89.contracts.consteval import FloatValue, IntegerValue, StringAddress, SymbolAddress
from c89.contracts.irgen import IrgenRequest
from c89.contracts.type_rules import alignment_of, qualifiers_of, size_of
from c89.contracts.types import CONST, VOLATILE, ArrayType, RecordTable, RecordType, Type
from c89.plugins.irgen_agent.symbols import Symbols

# System V ABI 3.1.2: an array of at least this many bytes is aligned to as many.
_LARGE_ARRAY = 16


def data_of(request: IrgenRequest, symbols: Symbols, static: unit.StaticObject) -> ir.Data:
    records, type = request.unit.records, static.type
    size = (size_of(type, records) or 0) + static.flexible_size
    least = _LARGE_ARRAY if isinstance(type, ArrayType) and size >= _LARGE_ARRAY else 1
    is_external = request.unit.symbols[static.symbol].linkage == "external"
    is_common = is_external and static.is_tentative and request.dialect.common_symbols
    return ir.Data(
        symbols.name(static.symbol),
        "external" if is_external else "internal",
        size,
        max(alignment_of(type, records), static.alignment, least),
        bool(qualifiers_of(type) & CONST) and not is_common and not _may_change(type, records),
        _pieces(static.values, symbols, records),
        "hidden" if static.is_hidden else "default",
        is_common,
        static.is_kept,
    )


def _may_change(whole: Type, records: RecordTable) -> bool:
    """Whether some part is volatile."""
    parts, opened = [whole], set()
    for part in parts:
        if isinstance(part, ArrayType):
            parts.append(part.element)
        elif isinstance(part, RecordType) and part.record not in opened:
            opened.add(part.record)
            parts += [field.type for field in records[part.record].fields]
    return any(part.qualifiers & VOLATILE for part in parts)


def _pieces(
    parts: list[unit.StaticValue], symbols: Symbols, records: RecordTable
) -> list[ir.DataBytes | ir.DataAddress]:
    pieces: list[ir.DataBytes | ir.DataAddress] = []
    image: dict[int, int] = {}
    for part in parts:
        value = part.value
        if isinstance(value, SymbolAddress):
            pieces.append(ir.DataAddress(part.offset, symbols.name(value.symbol), value.offset))
        elif isinstance(value, StringAddress):
            pieces.append(ir.DataAddress(part.offset, symbols.string(value.data), value.offset))
        else:
            for offset, byte in enumerate(_bytes(part, value, records), part.offset):
                # A bit-field's unit may overlap an address, but none of its own bits do.
                if byte or part.bits is None:
                    image[offset] = image.get(offset, 0) | byte
    for _, run in groupby(enumerate(sorted(image)), key=lambda pair: pair[1] - pair[0]):
        offsets = [offset for _, offset in run]
        data = bytes(image[offset] for offset in offsets)
        if any(data):
            pieces.append(ir.DataBytes(offsets[0], data))
    return sorted(pieces, key=lambda piece: piece.offset)


def _bytes(
    part: unit.StaticValue, value: IntegerValue | FloatValue | unit.Text, records: RecordTable
) -> bytes:
    if isinstance(value, unit.Text):
        return value.data
    number = value.value if isinstance(value, IntegerValue) else value.bits
    shift, width = 0, 8 * (size_of(part.type, records) or 0)
    if part.bits is not None:
        shift, width = part.bits.offset, part.bits.width
    return (number % (1 << width) << shift).to_bytes((shift + width + 7) // 8, "little")
