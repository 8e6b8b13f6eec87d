"""Initialisers (6.5.7, C99 6.7.8): a tree of braces, laid over a type, gives a flat list of parts.

Each list in braces has a path: its own aggregate, and those within it that designators or omitted
braces have entered. An item goes to the current subobject of the last. The work follows the items
and never the type, so a huge array with a short list costs nothing.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts import ast, typed
from c89.contracts.type_rules import compatible, is_bool, size_of, unqualified
from c89.contracts.typecheck import Resolved
from c89.contracts.types import ArrayType, Bits, IntegerType, RecordType, Type
from c89.plugins.typecheck_std.assignment import INITIALIZATION, convert_as_assigned
from c89.plugins.typecheck_std.expressions import attempt_value, type_value
from c89.plugins.typecheck_std.job import Failure, Job, Refusal, quoted
from c89.plugins.typecheck_std.literals import WCHAR, string_literal
from c89.plugins.typecheck_std.members import index_of_member
from c89.plugins.typecheck_std.subobjects import Aggregate, length_filled, list_parts

_LARGEST_SIZE: Final = (1 << 63) - 1


def type_initializer(job: Job, subject: ast.Initializer, type: Type) -> typed.Initializer:
    sized_part = type.element if isinstance(type, ArrayType) else type
    if size_of(sized_part, job.records) is None:
        message = f"variable has initializer but incomplete type {quoted(type)}"
        raise Refusal("incomplete-type", message, subject.position)
    filler = _Filler(job)
    whole: Aggregate | typed.InitialValue
    if isinstance(subject, ast.InitializerList):
        whole = filler.from_braces(type, 0, None, subject)
    elif not isinstance(type, ArrayType):
        assert isinstance(subject, ast.Expression)
        whole = filler.from_value(type, 0, None, type_value(job, subject), subject.position)
    elif isinstance(subject, ast.StringLiteral) and _takes_string(type):
        whole = filler.from_string(type, 0, subject)
    else:
        message = "invalid initializer: an array needs a list in braces"
        raise Refusal("invalid-initializer", message, subject.position)
    if job.has_failed:
        raise Failure
    if isinstance(type, ArrayType) and type.length is None:
        type = ArrayType(type.element, length_filled(whole), type.alignment)
    parts: list[typed.InitialValue] = []
    list_parts(whole, parts)
    return typed.Initializer(type, parts, _flexible_size(job, whole))


def _flexible_size(job: Job, whole: Aggregate | typed.InitialValue) -> int:
    if not isinstance(whole, Aggregate) or not whole.fields:
        return 0
    type = whole.fields[-1].type
    content = whole.contents.get(len(whole.fields) - 1)
    if content is None or not isinstance(type, ArrayType) or type.length is not None:
        return 0
    return length_filled(content) * (size_of(type.element, job.records) or 0)


@final
class _Filler:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.outermost: Aggregate | None = None

    def from_braces(
        self, type: Type, offset: int, bits: Bits | None, braces: ast.InitializerList
    ) -> Aggregate | typed.InitialValue:
        items = braces.items
        if not isinstance(type, (ArrayType, RecordType)):
            return self._from_scalar_braces(type, offset, bits, braces)
        first = items[0] if items else None
        if isinstance(first, ast.StringLiteral) and _takes_string(type):
            if len(items) > 1:
                message = "excess elements in array initializer after a string"
                raise Refusal("excess-initializer", message, items[1].position)
            assert isinstance(type, ArrayType)
            return self.from_string(type, offset, first)
        aggregate = Aggregate(type, offset, self.job.records)
        if self.outermost is None:
            self.outermost = aggregate
        self._fill(aggregate, items)
        return aggregate

    def from_value(
        self, type: Type, offset: int, bits: Bits | None, value: typed.Expression, position: int
    ) -> typed.InitialValue:
        value = convert_as_assigned(self.job, value, type, INITIALIZATION, position)
        return typed.InitialValue(offset, bits, value)

    def from_string(
        self, array: ArrayType, offset: int, string: ast.StringLiteral
    ) -> Aggregate | typed.InitialValue:
        """The terminator is dropped if only it has no room."""
        if string.is_parenthesized:
            message = "array initialized from parenthesized string constant"
            self.job.report("extension", "parenthesized-string", message, string.position)
        literal = string_literal(self.job, string)
        source = literal.type
        assert isinstance(source, ArrayType) and source.length is not None
        element = unqualified(array.element)
        size = size_of(element, self.job.records) or 0
        if not (compatible(element, WCHAR) if string.is_wide else size == 1) or is_bool(element):
            message = (
                f"cannot initialize array of {quoted(element)} from a string literal"
                f" with type array of {quoted(source.element)}"
            )
            raise Refusal("invalid-initializer", message, string.position)
        length = array.length
        if length is not None and length < source.length:
            if length < source.length - 1:
                message = f"initializer-string for array of {quoted(element)} is too long"
                self.job.report_use("constraint", "string-too-long", message, string.position)
            if length == 0:
                return Aggregate(array, offset, self.job.records)
            data = literal.data[: length * size]
            literal = typed.StringLiteral(ArrayType(source.element, length), string.position, data)
        return typed.InitialValue(offset, None, literal)

    def _from_scalar_braces(
        self, type: Type, offset: int, bits: Bits | None, braces: ast.InitializerList
    ) -> Aggregate | typed.InitialValue:
        items = braces.items
        if not items:
            raise Refusal("empty-initializer", "empty scalar initializer", braces.position)
        for item in items:
            if isinstance(item, ast.Designated):
                raise _misplaced(item.designators[0])
        first = items[0]
        content: Aggregate | typed.InitialValue
        if isinstance(first, ast.InitializerList):
            message = "braces around scalar initializer"
            self.job.report("constraint", "braces-around-scalar", message, first.position)
            content = self._from_scalar_braces(type, offset, bits, first)
        else:
            assert isinstance(first, ast.Expression)
            value = type_value(self.job, first)
            content = self.from_value(type, offset, bits, value, first.position)
        if len(items) > 1:
            self._report_excess(type, items[1])
            for item in items[1:]:
                self._skip(item)
        return content

    def _fill(self, aggregate: Aggregate, items: list[ast.Initializer]) -> None:
        """The path is empty while nothing says where an item goes: until the next designator."""
        path = [aggregate]
        for item in items:
            try:
                if isinstance(item, ast.Designated):
                    path = [aggregate]
                    self._designate(path, item.designators)
                    self._place(path, item.value)
                elif not path:
                    self._skip(item)
                elif _find_room(path):
                    self._place(path, item)
                else:
                    self._report_excess(aggregate.type, item)
                    self._skip(item)
                    path = []
            except Failure as failure:
                self.job.note_failure(failure)
                path = []

    def _designate(self, path: list[Aggregate], designators: list[ast.Designator]) -> None:
        for number, designator in enumerate(designators):
            if number:
                type = path[-1].current_type()
                if not isinstance(type, (ArrayType, RecordType)):
                    raise _misplaced(designator)
                self._check_flexible(path[-1], type, designator)
                self._enter(path, type, designator.position)
            if designator.index is None:
                self._designate_member(path, designator)
            else:
                path[-1].index = _element_index(path[-1], designator)

    def _designate_member(self, path: list[Aggregate], designator: ast.Designator) -> None:
        """The way to a member may lead through anonymous ones."""
        while True:
            holder = path[-1]
            record = holder.type
            if not isinstance(record, RecordType):
                raise _misplaced(designator)
            holder.index = index_of_member(
                self.job, record, designator.member, "unknown-designator", designator.position
            )
            field = self.job.records[record.record].fields[holder.index]
            if field.name:
                return
            assert isinstance(field.type, RecordType)
            self._enter(path, field.type, designator.position)

    def _enter(self, path: list[Aggregate], type: ArrayType | RecordType, position: int) -> None:
        """Go into the current subobject, which has `type`, and keep what it has been given."""
        holder = path[-1]
        inner = holder.contents.get(holder.index)
        if isinstance(inner, Aggregate):
            inner.move_to(0)
            path.append(inner)
            return
        aggregate = Aggregate(type, holder.current_offset(), self.job.records)
        if inner is not None:
            value = inner.value
            if not isinstance(value, typed.StringLiteral):
                # C keeps the other members of the value and gcc does not, so neither is safe.
                message = (
                    f"overriding part of a {quoted(value.type)} that an expression has"
                    " initialized as a whole is not supported"
                )
                raise Refusal("unsupported-partial-override", message, position)
            aggregate.spread(value)
        holder.put(aggregate)
        path.append(aggregate)

    def _place(self, path: list[Aggregate], item: ast.Initializer) -> None:
        """Give `item` to the current subobject, or to the first thing in it that takes one."""
        value: typed.Expression | None = None
        while True:
            holder = path[-1]
            type = holder.current_type()
            if isinstance(type, ArrayType):
                self._check_flexible(holder, type, item)
            if not isinstance(item, ast.Expression):
                assert isinstance(item, ast.InitializerList)
                offset = holder.current_offset()
                holder.put(self.from_braces(type, offset, holder.current_bits(), item))
                break
            if isinstance(type, ArrayType):
                if isinstance(item, ast.StringLiteral) and _takes_string(type):
                    holder.put(self.from_string(type, holder.current_offset(), item))
                    break
            elif not isinstance(type, RecordType):
                self._store(holder, item, value)
                break
            else:
                if value is None:
                    value = type_value(self.job, item)
                if isinstance(value.type, RecordType) and value.type.record == type.record:
                    self._store(holder, item, value)
                    break
            self._enter(path, type, item.position)
            if path[-1].is_exhausted():
                # The aggregate is empty. As in gcc, it uses up an item all the same.
                self._report_excess(path.pop().type, item)
                if value is None:
                    self._skip(item)
                break
        holder.advance()

    def _store(
        self, holder: Aggregate, item: ast.Expression, value: typed.Expression | None
    ) -> None:
        """`value` is the item's, if it has been typed. A fault here does not lose the place."""
        try:
            if value is None:
                value = type_value(self.job, item)
            type = holder.current_type()
            offset = holder.current_offset()
            holder.put(self.from_value(type, offset, holder.current_bits(), value, item.position))
        except Failure as failure:
            self.job.note_failure(failure)

    def _check_flexible(self, holder: Aggregate, type: Type, item: ast.Syntax) -> None:
        if not isinstance(type, ArrayType) or type.length is not None:
            return
        if holder is self.outermost:
            message = "initialization of a flexible array member"
            self.job.report("extension", "flexible-initializer", message, item.position)
        elif not isinstance(item, ast.InitializerList) or item.items:
            message = "initialization of flexible array member in a nested context"
            raise Refusal("flexible-initializer", message, item.position)

    def _report_excess(self, type: Type, item: ast.Initializer) -> None:
        what = "array" if isinstance(type, ArrayType) else "scalar"
        if isinstance(type, RecordType):
            what = "union" if type.is_union else "struct"
        message = f"excess elements in {what} initializer"
        self.job.report_use("constraint", "excess-initializer", message, item.position)

    def _skip(self, item: ast.Initializer) -> None:
        """An item without a place is never evaluated, but must still be valid."""
        if isinstance(item, ast.Expression):
            attempt_value(self.job, item)
        elif isinstance(item, ast.Designated):
            self._skip(item.value)
        else:
            assert isinstance(item, ast.InitializerList)
            for inner in item.items:
                self._skip(inner)


def _find_room(path: list[Aggregate]) -> bool:
    """Leave the aggregates that are full. False if the list's own is."""
    while path[-1].is_exhausted():
        if len(path) == 1:
            return False
        path.pop()
        path[-1].advance()
    return True


def _element_index(array: Aggregate, designator: ast.Designator) -> int:
    if not isinstance(array.type, ArrayType):
        raise _misplaced(designator)
    resolved = designator.index
    assert isinstance(resolved, Resolved) and isinstance(resolved.meaning, typed.IntegerConstant)
    index = resolved.meaning.value
    limit = _LARGEST_SIZE // max(array.stride, 1) if array.limit is None else array.limit
    if not 0 <= index < limit:
        message = "array index in initializer exceeds array bounds"
        raise Refusal("designator-out-of-bounds", message, resolved.position)
    return index


def _misplaced(designator: ast.Designator) -> Refusal:
    message = "array index in non-array initializer"
    if designator.index is None:
        message = "field name not in record or union initializer"
    return Refusal("misplaced-designator", message, designator.position)


def _takes_string(type: Type) -> bool:
    """Whether a string is meant for the whole of an array, and not for its first element."""
    return isinstance(type, ArrayType) and isinstance(type.element, IntegerType)
