"""The checker takes any length for an array that had none, and a huge one would fill the disk."""

from __future__ import annotations

from c89.contracts import ast, typed
from c89.contracts.breach import Breach
from c89.contracts.type_rules import lacks_length, size_of
from c89.contracts.typecheck import Resolved, TypecheckRequest
from c89.contracts.types import ArrayType, RecordType


def require_plausible_size(request: TypecheckRequest, initializer: typed.Initializer) -> None:
    type, records = initializer.type, request.records
    assert request.expected is not None
    length = 0
    if isinstance(type, ArrayType) and lacks_length(request.expected):
        length = type.length or 0
    elif isinstance(type, RecordType) and type.record in records:
        for last in records[type.record].fields[-1:]:
            if isinstance(last.type, ArrayType):
                length = initializer.flexible_size // (size_of(last.type.element, records) or 1)
    if not 0 <= length <= _most_elements(request.subject):
        raise Breach("initializer-layout", f"the items cannot make an array of {length} elements")


def _most_elements(subject: ast.Initializer) -> int:
    count, items = 0, [subject]
    for item in items:
        count += 1
        match item:
            case ast.InitializerList():
                items += item.items
            case ast.Designated():
                items.append(item.value)
                items += [each.index for each in item.designators if each.index is not None]
            case ast.StringLiteral():
                count += len(item.data)
            case Resolved(meaning=typed.IntegerConstant(value=index)):
                count += max(index, 0)
    return count
