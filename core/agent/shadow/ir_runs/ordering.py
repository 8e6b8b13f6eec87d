"""Whether two right translations of a function may make its calls in different orders (C90 6.3)."""

from __future__ import annotations

from c89.contracts import typed, unit
from c89.contracts.symbol_table import SymbolTable
from c89.contracts.types import VOLATILE
from c89.core.agent.function_bodies import expressions_in, statements_in

_PRIVATE, _SHARED, _SEEN = range(3)
"""What an expression touches: what no callee can, what one could, or what makes an event."""


def has_open_order(function: unit.Function, symbols: SymbolTable) -> bool:
    nodes = expressions_in(function)
    addressed = [
        typed.whole_of(node.operand) for node in nodes if isinstance(node, typed.AddressOf)
    ]
    exposed = {node.symbol for node in addressed if isinstance(node, typed.Variable)}

    def reach_of(place: typed.Expression) -> int:
        whole = typed.whole_of(place)
        if place.type.qualifiers & VOLATILE:
            return _SEEN
        if isinstance(whole, typed.Variable) and whole.symbol not in exposed:
            return _SHARED if symbols[whole.symbol].storage == "static" else _PRIVATE
        return _SHARED

    reaches: dict[typed.Expression, int] = {}
    groups: list[list[int]] = []
    for node in reversed(nodes):
        inner = [reaches[operand] for operand in typed.operands_of(node)]
        own = _PRIVATE
        if isinstance(node, (typed.Call, typed.StatementExpression)):
            own = _SEEN
        elif isinstance(node, (typed.Load, typed.Assign, typed.Update)):
            own = reach_of(typed.operands_of(node)[0])
        elif isinstance(node, typed.VaArg):
            own = _SHARED
        reaches[node] = max([own, *inner])
        if isinstance(node, typed.Update):
            inner[0] = max(inner[0], own)
        if not isinstance(node, (typed.Logical, typed.Conditional, typed.Comma)):
            groups.append(inner)
    for statement in statements_in(function):
        if isinstance(statement, unit.Initialize):
            groups.append([reaches[part.value] for part in statement.initializer.values])
    return any(_SEEN in group and len(group) - group.count(_PRIVATE) > 1 for group in groups)
