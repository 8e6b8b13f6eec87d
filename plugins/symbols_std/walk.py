"""The walk over a translation unit.

Declarations and statements are taken in source order, so each name means what has been declared so
far. Whatever has an error becomes None, and a name whose declaration failed is bound to FAILED.
All that depends on either is skipped in silence, so that one fault gives one message.
"""

from __future__ import annotations

from c89.contracts import ast
from c89.contracts.host import Host
from c89.contracts.symbols import SymbolsRequest
from c89.contracts.unit import Function, Unit
from c89.plugins.symbols_std.attributes import settle_attributes
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.declarations import declare
from c89.plugins.symbols_std.functions import define_function
from c89.plugins.symbols_std.inline import settle_inline_functions
from c89.plugins.symbols_std.linkage import finish_entities
from c89.plugins.symbols_std.nested import resolve_nested


def walk_unit(request: SymbolsRequest, host: Host) -> Unit:
    context = Context(request, host, resolve_nested)
    for item in request.unit.items:
        if isinstance(item, ast.FunctionDefinition):
            context.definitions[item.declarator.name] = item
    functions: list[Function] = []
    for item in request.unit.items:
        if isinstance(item, ast.Declaration):
            declare(context, item, [], [])
        else:
            function = define_function(context, item)
            if function is not None:
                functions.append(function)
    finish_entities(context)
    settle_inline_functions(context, functions)
    settle_attributes(context, functions)
    unit = Unit(functions, context.objects, context.scopes, context.symbols, context.records)
    if request.wants_advice and not context.has_errors:
        from c89.plugins.symbols_std.advice.review import review

        review(request, host, unit, context.meanings)
    return unit
