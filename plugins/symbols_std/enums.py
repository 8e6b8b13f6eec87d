"""Enumerations (6.5.2.2), with gcc's choice of the integer type behind each.

That is unsigned int unless a value is negative, and a long type if a value needs it. A packed one
takes the narrowest type that holds its values.
"""

from __future__ import annotations

from typing import Final

from c89.contracts import ast
from c89.contracts.type_rules import wrap_integer
from c89.contracts.types import (
    INT,
    LONG,
    SHORT,
    SIGNED_CHAR,
    UNSIGNED_CHAR,
    UNSIGNED_INT,
    UNSIGNED_LONG,
    UNSIGNED_SHORT,
    IntegerType,
    Type,
)
from c89.plugins.symbols_std.attributes import read_attributes
from c89.plugins.symbols_std.constants import integer_constant
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.names import FAILED, Binding
from c89.plugins.symbols_std.tags import enum_type, open_tag, refer_to_tag

_USUAL_TYPES: Final = [UNSIGNED_INT, INT, UNSIGNED_LONG, LONG]
_PACKED_TYPES: Final = [UNSIGNED_CHAR, SIGNED_CHAR, UNSIGNED_SHORT, SHORT, *_USUAL_TYPES]


def read_enum(context: Context, node: ast.EnumSpecifier) -> Type | None:
    if node.enumerators is not None:
        return _define_enum(context, node, node.enumerators)
    read_attributes(context, node.attributes, "nothing")
    tag = refer_to_tag(context, "enum", node.tag, node.position)
    if tag is None:
        return None
    if tag.state != "defined":
        message = "ISO C forbids forward references to 'enum' types"
        context.report("extension", "forward-enum", message, node.position)
    return tag.type


def _define_enum(
    context: Context, node: ast.EnumSpecifier, enumerators: list[ast.Enumerator]
) -> Type:
    earlier = context.tags.in_this_scope(node.tag)
    tag = open_tag(context, "enum", node.tag, node.position)
    provisional = tag.type
    assert isinstance(provisional, IntegerType)
    values = _declare_enumerators(context, enumerators)
    is_packed = read_attributes(context, node.attributes, "enum").is_packed
    choices = _PACKED_TYPES if is_packed else _USUAL_TYPES
    underlying = _underlying_type(context, values, choices, node.position)
    if tag is earlier and underlying is not UNSIGNED_INT:
        # Types are immutable, and those made from the forward reference say unsigned int.
        message = (
            f"a forward reference to 'enum {node.tag}' is not supported"
            " unless its values fit 'unsigned int' and it is not packed"
        )
        context.error("forward-enum", message, node.position)
    type = enum_type(underlying, provisional.enum, node.tag)
    tag.type = type
    tag.state = "defined"
    context.incomplete_enums.remove(type.enum)
    # From here on, a constant too large for int has the enumeration's type.
    for enumerator in enumerators:
        binding = context.names.in_this_scope(enumerator.name)
        if binding is not None and not _fits(binding.value, INT):
            value = wrap_integer(binding.value, type)
            widened = Binding("enumerator", binding.symbol, type, None, value)
            context.names.bind(enumerator.name, widened)
    return type


def _declare_enumerators(context: Context, enumerators: list[ast.Enumerator]) -> list[int]:
    values: list[int] = []
    value = -1
    # None from a faulty enumerator until the next that has a value of its own.
    type: IntegerType | None = INT
    for enumerator in enumerators:
        name = enumerator.name
        if enumerator.value is not None:
            constant = integer_constant(context, enumerator.value, f"enumerator value for '{name}'")
            type = None
            if constant is not None:
                value = constant.value
                type = _constant_type(context, value, constant.type, enumerator.position)
        elif type is not None:
            value += 1
            if not _fits(value, type):
                message = "overflow in enumeration values"
                context.error("enumerator-range", message, enumerator.position)
                type = None
        if type is None:
            context.names.bind(name, FAILED)
        else:
            context.declare_unlinked(name, "enumerator", type, "none", enumerator.position, value)
            values.append(value)
    return values


def _constant_type(context: Context, value: int, written: Type, position: int) -> IntegerType:
    if _fits(value, INT):
        return INT
    message = "ISO C restricts enumerator values to range of 'int'"
    context.report("extension", "enumerator-range", message, position)
    assert isinstance(written, IntegerType)
    return written


def _underlying_type(
    context: Context, values: list[int], choices: list[IntegerType], position: int
) -> IntegerType:
    lowest = min(values, default=0)
    highest = max(values, default=0)
    for type in choices:
        if _fits(lowest, type) and _fits(highest, type):
            return type
    message = "enumeration values exceed range of largest integer"
    context.report("constraint", "enumerator-range", message, position)
    return LONG


def _fits(value: int, type: IntegerType) -> bool:
    return wrap_integer(value, type) == value
