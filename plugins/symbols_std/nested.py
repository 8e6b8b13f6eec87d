"""The parts of an expression that hold a type, a constant, an object or a block of their own.

Everything here asks about expressions in turn, so `expressions` reaches it through the context.
"""

from __future__ import annotations

from c89.contracts import ast, typed
from c89.contracts.typecheck import Resolved, ResolvedType
from c89.contracts.unit import Local
from c89.plugins.symbols_std.constants import define_static, integer_constant
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.declarations import read_literal
from c89.plugins.symbols_std.declarators import read_type_name
from c89.plugins.symbols_std.predeclared import stand_in


def resolve_nested(context: Context, node: ast.Syntax) -> ast.Syntax | None:
    """The resolved form of a type name, an array designator, or an expression with braces."""
    position = node.position
    if isinstance(node, ast.WrittenType):
        type = read_type_name(context, node)
        return None if type is None else ResolvedType(position, type)
    if isinstance(node, ast.Designator):
        assert node.index is not None
        index = integer_constant(context, node.index, "array index in initializer")
        if index is None:
            return None
        return ast.Designator(position, "", Resolved(node.index.position, index))
    if isinstance(node, ast.CompoundLiteral):
        meaning = _compound_literal(context, node)
    elif context.body is None:
        message = "braced-group within expression allowed only inside a function"
        context.error("braced-group-outside-function", message, position)
        return None
    else:
        assert isinstance(node, ast.StatementExpression)
        meaning = context.body.walk_inner_block(node)
    return None if meaning is None else Resolved(position, meaning)


def _compound_literal(context: Context, node: ast.CompoundLiteral) -> typed.Expression | None:
    """An unnamed object: automatic in a function's body, and static elsewhere (C99 6.5.2.5)."""
    position = node.position
    initializer = read_literal(context, node)
    if initializer is None:
        return None
    type = initializer.type
    if context.unevaluated_depth:
        return stand_in(type, position)
    if context.body is None:
        symbol = context.add_symbol("", "object", type, "none", "static", position)
        context.literals[symbol] = define_static(context, symbol, type, initializer).values
        return typed.Variable(type, position, symbol)
    symbol = context.add_symbol("", "object", type, "none", "automatic", position)
    context.body.locals.append(Local(symbol, type))
    return typed.CompoundLiteral(type, position, symbol, initializer)
