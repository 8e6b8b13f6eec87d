"""Initialisers (6.5.7): a tree of braces, laid over a type, gives a flat list of parts.

Each list in braces has a cursor. A member that is an aggregate, but has no braces of its own, takes
what it needs from the cursor of the enclosing list. The work follows the items and never the type,
so a huge array with a short list costs nothing.
"""

from __future__ import annotations

from typing import final

from c89.contracts import ast, typed
from c89.contracts.type_rules import compatible, size_of, unqualified
from c89.contracts.types import ArrayType, Bits, IntegerType, RecordType, Type
from c89.plugins.typecheck_std.assignment import INITIALIZATION, convert_as_assigned
from c89.plugins.typecheck_std.expressions import type_value
from c89.plugins.typecheck_std.job import Job, Refusal, quoted
from c89.plugins.typecheck_std.literals import WCHAR, string_literal


def type_initializer(job: Job, subject: ast.Initializer, type: Type) -> typed.Initializer:
    sized_part = type.element if isinstance(type, ArrayType) else type
    if size_of(sized_part, job.records) is None:
        message = f"variable has initializer but incomplete type {quoted(type)}"
        raise Refusal("incomplete-type", message, subject.position)
    filler = _Filler(job)
    length = 0
    if isinstance(subject, ast.InitializerList):
        length = filler.fill_from_list(type, 0, None, subject)
    elif not isinstance(type, ArrayType):
        filler.store(type, 0, None, _Cursor([subject]))
    elif isinstance(subject, ast.StringLiteral) and _takes_string(type):
        length = filler.store_string(type, 0, subject)
    else:
        message = "invalid initializer: an array needs a list in braces"
        raise Refusal("invalid-initializer", message, subject.position)
    if isinstance(type, ArrayType) and type.length is None:
        type = ArrayType(type.element, length)
    return typed.Initializer(type, filler.parts)


@final
class _Cursor:
    """The next item of a list. `value` keeps its typed form, so that it is typed only once."""

    def __init__(self, items: list[ast.Initializer]) -> None:
        self.items = items
        self.index = 0
        self.value: typed.Expression | None = None

    def has_more(self) -> bool:
        return self.index < len(self.items)

    def peek_value(self, job: Job) -> typed.Expression:
        value = self.value
        if value is None:
            item = self.items[self.index]
            assert isinstance(item, ast.Expression)
            value = self.value = type_value(job, item)
        return value

    def advance(self) -> None:
        self.index += 1
        self.value = None


@final
class _Filler:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.parts: list[typed.InitialValue] = []

    def fill_from_list(
        self, type: Type, offset: int, bits: Bits | None, braces: ast.InitializerList
    ) -> int:
        """Initialise an object from its own braces. For an array, give the length filled."""
        cursor = _Cursor(braces.items)
        first = braces.items[0] if braces.items else None
        length = 0
        if isinstance(type, ArrayType):
            if isinstance(first, ast.StringLiteral) and _takes_string(type):
                if len(braces.items) > 1:
                    message = "excess elements in array initializer after a string"
                    raise Refusal("excess-initializer", message, braces.items[1].position)
                return self.store_string(type, offset, first)
            length = self._fill_array(type, offset, cursor)
        elif isinstance(type, RecordType):
            self._fill_record(type, offset, cursor)
        elif first is None:
            raise Refusal("empty-initializer", "empty scalar initializer", braces.position)
        else:
            if isinstance(first, ast.InitializerList):
                message = "braces around scalar initializer"
                self.job.report("constraint", "braces-around-scalar", message, first.position)
            self._fill(type, offset, bits, cursor)
        if cursor.has_more():
            self._report_excess(type, cursor)
            self._skip_rest(cursor)
        return length

    def store(self, type: Type, offset: int, bits: Bits | None, cursor: _Cursor) -> None:
        position = cursor.items[cursor.index].position
        value = cursor.peek_value(self.job)
        value = convert_as_assigned(self.job, value, type, INITIALIZATION, position)
        self.parts.append(typed.InitialValue(offset, bits, value))
        cursor.advance()

    def store_string(self, array: ArrayType, offset: int, string: ast.StringLiteral) -> int:
        """Give the length filled. The terminator is dropped if only it has no room."""
        if string.is_parenthesized:
            message = "array initialized from parenthesized string constant"
            self.job.report("extension", "parenthesized-string", message, string.position)
        literal = string_literal(string)
        source = literal.type
        assert isinstance(source, ArrayType) and source.length is not None
        element = unqualified(array.element)
        size = size_of(element, self.job.records) or 0
        if not (compatible(element, WCHAR) if string.is_wide else size == 1):
            message = (
                f"cannot initialize array of {quoted(element)} from a string literal"
                f" with type array of {quoted(source.element)}"
            )
            raise Refusal("invalid-initializer", message, string.position)
        length = source.length
        if array.length is not None and array.length < length:
            if array.length < length - 1:
                message = f"initializer-string for array of {quoted(element)} is too long"
                self.job.report_use("constraint", "string-too-long", message, string.position)
            length = array.length
            data = literal.data[: length * size]
            literal = typed.StringLiteral(ArrayType(source.element, length), string.position, data)
        if length:
            self.parts.append(typed.InitialValue(offset, None, literal))
        return length

    def _fill(self, type: Type, offset: int, bits: Bits | None, cursor: _Cursor) -> None:
        """Initialise one element or member, with at least one item."""
        start = cursor.index
        item = cursor.items[start]
        if isinstance(type, ArrayType) and type.length is None:
            message = "initialization of a flexible array member is not supported"
            raise Refusal("invalid-initializer", message, item.position)
        if isinstance(item, ast.InitializerList):
            self.fill_from_list(type, offset, bits, item)
            cursor.advance()
        elif isinstance(type, ArrayType):
            if isinstance(item, ast.StringLiteral) and _takes_string(type):
                self.store_string(type, offset, item)
                cursor.advance()
            else:
                self._fill_array(type, offset, cursor)
        elif isinstance(type, RecordType) and not self._is_whole_record(type, cursor):
            self._fill_record(type, offset, cursor)
        else:
            self.store(type, offset, bits, cursor)
        if cursor.index == start:
            # The aggregate is empty. As in gcc, it uses up an item all the same.
            self._report_excess(type, cursor)
            cursor.peek_value(self.job)
            cursor.advance()

    def _is_whole_record(self, record: RecordType, cursor: _Cursor) -> bool:
        type = cursor.peek_value(self.job).type
        return isinstance(type, RecordType) and type.record == record.record

    def _fill_array(self, array: ArrayType, offset: int, cursor: _Cursor) -> int:
        element = array.element
        if element.qualifiers:
            element = unqualified(element)
        size = size_of(element, self.job.records) or 0
        limit = len(cursor.items) if array.length is None else array.length
        count = 0
        while count < limit and cursor.has_more():
            self._fill(element, offset + count * size, None, cursor)
            count += 1
        return count

    def _fill_record(self, record: RecordType, offset: int, cursor: _Cursor) -> None:
        for field in self.job.records[record.record].fields:
            if not cursor.has_more():
                return
            if field.name or field.bits is None:
                self._fill(field.type, offset + field.offset, field.bits, cursor)
                if record.is_union:
                    return

    def _report_excess(self, type: Type, cursor: _Cursor) -> None:
        what = "array" if isinstance(type, ArrayType) else "scalar"
        if isinstance(type, RecordType):
            what = "union" if type.is_union else "struct"
        position = cursor.items[cursor.index].position
        message = f"excess elements in {what} initializer"
        self.job.report_use("constraint", "excess-initializer", message, position)

    def _skip_rest(self, cursor: _Cursor) -> None:
        """Excess items are never evaluated, but must still be valid expressions."""
        while cursor.has_more():
            item = cursor.items[cursor.index]
            if isinstance(item, ast.InitializerList):
                self._skip_rest(_Cursor(item.items))
            else:
                cursor.peek_value(self.job)
            cursor.advance()


def _takes_string(array: ArrayType) -> bool:
    """Whether a string is meant for the whole array, and not for its first element."""
    return isinstance(array.element, IntegerType)
