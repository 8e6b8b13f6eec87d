"""The default `symbols`: one walk over the AST, in source order. It starts in `walk`."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.symbols import SymbolsAnswer, SymbolsRequest
from c89.plugins.symbols_std.walk import walk_unit


@hookimpl
def c89_symbols(request: SymbolsRequest, host: Host) -> SymbolsAnswer:
    return SymbolsAnswer(walk_unit(request, host))
