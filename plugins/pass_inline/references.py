"""Which definitions refer to which, and the removal of those that nothing reaches."""

from __future__ import annotations

from typing import final

from c89.contracts.ir import DataAddress, Module
from c89.core.kit.ir_values import count_uses


@final
class References:
    """The graph of the definitions that external or kept ones reach.

    `postorder` has each after those that it refers to, cycles apart. `counts` says how many
    operands and addresses in them name each symbol.
    """

    def __init__(self, module: Module) -> None:
        self._named: dict[str, list[tuple[str, int]]] = {}
        for function in module.functions:
            uses = count_uses(function)
            self._named[function.name] = [
                (constant.symbol, uses[value])
                for value, constant in function.constants.items()
                if constant.kind == "global" and uses[value]
            ]
        for data in module.data:
            self._named[data.name] = [
                (piece.symbol, 1) for piece in data.pieces if isinstance(piece, DataAddress)
            ]
        self.postorder: list[str] = []
        self.counts: dict[str, int] = {}
        roots = [
            item.name for item in module.functions if item.linkage == "external" or item.is_kept
        ]
        roots += [item.name for item in module.data if item.linkage == "external" or item.is_kept]
        for root in roots:
            self._search(root)

    def _search(self, root: str) -> None:
        if root in self.counts:
            return
        self.counts[root] = 0
        path = [root]
        while path:
            waiting = self._named.get(path[-1])
            if not waiting:
                self.postorder.append(path.pop())
                continue
            symbol, count = waiting.pop()
            if symbol not in self.counts:
                path.append(symbol)
            self.counts[symbol] = self.counts.get(symbol, 0) + count


def drop_unreached(module: Module) -> None:
    reached = References(module).counts
    module.functions = [function for function in module.functions if function.name in reached]
    module.data = [data for data in module.data if data.name in reached]
