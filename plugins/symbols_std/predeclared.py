"""Names that need no declaration: `__func__`, and the functions that `typecheck` knows by name."""

from __future__ import annotations

from typing import Final

from c89.contracts import ast, typed
from c89.contracts.type_rules import compatible, plain_char, with_qualifiers
from c89.contracts.types import (
    CONST,
    LONG,
    UNSIGNED_LONG,
    VOID,
    ArrayType,
    FunctionType,
    PointerType,
    Type,
)
from c89.contracts.unit import StaticObject, StaticValue, Text
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.linkage import add_entity
from c89.plugins.symbols_std.names import FAILED

FUNCTION_NAMES: Final = ("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__")

BUILTINS: Final = {
    "__builtin_alloca": FunctionType(PointerType(VOID), [UNSIGNED_LONG], False, True),
    "__builtin_expect": FunctionType(LONG, [LONG, LONG], False, True),
}


def function_name(context: Context, node: ast.Name) -> typed.Expression:
    """The array that holds the name of the function being defined (C99 6.4.2.2)."""
    position = node.position
    body = context.body
    data = (("" if body is None else body.name) + "\0").encode("latin-1")
    letters = ArrayType(plain_char(context.dialect), len(data))
    if body is None:
        message = f"'{node.name}' is not defined outside of function scope"
        context.report("constraint", "func-outside-function", message, position)
        return typed.StringLiteral(letters, position, data)
    type = with_qualifiers(letters, CONST)
    if context.unevaluated_depth:
        return stand_in(type, position)
    symbol = body.name_symbol
    if symbol is None:
        symbol = context.add_symbol("__func__", "object", type, "none", "static", position)
        body.name_symbol = symbol
        values = [StaticValue(0, None, letters, Text(data))]
        context.objects.append(StaticObject(symbol, type, values, False))
    return typed.Variable(type, position, symbol)


def stand_in(type: Type, position: int) -> typed.Expression:
    """An lvalue for an object that need not be made, since only its type is asked for."""
    null = typed.Convert(
        PointerType(type), position, typed.IntegerConstant(LONG, position, 0), True
    )
    return typed.Dereference(type, position, null)


def builtin_callee(context: Context, node: ast.Name) -> typed.Expression | None:
    """The built-in function that a call to this name means, if any."""
    name = node.name
    position = node.position
    if name == "alloca" and _means_builtin_alloca(context, position):
        name = "__builtin_alloca"
    type = BUILTINS.get(name)
    if type is None:
        return None
    entity = context.entities.get(name) or add_entity(context, name, type, "external", position)
    if not compatible(entity.type, type):
        message = f"conflicting types for built-in function '{name}'"
        context.error("conflicting-across-scopes", message, position)
        context.unresolved_count += 1
    return typed.Variable(type, position, entity.symbol)


def _means_builtin_alloca(context: Context, position: int) -> bool:
    """No library can supply `alloca`, so it is the built-in unless the program has its own."""
    binding = context.names.visible("alloca")
    if "alloca" in context.definitions or binding is FAILED:
        return False
    if binding is None:
        if context.dialect.standard == "c89":
            return False
        if context.is_first_mention("alloca()"):
            context.report_implicit("alloca", position, is_library=True)
        return True
    type = binding.type
    if binding.entity is None or binding.entity.linkage != "external":
        return False
    if not isinstance(type, FunctionType) or not isinstance(type.result, PointerType):
        return False
    if type.has_prototype and len(type.parameters) != 1:
        return False
    context.report("extension", "alloca", "ISO C does not support 'alloca'", position)
    return True
