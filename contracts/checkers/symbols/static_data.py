"""The contents of static objects."""

from __future__ import annotations

from c89.contracts.breach import Breach
from c89.contracts.checkers.symbols.tables import bit_extent
from c89.contracts.consteval import FloatValue, IntegerValue, SymbolAddress
from c89.contracts.floats import FORMATS
from c89.contracts.type_rules import size_of, spell, wrap_integer
from c89.contracts.types import (
    POINTER_SIZE,
    UNSIGNED_LONG,
    ArrayType,
    FloatType,
    IntegerType,
    PointerType,
)
from c89.contracts.unit import StaticObject, StaticValue, Text, Unit


def check_static_object(definition: StaticObject, unit: Unit) -> None:
    name = unit.symbols[definition.symbol].name
    if definition.is_tentative and definition.values:
        raise Breach("static-values", f"the tentative definition of '{name}' has values")
    limit = ((size_of(definition.type, unit.records) or 0) + definition.flexible_size) * 8
    end = 0
    for part in definition.values:
        extent = bit_extent(part.offset, part.bits, part.type, unit.records)
        if extent is None or extent[0] < end or extent[1] > limit:
            raise Breach("static-values", f"'{name}' has no room for its part at {part.offset}")
        end = extent[1]
        if not _suits_type(part, unit):
            where = f"the part of '{name}' at {part.offset}"
            raise Breach("static-constant", f"{where} is no constant of type '{spell(part.type)}'")


def _suits_type(part: StaticValue, unit: Unit) -> bool:
    value = part.value
    type = part.type
    if isinstance(value, Text):
        return isinstance(type, ArrayType) and len(value.data) == size_of(type, unit.records)
    if isinstance(value, FloatValue):
        format = FORMATS.get(type.size) if isinstance(type, FloatType) else None
        return format is not None and 0 <= value.bits < format.sign_bit * 2
    integer = UNSIGNED_LONG if isinstance(type, PointerType) else type
    if not isinstance(integer, IntegerType) or integer.size < 1:
        return False
    if isinstance(value, IntegerValue):
        return wrap_integer(value.value, integer) == value.value
    if isinstance(value, SymbolAddress):
        entry = unit.symbols.get(value.symbol)
        if entry is None or (entry.kind != "function" and entry.storage != "static"):
            return False
    return integer.size == POINTER_SIZE and part.bits is None
