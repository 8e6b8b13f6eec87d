"""Objects of static duration, and the packing of constant values into pieces of data."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.consteval import FloatValue, IntegerValue, SymbolAddress
from c89.contracts.ir import Data, DataAddress, DataBytes
from c89.contracts.type_rules import qualifiers_of
from c89.contracts.types import CONST, Bits
from c89.contracts.unit import StaticObject, Text
from c89.plugins.irgen_std.context import Context

_LONGEST_FILLED_GAP: Final = 16


def lower_object(source: StaticObject, context: Context) -> Data:
    types = context.types
    writer = PieceWriter()
    for part in source.values:
        value = part.value
        if isinstance(value, IntegerValue):
            writer.add_number(part.offset, types.size(part.type), part.bits, value.value)
        elif isinstance(value, FloatValue):
            writer.add_number(part.offset, types.size(part.type), None, value.bits)
        elif isinstance(value, Text):
            writer.add_bytes(part.offset, value.data)
        elif isinstance(value, SymbolAddress):
            writer.add_address(part.offset, context.name_of(value.symbol), value.offset)
        else:
            writer.add_address(part.offset, context.string(value.data), value.offset)
    linkage = context.linkage_of(source.symbol)
    is_common = context.common_symbols and source.is_tentative and linkage == "external"
    is_const = qualifiers_of(source.type) & CONST != 0
    return Data(
        context.name_of(source.symbol),
        linkage,
        types.size(source.type) + source.flexible_size,
        types.variable_alignment(source.type, source.alignment),
        is_const and not is_common and not types.is_volatile(source.type),
        writer.finish(),
        "hidden" if source.is_hidden else "default",
        is_common=is_common,
        is_kept=source.is_kept,
    )


@final
class PieceWriter:
    """Takes values in order of address, joins neighbours, and leaves out runs that are all zero."""

    def __init__(self) -> None:
        self._pieces: list[DataBytes | DataAddress] = []
        self._run = bytearray()
        self._run_start = 0

    def add_number(self, offset: int, size: int, bits: Bits | None, number: int) -> None:
        if bits is None:
            self.add_bytes(offset, (number & ((1 << size * 8) - 1)).to_bytes(size, "little"))
            return
        # Only the bytes that a bit-field touches, since its unit may hold other members too.
        start = offset + bits.offset // 8
        shift = bits.offset % 8
        number = (number & ((1 << bits.width) - 1)) << shift
        if self._run and start < self._run_start + len(self._run):
            number |= self._run.pop()
        self.add_bytes(start, number.to_bytes((shift + bits.width + 7) // 8, "little"))

    def add_bytes(self, offset: int, data: bytes) -> None:
        gap = offset - self._run_start - len(self._run)
        if gap > _LONGEST_FILLED_GAP or not self._run:
            self._end_run()
            self._run_start = offset
        elif gap > 0:
            self._run += bytes(gap)
        self._run += data

    def add_address(self, offset: int, symbol: str, addend: int) -> None:
        self._end_run()
        self._pieces.append(DataAddress(offset, symbol, addend))

    def finish(self) -> list[DataBytes | DataAddress]:
        self._end_run()
        return self._pieces

    def _end_run(self) -> None:
        if self._run.count(0) < len(self._run):
            self._pieces.append(DataBytes(self._run_start, bytes(self._run)))
        self._run.clear()
