"""As much of each struct and union as an expression can depend on."""

from __future__ import annotations

from collections.abc import Iterator

from c89.contracts import ast
from c89.contracts.type_rules import qualifiers_of
from c89.contracts.typecheck import TypecheckRequest
from c89.contracts.types import CONST, ArrayType, Field, Layout, RecordType, RecordView, Type
from c89.core.agent import Notation


def describe_tags(request: TypecheckRequest, named: set[str], notation: Notation) -> dict[str, str]:
    """What braces fill has all its members. Any other record has those that are `named`.

    It also keeps its anonymous members, and those that bar assignment to it by being const.
    """
    records = request.records
    filled: list[Layout] = []
    if request.expected is not None and isinstance(request.subject, ast.InitializerList):
        filled += _layouts_in(request.expected, records)

    def matters(field: Field) -> bool:
        if field.name in named or (not field.name and field.bits is None):
            return True
        inner = (each for layout in _layouts_in(field.type, records) for each in layout.fields)
        return any(qualifiers_of(each.type) & CONST for each in (field, *inner))

    def spell(layout: Layout) -> str:
        fields = [field for field in layout.fields if layout in filled or matters(field)]
        return notation.write(Layout(fields, layout.size, layout.alignment))

    return notation.describe_tags(records, spell)


def _layouts_in(whole: Type, records: RecordView) -> Iterator[Layout]:
    waiting, seen = [whole], set()
    while waiting:
        type = waiting.pop()
        if isinstance(type, ArrayType):
            waiting.append(type.element)
        elif isinstance(type, RecordType) and type.record in records and type.record not in seen:
            seen.add(type.record)
            yield records[type.record]
            waiting += [field.type for field in records[type.record].fields]
