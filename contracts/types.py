"""C types.

Types are immutable values that any role may build. Only a struct or union has an identity: an id,
under which the append-only RecordTable gains its layout once it is complete.
"""

from __future__ import annotations

from typing import Final, Literal, final

from c89.contracts.base import Node

CONST: Final = 1
VOLATILE: Final = 2
RESTRICT: Final = 4

NOT_ENUM: Final = -1
POINTER_SIZE: Final = 8

RecordId = int

IntegerName = Literal[
    "_Bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned int",
    "long",
    "unsigned long",
    "long long",
    "unsigned long long",
]
FloatName = Literal["float", "double", "long double"]


class Type(Node):
    """`qualifiers` is a sum of CONST, VOLATILE and RESTRICT. An array's are on its element type.

    `alignment` is 0 unless a typedef has raised or lowered it. It bears on where objects lie, and
    not on size, compatibility or how a value is passed.
    """

    def __init__(self, qualifiers: int, alignment: int = 0) -> None:
        self.qualifiers = qualifiers
        self.alignment = alignment


@final
class VoidType(Type):
    """`void`."""

    def __init__(self, qualifiers: int = 0) -> None:
        super().__init__(qualifiers)


@final
class IntegerType(Type):
    """An integer type, or with an `enum` number an enumeration that is compatible with it.

    An enumeration's `tag` is for messages, and may be "".
    """

    def __init__(
        self,
        name: IntegerName,
        size: int,
        is_signed: bool,
        qualifiers: int = 0,
        enum: int = NOT_ENUM,
        alignment: int = 0,
        tag: str = "",
    ) -> None:
        super().__init__(qualifiers, alignment)
        self.name = name
        self.size = size
        self.is_signed = is_signed
        self.enum = enum
        self.tag = tag


@final
class FloatType(Type):
    """A floating type. `long double` is the x87's 80 bits, padded to 16 bytes."""

    def __init__(self, name: FloatName, size: int, qualifiers: int = 0, alignment: int = 0) -> None:
        super().__init__(qualifiers, alignment)
        self.name = name
        self.size = size


@final
class PointerType(Type):
    """A pointer to `target`."""

    def __init__(self, target: Type, qualifiers: int = 0, alignment: int = 0) -> None:
        super().__init__(qualifiers, alignment)
        self.target = target


@final
class ArrayType(Type):
    """An array, incomplete if `length` is None."""

    def __init__(self, element: Type, length: int | None, alignment: int = 0) -> None:
        super().__init__(0, alignment)
        self.element = element
        self.length = length


@final
class FunctionType(Type):
    """Parameter types are adjusted and unqualified. Without a prototype there are none."""

    def __init__(
        self, result: Type, parameters: list[Type], is_variadic: bool, has_prototype: bool
    ) -> None:
        super().__init__(0)
        self.result = result
        self.parameters = parameters
        self.is_variadic = is_variadic
        self.has_prototype = has_prototype


@final
class RecordType(Type):
    """A struct or union. `tag` is for messages, and may be ""."""

    def __init__(
        self, record: RecordId, is_union: bool, tag: str, qualifiers: int = 0, alignment: int = 0
    ) -> None:
        super().__init__(qualifiers, alignment)
        self.record = record
        self.is_union = is_union
        self.tag = tag


@final
class Bits:
    """A bit-field's place in its storage unit, counted from the least significant bit.

    The unit is an object of the field's type, aligned to its size. Where packing leaves none, it is
    just the `packed_bytes` that the field touches, from 1 to 9, and has no alignment.

    If the field `is_whole`, gcc takes it for a plain integer, which bears on how it is passed.
    """

    def __init__(
        self, offset: int, width: int, packed_bytes: int = 0, is_whole: bool = False
    ) -> None:
        self.offset = offset
        self.width = width
        self.packed_bytes = packed_bytes
        self.is_whole = is_whole


@final
class Field:
    """A member at `offset` bytes. For a bit-field, that is where its storage unit starts.

    The name is "" for an unnamed bit-field, and for an anonymous struct or union. A struct's
    bit-fields of zero width are left out; a union's bear on how it is passed. `alignment` is the
    member's own, or 0 if that is its type's. A flexible array member has an incomplete type.
    """

    def __init__(
        self, name: str, type: Type, offset: int, bits: Bits | None = None, alignment: int = 0
    ) -> None:
        self.name = name
        self.type = type
        self.offset = offset
        self.bits = bits
        self.alignment = alignment


@final
class Layout:
    """A complete struct or union."""

    def __init__(self, fields: list[Field], size: int, alignment: int) -> None:
        self.fields = fields
        self.size = size
        self.alignment = alignment


RecordTable = dict[RecordId, Layout]
"""The layout of every complete struct and union."""

RecordView = dict[RecordId, Layout]
"""The RecordTable, lent to a service. JSON carries only the entries that the request can reach."""

VOID: Final = VoidType()
BOOL: Final = IntegerType("_Bool", 1, False)
CHAR: Final = IntegerType("char", 1, True)
CHAR_WITHOUT_SIGN: Final = IntegerType("char", 1, False)
SIGNED_CHAR: Final = IntegerType("signed char", 1, True)
UNSIGNED_CHAR: Final = IntegerType("unsigned char", 1, False)
SHORT: Final = IntegerType("short", 2, True)
UNSIGNED_SHORT: Final = IntegerType("unsigned short", 2, False)
INT: Final = IntegerType("int", 4, True)
UNSIGNED_INT: Final = IntegerType("unsigned int", 4, False)
LONG: Final = IntegerType("long", 8, True)
UNSIGNED_LONG: Final = IntegerType("unsigned long", 8, False)
LONG_LONG: Final = IntegerType("long long", 8, True)
UNSIGNED_LONG_LONG: Final = IntegerType("unsigned long long", 8, False)
FLOAT: Final = FloatType("float", 4)
DOUBLE: Final = FloatType("double", 8)
LONG_DOUBLE: Final = FloatType("long double", 16)
