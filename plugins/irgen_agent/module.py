"""One piece for each function that the unit's exported definitions reach. No other is paid for."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from c89.contracts import ir, unit
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.irgen import IrgenRequest
from c89.core.agent import AgentHost, Piece
from c89.core.kit.ir_values import count_uses
from c89.plugins.irgen_agent.objects import data_of
from c89.plugins.irgen_agent.reading import place, read
from c89.plugins.irgen_agent.sheet import Sheet
from c89.plugins.irgen_agent.symbols import Symbols

# As far as code can reach (System V ABI 3.5.1). Only writable zeros may go further.
_REACH = 1 << 31


def lower(request: IrgenRequest, host: AgentHost) -> ir.Module:
    whole, symbols = request.unit, Symbols(request.unit)
    objects = {symbols.name(each.symbol): data_of(request, symbols, each) for each in whole.objects}
    roots = _roots(whole, symbols)
    sheets = _sheets(request, symbols, objects, roots)
    pieces = [
        Piece("lower", f"function '{sheet.name}'", sheet.text, partial(read, request, host, sheet))
        for sheet in sheets
    ]
    files = {inclusion.path: 0 for inclusion in request.source_map.inclusions[:1]}
    functions: list[ir.Function] = []
    data = list(objects.values())
    for sheet, answer in zip(sheets, host.solve(pieces)):
        symbols.adopt(sheet, answer)
        at = request.source_map.place(sheet.function.position)
        file = files.setdefault(at.file, len(files))
        place(answer.functions[0], ir.pack_location(file, at.line, at.column))
        functions += answer.functions
        data += answer.data
    data += symbols.strings.values()

    # What only dead code named may itself name what nobody defines.
    uses = {each.name: _used_by(each) for each in functions}
    uses |= {each.name: _addressed_by(each) for each in data}
    used = _reached(roots, lambda name: uses.get(name, ()))
    for static, each in zip(whole.objects, objects.values()):
        if each.name in used and each.size >= _REACH and (each.pieces or each.is_read_only):
            symbol = whole.symbols[static.symbol]
            message = f"size of variable '{symbol.name}' is too large"
            host.report(Diagnostic("error", "object-too-large", message, symbol.position))
    return ir.Module(
        [each for each in functions if each.name in used],
        [each for each in data if each.name in used],
        list(files),
    )


def _roots(whole: unit.Unit, symbols: Symbols) -> list[str]:
    definitions: list[unit.Function | unit.StaticObject] = [
        *(each for each in whole.functions if each.is_kept or not each.is_inline_definition),
        *whole.objects,
    ]
    return [
        symbols.body(symbols.name(each.symbol))
        for each in definitions
        if each.is_kept or whole.symbols[each.symbol].linkage == "external"
    ]


def _sheets(
    request: IrgenRequest, symbols: Symbols, objects: dict[str, ir.Data], roots: list[str]
) -> list[Sheet]:
    sources = {symbols.body(symbols.name(each.symbol)): each for each in request.unit.functions}
    sheets: dict[str, Sheet] = {}

    def named_by(name: str) -> list[str]:
        if name not in sources:
            return _addressed_by(objects[name]) if name in objects else []
        sheets[name] = Sheet(request, sources[name])
        return [symbols.body(symbols.name(each)) for each in sheets[name].globals.values()]

    _reached(roots, named_by)
    return [sheets[name] for name in sources if name in sheets]


def _reached(roots: list[str], named_by: Callable[[str], Iterable[str]]) -> set[str]:
    reached: set[str] = set()
    pending = roots.copy()
    while pending:
        name = pending.pop()
        if name not in reached:
            reached.add(name)
            pending += named_by(name)
    return reached


def _used_by(function: ir.Function) -> list[str]:
    counts = count_uses(function)
    return [each.symbol for value, each in function.constants.items() if counts[value]]


def _addressed_by(data: ir.Data) -> list[str]:
    return [piece.symbol for piece in data.pieces if isinstance(piece, ir.DataAddress)]
