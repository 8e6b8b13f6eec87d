from c89.contracts import ir
from c89.contracts.irgen import IrgenRequest
from c89.contracts.snapshot import snapshot
from c89.contracts.text.ir import render_module
from c89.plugins.irgen_agent.sheet import Sheet
from c89.plugins.irgen_agent.symbols import Symbols


def answer(lesson):
    request, module = lesson.request, _lowered(lesson)
    symbols, name = Symbols(request.unit), lesson.piece.subject.split("'")[1]
    [source] = [each for each in request.unit.functions if symbols.name(each.symbol) == name]
    sheet = Sheet(request, source)
    [function] = [snapshot(each) for each in module.functions if each.name == symbols.body(name)]
    data = {each.name: each for each in module.data}
    names = {symbols.name(symbol): local for local, symbol in sheet.globals.items()}
    strings = {text: local for local, text in sheet.strings.items()}
    tables = {}

    def local_name(symbol):
        if symbol.startswith(".str."):
            return strings[data[symbol].pieces[0].data]
        if not symbol.startswith(".initial."):
            return names[symbol.removesuffix(".inline")]
        table = tables[symbol] = snapshot(data[symbol])
        table.pieces = [
            ir.DataAddress(each.offset, local_name(each.symbol), each.addend)
            if isinstance(each, ir.DataAddress)
            else each
            for each in table.pieces
        ]
        return symbol

    function.name = name
    function.constants = {
        value: ir.Constant("global", each.number, local_name(each.symbol)) if each.symbol else each
        for value, each in function.constants.items()
    }
    lines = render_module(ir.Module([function], list(tables.values()), [])).splitlines()
    return {"ir": [line.strip() for line in lines[1:] if line]}


def _lowered(lesson):
    """The default's module at -O0, which has only what a model may write, with every function."""
    if "module" not in lesson.notes:
        request = lesson.request
        whole = snapshot(request.unit)
        for function in whole.functions:
            function.is_kept = True
        plain = IrgenRequest(request.target, request.dialect, whole, request.source_map, 0)
        lesson.notes["module"] = lesson.ask_default(plain).module
        for function in lesson.notes["module"].functions:
            function.is_kept = False
    return lesson.notes["module"]
