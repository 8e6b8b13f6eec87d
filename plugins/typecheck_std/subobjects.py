"""What an initialiser has given so far: a tree with a node for each aggregate that it has entered.

A later item overrides an earlier one by taking its place in the tree (C99 6.7.8).
"""

from __future__ import annotations

from typing import final

from c89.contracts import typed
from c89.contracts.type_rules import size_of, unqualified, wrap_integer
from c89.contracts.types import ArrayType, Bits, Field, IntegerType, RecordType, RecordView, Type


@final
class Aggregate:
    """An array, struct or union at `offset`, whose current element or field is at `index`.

    `limit` is the first index that it lacks, and is None for an array of unknown length.
    """

    def __init__(self, type: ArrayType | RecordType, offset: int, records: RecordView) -> None:
        self.type = type
        self.offset = offset
        self.contents: dict[int, Aggregate | typed.InitialValue] = {}
        self.index = 0
        self.is_union = False
        self.fields: list[Field] | None = None
        self.element: Type = type
        self.stride = 0
        if isinstance(type, ArrayType):
            self.element = unqualified(type.element) if type.element.qualifiers else type.element
            self.stride = size_of(type.element, records) or 0
            self.limit = type.length
        else:
            self.is_union = type.is_union
            self.fields = records[type.record].fields
            self.limit = len(self.fields)
        self.move_to(0)

    def move_to(self, index: int) -> None:
        """Unnamed bit-fields take no part in initialisation."""
        fields = self.fields
        if fields is not None:
            while index < len(fields) and fields[index].bits is not None and not fields[index].name:
                index += 1
        self.index = index

    def advance(self) -> None:
        self.move_to((self.limit or 0) if self.is_union else self.index + 1)

    def is_exhausted(self) -> bool:
        return self.limit is not None and self.index >= self.limit

    def current_type(self) -> Type:
        return self.element if self.fields is None else self.fields[self.index].type

    def current_offset(self) -> int:
        if self.fields is None:
            return self.offset + self.index * self.stride
        return self.offset + self.fields[self.index].offset

    def current_bits(self) -> Bits | None:
        return None if self.fields is None else self.fields[self.index].bits

    def put(self, content: Aggregate | typed.InitialValue) -> None:
        if self.is_union:
            self.contents.clear()
        self.contents[self.index] = content

    def spread(self, string: typed.StringLiteral) -> None:
        """Hold a string's characters one by one, so that some of them can be overridden."""
        type = self.element
        assert isinstance(type, IntegerType)
        for start in range(0, len(string.data), type.size):
            unit = int.from_bytes(string.data[start : start + type.size], "little")
            value = typed.IntegerConstant(type, string.position, wrap_integer(unit, type))
            self.contents[start // type.size] = typed.InitialValue(self.offset + start, None, value)


def list_parts(content: Aggregate | typed.InitialValue, parts: list[typed.InitialValue]) -> None:
    """Append the values in `content`, in order of address."""
    if isinstance(content, typed.InitialValue):
        parts.append(content)
        return
    contents = content.contents
    for index in sorted(contents):
        list_parts(contents[index], parts)


def length_filled(array: Aggregate | typed.InitialValue) -> int:
    """The length that its items, or its string, give an array of unknown length."""
    if isinstance(array, Aggregate):
        return max(array.contents) + 1 if array.contents else 0
    type = array.value.type
    assert isinstance(type, ArrayType)
    return type.length or 0
