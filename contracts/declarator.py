"""Role 8, declarator: specifiers and a declarator, or a member list → type descriptor.

`symbols` asks it for the type that a declaration gives, and for the layout of each struct and
union, which follows the System V ABI. It reports types that cannot be, such as an array of
functions. `symbols` has resolved names, array lengths, bit-field widths and parameter types
already.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import Dialect, Request, Target, Wide
from c89.contracts.types import Layout, RecordView, Type


@final
class PointerStep:
    """Pointer to the type so far, with `qualifiers` as written."""

    def __init__(self, qualifiers: list[str]) -> None:
        self.qualifiers = qualifiers


@final
class ArrayStep:
    """Array of the type so far. `length` is as evaluated, and may be invalid.

    `qualifiers` stand in the brackets, "static" among them, and are for a parameter's pointer.
    """

    def __init__(self, length: Wide | None, qualifiers: tuple[str, ...] = ()) -> None:
        self.length = length
        self.qualifiers = qualifiers


@final
class FunctionStep:
    """Function returning the type so far. Parameters are adjusted, and `(void)` has none."""

    def __init__(self, parameters: list[Type], is_variadic: bool, has_prototype: bool) -> None:
        self.parameters = parameters
        self.is_variadic = is_variadic
        self.has_prototype = has_prototype


@final
class DeclaredType:
    """Type specifiers and qualifiers as written, and the steps that apply to them in order.

    `named` is the type of a typedef name, struct, union or enum among the specifiers. With neither
    it nor `keywords` the type is int. A parameter's array or function type becomes a pointer.
    `name` is for messages, and may be "".
    """

    def __init__(
        self,
        position: int,
        name: str,
        keywords: list[str],
        named: Type | None,
        qualifiers: list[str],
        steps: list[PointerStep | ArrayStep | FunctionStep],
        is_parameter: bool,
    ) -> None:
        self.position = position
        self.name = name
        self.keywords = keywords
        self.named = named
        self.qualifiers = qualifiers
        self.steps = steps
        self.is_parameter = is_parameter


@final
class DeclaredMember:
    """`name` is "" for an unnamed bit-field or an anonymous member. `width` may be invalid.

    It `is_packed` by its own attribute or its record's. `alignment` is what it asks for, or 0.
    """

    def __init__(
        self,
        position: int,
        name: str,
        type: Type,
        width: Wide | None,
        is_packed: bool = False,
        alignment: int = 0,
    ) -> None:
        self.position = position
        self.name = name
        self.type = type
        self.width = width
        self.is_packed = is_packed
        self.alignment = alignment


@final
class MemberList:
    """The body of a struct or union.

    `alignment` is what the record asks for, and `pack` the most that `#pragma pack` allows a
    member. Either may be 0.
    """

    def __init__(
        self,
        position: int,
        is_union: bool,
        members: list[DeclaredMember],
        alignment: int = 0,
        pack: int = 0,
    ) -> None:
        self.position = position
        self.is_union = is_union
        self.members = members
        self.alignment = alignment
        self.pack = pack


@final
class DeclaratorAnswer:
    """A type or a layout, or neither after an error.

    - type: the answer to a DeclaredType.
    - layout: the answer to a MemberList.
    - size: in bytes, or None for a function or an incomplete type.
    - alignment: in bytes.
    """

    def __init__(
        self, type: Type | None, layout: Layout | None, size: int | None, alignment: int
    ) -> None:
        self.type = type
        self.layout = layout
        self.size = size
        self.alignment = alignment


@final
class DeclaratorRequest(Request[DeclaratorAnswer]):
    """One declarator or one member list.

    - subject: what was written.
    - records: the layouts of the structs and unions that are complete so far.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        subject: DeclaredType | MemberList,
        records: RecordView,
    ) -> None:
        super().__init__(target, dialect)
        self.subject = subject
        self.records = records
