"""Lowers a unit's definitions, starting from those that must exist and following their uses.

An internal definition that nothing uses is lowered only at -O0, and not if it is `inline` or a
system header made it. One that `is_kept` always is.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.ir import Data, DataAddress, Function, Module
from c89.contracts.irgen import IrgenRequest
from c89.contracts.symbol_table import Symbol, SymbolId
from c89.contracts.unit import Function as Definition
from c89.plugins.irgen_std.context import Context
from c89.plugins.irgen_std.dead_ends import cut_dead_ends
from c89.plugins.irgen_std.statements import lower_function
from c89.plugins.irgen_std.static_data import lower_object

# The small code model reaches no further (System V ABI 3.5.1).
_DATA_LIMIT: Final = 1 << 31


def lower_unit(request: IrgenRequest, host: Host) -> Module:
    unit = request.unit
    context = Context(request)
    function_sources = {context.body_of(source.symbol): source for source in unit.functions}
    object_sources = {context.name_of(source.symbol): source for source in unit.objects}
    roots = [one.symbol for one in unit.functions if not _is_only_for_calls(one, context)]
    roots += [one.symbol for one in unit.objects]
    pending = [context.name_of(root) for root in reversed(roots) if _must_exist(root, request)]
    pending += [name for name, source in function_sources.items() if source.is_kept]
    pending += [name for name, static in object_sources.items() if static.is_kept]
    used: set[str] = set()
    functions: dict[str, Function] = {}
    objects: dict[str, Data] = {}
    while pending:
        name = pending.pop()
        if name in used:
            continue
        used.add(name)
        if name in function_sources:
            functions[name] = lower_function(function_sources[name], context)
            constants = functions[name].constants.values()
            pending += [constant.symbol for constant in constants if constant.kind == "global"]
        elif name in object_sources:
            objects[name] = lower_object(object_sources[name], context)
            _refuse_if_too_large(objects[name], unit.symbols[object_sources[name].symbol], host)
            pending += _addressed_symbols(objects[name])
        elif name in context.anonymous_data:
            pending += _addressed_symbols(context.anonymous_data[name])
    if request.level >= 2:
        cut_dead_ends(list(functions.values()), request.target)
    return Module(
        [functions[name] for name in function_sources if name in used],
        [objects[name] for name in object_sources if name in used]
        + [data for name, data in context.anonymous_data.items() if name in used],
        list(context.locator.files),
    )


def _is_only_for_calls(source: Definition, context: Context) -> bool:
    return source.is_inline and context.linkage_of(source.symbol) == "internal"


def _must_exist(defined: SymbolId, request: IrgenRequest) -> bool:
    symbol = request.unit.symbols[defined]
    if symbol.linkage == "external":
        return True
    return request.level == 0 and not request.source_map.place(symbol.position).is_system


def _refuse_if_too_large(data: Data, symbol: Symbol, host: Host) -> None:
    """Writable zeros take no room in the object file, so they are left to the linker."""
    if data.size >= _DATA_LIMIT and (data.pieces or data.is_read_only):
        message = f"size of variable '{symbol.name}' is too large"
        host.report(Diagnostic("error", "object-too-large", message, symbol.position))


def _addressed_symbols(data: Data) -> list[str]:
    return [piece.symbol for piece in data.pieces if isinstance(piece, DataAddress)]
