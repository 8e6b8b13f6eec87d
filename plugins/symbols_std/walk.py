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
    if not context.has_errors:
        _advise(request, context, unit)
    return unit


def _advise(request: SymbolsRequest, context: Context, unit: Unit) -> None:
    """A plain compile imports none of the advice."""
    main = context.definitions.get("main")
    if main is not None and request.dialect.standard == "c89":
        items = main.body.items
        if not items or not isinstance(items[-1], ast.Return):
            from c89.plugins.symbols_std.advice.missing_return import check_end_of_main

            check_end_of_main(request, context.host, unit)
    if request.wants_advice:
        from c89.plugins.symbols_std.advice.review import review

        review(request, context.host, unit, context.meanings)
