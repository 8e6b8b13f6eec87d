"""Checks role 8. A type is taken apart against its steps, last step first.

A layout is proved without being computed: each field lies where it may, and could lie no earlier.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from c89.contracts.base import Dialect
from c89.contracts.breach import Breach
from c89.contracts.declarator import (
    ArrayStep,
    DeclaratorAnswer,
    DeclaratorRequest,
    DeclaredMember,
    DeclaredType,
    FunctionStep,
    MemberList,
    PointerStep,
)
from c89.contracts.type_rules import (
    QUALIFIERS,
    alignment_of,
    compatible,
    is_bool,
    lacks_length,
    qualifiers_of,
    size_of,
    spell,
    unqualified,
)
from c89.contracts.types import (
    NOT_ENUM,
    ArrayType,
    Bits,
    Field,
    FloatType,
    FunctionType,
    IntegerType,
    Layout,
    PointerType,
    RecordType,
    RecordView,
    Type,
    VoidType,
)

RULES: Final = {
    "answer-kind": "A declarator gets a type and a member list gets a layout, and nothing else.",
    "derivation": "The type has one level for each step, with its length or parameters, and a "
    "parameter's array or function type has become a pointer.",
    "base-type": "What the steps start from is the type that the specifiers name.",
    "qualifiers": "Each level has exactly the qualifiers that were written for it.",
    "valid-type": "No array has incomplete or misaligned elements or a negative length, and no "
    "function returns an array or a function.",
    "measures": "The size and alignment given are those of the type or the layout.",
    "valid-members": "Members are complete but for a flexible array at a struct's end, bit-fields "
    "fit their integer types, and names differ.",
    "fields": "The fields are the members, in order, less a struct's bit-fields of zero width.",
    "field-place": "Each field has the alignment that its type, its attributes and `#pragma pack` "
    "give it. A bit-field lies within its unit, and straddles its type's only if packed.",
    "field-order": "A struct's fields follow each other without overlap.",
    "padding": "No field could lie earlier.",
    "record-size": "A record has its strictest named member's alignment or the one it asks for, "
    "and the least size that holds its fields and is a multiple of that.",
}
LIMITS: Final = (
    "It does not see diagnostics, so it cannot prove that extensions were reported, or that an "
    "error was deserved. A function's result may keep or lose its qualifiers."
)

_SIZES: Final = {"_Bool": 1, "char": 1, "short": 2, "int": 4, "long": 8, "long long": 8}
_FLOAT_SIZES: Final = {"float": 4, "double": 8, "long double": 16}


def check(request: DeclaratorRequest, answer: DeclaratorAnswer) -> None:
    subject = request.subject
    records = request.records
    type, layout = answer.type, answer.layout
    if isinstance(subject, DeclaredType):
        if type is None or layout is not None:
            raise Breach("answer-kind", "a declarator must get a type and no layout")
        _check_type(subject, type, records, request.dialect)
        size, alignment = size_of(type, records), alignment_of(type, records)
    else:
        if layout is None or type is not None:
            raise Breach("answer-kind", "a member list must get a layout and no type")
        _check_members(subject, records)
        _check_layout(subject, layout, records)
        size, alignment = layout.size, layout.alignment
    if answer.size != size or (size is not None and answer.alignment != alignment):
        given = f"size {answer.size} and alignment {answer.alignment}"
        raise Breach("measures", f"{given} should be {size} and {alignment}")


# Types


def _check_type(subject: DeclaredType, type: Type, records: RecordView, dialect: Dialect) -> None:
    if subject.is_parameter:
        type = _before_adjustment(subject, type)
    is_result = False
    for step in reversed(subject.steps):
        if isinstance(step, PointerStep) and isinstance(type, PointerType):
            _check_qualifiers(type, _qualifier_bits(step.qualifiers), is_result)
            type = type.target
        elif isinstance(step, ArrayStep) and isinstance(type, ArrayType):
            if type.length != step.length:
                raise Breach("derivation", f"'{spell(type)}' should have length {step.length}")
            size = size_of(type.element, records)
            if size is None or size % alignment_of(type.element, records) or (type.length or 0) < 0:
                raise Breach("valid-type", f"there is no such array as '{spell(type)}'")
            type = type.element
        elif isinstance(step, FunctionStep) and isinstance(type, FunctionType):
            _check_function(step, type)
            type = type.result
        else:
            raise Breach("derivation", f"'{spell(type)}' is not what its step derives")
        is_result = isinstance(step, FunctionStep)

    named = subject.named
    qualifiers = _qualifier_bits(subject.qualifiers)
    if named is None:
        is_right = _is_named_by(type, subject.keywords, dialect)
    else:
        is_right = not subject.keywords and _same(unqualified(type), unqualified(named))
        qualifiers |= qualifiers_of(named)
    if not is_right:
        raise Breach("base-type", f"the specifiers do not name '{spell(type)}'")
    _check_qualifiers(type, 0 if isinstance(type, FunctionType) else qualifiers, is_result)


def _before_adjustment(subject: DeclaredType, type: Type) -> Type:
    """The array or function type from which a parameter's pointer should have come (6.7.1)."""
    written = subject.steps[-1] if subject.steps else subject.named
    if not isinstance(written, (ArrayStep, ArrayType, FunctionStep, FunctionType)):
        return type
    if not isinstance(type, PointerType):
        raise Breach("derivation", f"a parameter of type '{spell(type)}' is not a pointer")
    in_brackets = written.qualifiers if isinstance(written, ArrayStep) else ()
    _check_qualifiers(type, _qualifier_bits(in_brackets), False)
    if isinstance(written, ArrayType):
        return ArrayType(type.target, written.length, written.alignment)
    if isinstance(written, ArrayStep):
        return ArrayType(type.target, written.length)
    return type.target


def _check_function(step: FunctionStep, type: FunctionType) -> None:
    parameters = [unqualified(parameter) for parameter in step.parameters]
    if not _same(type, FunctionType(type.result, parameters, step.is_variadic, step.has_prototype)):
        raise Breach("derivation", f"'{spell(type)}' does not have the parameters of its step")
    if isinstance(type.result, (ArrayType, FunctionType)):
        raise Breach("valid-type", f"there is no such function as '{spell(type)}'")


def _is_named_by(type: Type, keywords: list[str], dialect: Dialect) -> bool:
    if isinstance(type, VoidType):
        return keywords == ["void"]
    if isinstance(type, FloatType):
        return type.size == _FLOAT_SIZES[type.name] and sorted(keywords) == sorted(
            type.name.split()
        )
    if not isinstance(type, IntegerType) or type.enum != NOT_ENUM:
        return False
    width = type.name.removeprefix("unsigned ").removeprefix("signed ")
    is_signed = dialect.char_is_signed if type.name == "char" else type.name[0] not in "u_"
    if type.size != _SIZES[width] or type.is_signed != is_signed:
        return False
    written = list(keywords)
    if type.size > 1:
        # `int` and `signed` may be left out of all but the types of one byte.
        if "int" in written:
            written.remove("int")
        if "signed" in written and type.is_signed:
            written.remove("signed")
    return sorted(written) == sorted([word for word in type.name.split() if word != "int"])


def _qualifier_bits(words: Sequence[str]) -> int:
    return sum([bit for word, bit in QUALIFIERS.items() if word in words])


def _check_qualifiers(type: Type, wanted: int, is_result: bool) -> None:
    given = qualifiers_of(type)
    if given != wanted and not (is_result and given == 0):
        raise Breach("qualifiers", f"'{spell(type)}' is not qualified as written")


def _same(left: Type, right: Type) -> bool:
    """Compatible, and saying just as much: no length, prototype, enum or alignment is lost."""
    return left is right or (
        compatible(left, right)
        and spell(left) == spell(right)
        and left.alignment == right.alignment
    )


# Layouts


def _check_members(subject: MemberList, records: RecordView) -> None:
    names: set[str] = set()
    for member in subject.members:
        type, width = member.type, member.width
        if width is None:
            may_be_flexible = (
                member is subject.members[-1] and len(subject.members) > 1 and not subject.is_union
            )
            is_valid = size_of(type, records) is not None or (
                lacks_length(type) and may_be_flexible
            )
        else:
            least = 1 if member.name else 0
            most = 1 if is_bool(type) else (size_of(type, records) or 0) * 8
            is_valid = isinstance(type, IntegerType) and least <= width <= most
        if not is_valid:
            raise Breach("valid-members", f"member '{member.name}' should have been refused")
        _add_names(member.name, type, names, records)


def _add_names(name: str, type: Type, names: set[str], records: RecordView) -> None:
    if name in names:
        raise Breach("valid-members", f"there are two members named '{name}'")
    if name:
        names.add(name)
    elif isinstance(type, RecordType) and type.record in records:
        for field in records[type.record].fields:
            _add_names(field.name, field.type, names, records)


def _check_layout(subject: MemberList, layout: Layout, records: RecordView) -> None:
    kept = [member for member in subject.members if member.width != 0 or subject.is_union]
    if len(layout.fields) != len(kept):
        raise Breach("fields", f"there are {len(layout.fields)} fields for {len(kept)} members")
    alignment = subject.alignment or 1
    end = 0
    index = 0
    for member in subject.members:
        if member.width == 0 and not subject.is_union:
            end += -end % (max(alignment_of(member.type, records), member.alignment) * 8)
            continue
        free = 0 if subject.is_union else end
        demands = _Demands(member, free, subject.pack, records)
        end = max(end, _check_field(member, layout.fields[index], free, demands))
        index += 1
        if member.name or member.width is None:
            alignment = max(alignment, demands.of_record)
    if layout.alignment != alignment:
        raise Breach("record-size", f"the alignment is {layout.alignment}, and not {alignment}")
    if layout.size % alignment or not 0 <= layout.size * 8 - end < alignment * 8:
        raise Breach("record-size", f"{layout.size} bytes is the wrong size for {end} bits")


@final
class _Demands:
    """What a member that may start at bit `free` asks of its place and of its record.

    It starts at a multiple of `step` bits. With a `unit`, it starts at a multiple of that, or else
    ends within `reach` bits of the multiple before it.
    """

    def __init__(self, member: DeclaredMember, free: int, pack: int, records: RecordView) -> None:
        self.size = size_of(member.type, records) or 0
        self.of_type = alignment_of(member.type, records)
        self.unit = 0
        self.reach = 0
        width = member.width
        wishes = [1, member.alignment]
        if not member.is_packed or (pack and width is not None):
            wishes.append(self.of_type)
        if width is not None and not member.is_packed:
            if width in (8, 16, 32, 64) and free % width == 0:
                wishes.append(width // 8)
            elif not pack:
                self.unit = self.of_type * 8
                self.reach = self.size * 8 if self.size >= self.of_type else 0
        self.of_record = min(max(wishes), pack or max(wishes))
        if width is None:
            self.step = self.of_record * 8
        else:
            self.step = min(member.alignment, pack or member.alignment) * 8 or 1

    def allow(self, start: int, width: int) -> bool:
        inset = start % self.unit if self.unit else 0
        return start % self.step == 0 and (inset == 0 or inset + width <= self.reach)


def _check_field(member: DeclaredMember, field: Field, free: int, demands: _Demands) -> int:
    """Check a field that may start at bit `free`, and return the bit after its last."""
    bits = field.bits
    name = f"field '{member.name}'"
    given_width = None if bits is None else bits.width
    if field.name != member.name or given_width != member.width:
        raise Breach("fields", f"{name} is missing, or has the wrong width")
    if not _same(field.type, member.type):
        raise Breach("fields", f"{name} has type '{spell(field.type)}'")

    start = field.offset * 8
    width = demands.size * 8
    if bits is not None:
        if not _is_within_unit(field.offset, bits, demands):
            raise Breach("field-place", f"{name} does not lie within a unit that it can have")
        start += bits.offset
        width = bits.width
    elif (field.alignment or demands.of_type) != demands.of_record:
        raise Breach("field-place", f"{name} should have alignment {demands.of_record}")
    if not demands.allow(start, width):
        raise Breach("field-place", f"{name} is misaligned at bit {start}")

    if start < free:
        raise Breach("field-order", f"{name} starts at bit {start}, but {free} are taken")
    for multiple in (demands.step, max(demands.step, demands.unit)):
        earlier = free + -free % multiple
        if earlier < start and demands.allow(earlier, width):
            raise Breach("padding", f"{name} starts at bit {start}, and would fit earlier")
    return start + width


def _is_within_unit(offset: int, bits: Bits, demands: _Demands) -> bool:
    end = bits.offset + bits.width
    if bits.packed_bytes:
        return 0 <= bits.offset < 8 and 0 <= bits.packed_bytes * 8 - end < 8
    size = demands.size
    is_aligned = offset % size == 0 and (demands.of_record >= size or bits.width == 0)
    return is_aligned and bits.offset >= 0 and end <= size * 8
