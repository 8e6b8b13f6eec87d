"""A resolver that takes the built-in one's tables, and points out locals that hide other objects.

To write a whole one, replace the call of `ask_default` with your own walk over `request.unit`. It
need only keep the scopes: `host.ask` gets types from `declarator` and `typecheck`, and constants
from `consteval`.
"""

from c89.contracts.diagnostics import Diagnostic, Note
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.symbol_table import FILE_SCOPE, Symbol
from c89.contracts.symbols import SymbolsAnswer, SymbolsRequest
from c89.contracts.unit import Unit

contract_versions = {"symbols": 1}


@hookimpl
def c89_symbols(request: SymbolsRequest, host: Host) -> SymbolsAnswer:
    answer = host.ask_default(request)
    host.count("symbols", len(answer.unit.symbols))
    if request.wants_advice:
        inspect(answer.unit, host)
    return answer


def inspect(unit: Unit, host: Host) -> None:
    """This is the part to change. Advice is shown under -Wall."""
    # The table is in order of declaration, so this holds just what has been declared so far.
    declared: dict[tuple[int, str], Symbol] = {}
    for symbol in unit.symbols.values():
        if symbol.kind != "object" or not symbol.name:
            continue
        scope = symbol.scope
        if unit.scopes[scope].kind == "prototype":
            continue
        while scope != FILE_SCOPE and (scope, symbol.name) not in declared:
            scope = unit.scopes[scope].parent
        hidden = declared.get((scope, symbol.name))
        if hidden is not None and scope != symbol.scope:
            message = f"'{symbol.name}' hides another object"
            notes = (Note("that one is declared here", hidden.position),)
            host.report(Diagnostic("advice", "shadow", message, symbol.position, notes=notes))
        declared[symbol.scope, symbol.name] = symbol
