"""What the standard and the ABI say about types: size, alignment, qualifiers, compatibility.

Types may have come through JSON, so compare them with these functions and never with `is`.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.base import Dialect
from c89.contracts.types import (
    CHAR,
    CHAR_WITHOUT_SIGN,
    CONST,
    DOUBLE,
    INT,
    NOT_ENUM,
    POINTER_SIZE,
    RESTRICT,
    VOLATILE,
    ArrayType,
    FloatType,
    FunctionType,
    IntegerType,
    PointerType,
    RecordTable,
    RecordType,
    Type,
    VoidType,
)

QUALIFIERS: Final = {"const": CONST, "volatile": VOLATILE, "restrict": RESTRICT}


def plain_char(dialect: Dialect) -> IntegerType:
    """`char`, which is a type of its own whether it is signed or not."""
    return CHAR if dialect.char_is_signed else CHAR_WITHOUT_SIGN


def is_bool(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.name == "_Bool"


def is_arithmetic(type: Type) -> bool:
    return isinstance(type, (IntegerType, FloatType))


def is_scalar(type: Type) -> bool:
    return isinstance(type, (IntegerType, PointerType, FloatType))


def size_of(type: Type, records: RecordTable) -> int | None:
    """The size in bytes, or None for a function or an incomplete type."""
    if isinstance(type, IntegerType):
        return type.size
    if isinstance(type, PointerType):
        return POINTER_SIZE
    if isinstance(type, FloatType):
        return type.size
    if isinstance(type, RecordType):
        layout = records.get(type.record)
        return None if layout is None else layout.size
    if isinstance(type, ArrayType) and type.length is not None:
        element_size = size_of(type.element, records)
        return None if element_size is None else element_size * type.length
    return None


def alignment_of(type: Type, records: RecordTable) -> int:
    """The alignment in bytes; 1 where the type does not settle it."""
    while isinstance(type, ArrayType) and not type.alignment:
        type = type.element
    if type.alignment:
        return type.alignment
    if isinstance(type, RecordType):
        layout = records.get(type.record)
        return 1 if layout is None else layout.alignment
    return size_of(type, records) or 1


def lacks_length(type: Type) -> bool:
    """Whether it is an array of unknown length, as a flexible array member is."""
    return isinstance(type, ArrayType) and type.length is None


def qualifiers_of(type: Type) -> int:
    """The qualifiers of an object of this type, which for an array are its elements'."""
    while isinstance(type, ArrayType):
        type = type.element
    return type.qualifiers


def with_qualifiers(type: Type, qualifiers: int) -> Type:
    """The same type with exactly these qualifiers. A function type takes none."""
    if isinstance(type, ArrayType):
        element = with_qualifiers(type.element, qualifiers)
        return type if element is type.element else ArrayType(element, type.length, type.alignment)
    if type.qualifiers == qualifiers:
        return type
    return _variant(type, qualifiers, type.alignment)


def with_alignment(type: Type, alignment: int) -> Type:
    """The same type with this alignment, or with 0 its own. `void` and functions take none."""
    return type if type.alignment == alignment else _variant(type, type.qualifiers, alignment)


def _variant(type: Type, qualifiers: int, alignment: int) -> Type:
    if isinstance(type, IntegerType):
        return IntegerType(
            type.name, type.size, type.is_signed, qualifiers, type.enum, alignment, type.tag
        )
    if isinstance(type, PointerType):
        return PointerType(type.target, qualifiers, alignment)
    if isinstance(type, RecordType):
        return RecordType(type.record, type.is_union, type.tag, qualifiers, alignment)
    if isinstance(type, FloatType):
        return FloatType(type.name, type.size, qualifiers, alignment)
    if isinstance(type, ArrayType):
        return ArrayType(type.element, type.length, alignment)
    if isinstance(type, VoidType):
        return VoidType(qualifiers)
    return type


def unqualified(type: Type) -> Type:
    return with_qualifiers(type, 0)


def argument_type(type: Type) -> Type:
    """The type after the default argument promotions (6.3.2.2)."""
    if isinstance(type, IntegerType) and type.size < INT.size:
        return INT
    if isinstance(type, FloatType) and type.size < DOUBLE.size:
        return DOUBLE
    return unqualified(type)


def compatible(left: Type, right: Type) -> bool:
    """Whether two types are compatible (6.1.2.6), qualifiers included."""
    if left is right:
        return True
    if left.qualifiers != right.qualifiers:
        return False
    if isinstance(left, IntegerType):
        return (
            isinstance(right, IntegerType)
            and left.name == right.name
            and (left.enum == right.enum or left.enum == NOT_ENUM or right.enum == NOT_ENUM)
        )
    if isinstance(left, PointerType):
        return isinstance(right, PointerType) and compatible(left.target, right.target)
    if isinstance(left, RecordType):
        return isinstance(right, RecordType) and left.record == right.record
    if isinstance(left, FloatType):
        return isinstance(right, FloatType) and left.name == right.name
    if isinstance(left, ArrayType):
        return (
            isinstance(right, ArrayType)
            and compatible(left.element, right.element)
            and (left.length is None or right.length is None or left.length == right.length)
        )
    if isinstance(left, FunctionType):
        return isinstance(right, FunctionType) and _compatible_functions(left, right)
    return isinstance(right, VoidType)


def _compatible_functions(left: FunctionType, right: FunctionType) -> bool:
    if not compatible(left.result, right.result):
        return False
    if left.has_prototype and right.has_prototype:
        return (
            left.is_variadic == right.is_variadic
            and len(left.parameters) == len(right.parameters)
            and all(compatible(one, other) for one, other in zip(left.parameters, right.parameters))
        )
    prototype = left if left.has_prototype else right
    return not prototype.is_variadic and all(
        compatible(parameter, argument_type(parameter)) for parameter in prototype.parameters
    )


def composite(left: Type, right: Type) -> Type:
    """The type that says all that two compatible types say (6.1.2.6).

    Where a typedef has given them different alignments, it promises none.
    """
    if left is right:
        return left
    if left.alignment != right.alignment:
        return composite(with_alignment(left, 1), with_alignment(right, 1))
    if isinstance(left, PointerType) and isinstance(right, PointerType):
        return PointerType(composite(left.target, right.target), left.qualifiers, left.alignment)
    if isinstance(left, ArrayType) and isinstance(right, ArrayType):
        length = right.length if left.length is None else left.length
        return ArrayType(composite(left.element, right.element), length, left.alignment)
    if isinstance(left, FunctionType) and isinstance(right, FunctionType):
        fuller = left if left.has_prototype else right
        parameters = fuller.parameters
        if left.has_prototype and right.has_prototype:
            parameters = [
                composite(one, other) for one, other in zip(left.parameters, right.parameters)
            ]
        result = composite(left.result, right.result)
        return FunctionType(result, parameters, fuller.is_variadic, fuller.has_prototype)
    return left


def wrap_integer(value: int, type: IntegerType) -> int:
    """`value` converted to `type`: the congruent one, or for `_Bool` whether it is other than 0."""
    if type.size == 1 and type.name == "_Bool":
        return 1 if value else 0
    bits = type.size * 8
    value &= (1 << bits) - 1
    return value - (1 << bits) if type.is_signed and value >> (bits - 1) else value


def spell(type: Type, declarator: str = "") -> str:
    """The type as C writes it, round `declarator`: `int (*name)[3]`."""
    words = [word for word, bit in QUALIFIERS.items() if type.qualifiers & bit]
    if isinstance(type, PointerType):
        inner = "*" + " ".join([*words, declarator]).rstrip()
        binds_tighter = isinstance(type.target, (ArrayType, FunctionType))
        return spell(type.target, f"({inner})" if binds_tighter else inner)
    if isinstance(type, ArrayType):
        return spell(type.element, f"{declarator}[{'' if type.length is None else type.length}]")
    if isinstance(type, FunctionType):
        parameters = [spell(parameter) for parameter in type.parameters]
        if type.is_variadic:
            parameters.append("...")
        elif type.has_prototype and not parameters:
            parameters.append("void")
        return spell(type.result, f"{declarator}({', '.join(parameters)})")
    if isinstance(type, RecordType):
        words += ["union" if type.is_union else "struct", type.tag or "<anonymous>"]
    elif isinstance(type, IntegerType):
        words += [type.name] if type.enum == NOT_ENUM else ["enum", type.tag or "<anonymous>"]
    else:
        words.append(type.name if isinstance(type, FloatType) else "void")
    return " ".join([*words, declarator]).rstrip()
