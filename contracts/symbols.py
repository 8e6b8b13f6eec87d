"""Role 6, symbols: AST → scoped symbol table and typed unit.

It walks in source order, resolves names and type names, and asks `typecheck`, `declarator` and
`consteval` as it goes.
"""

from __future__ import annotations

from typing import final

from c89.contracts.ast import TranslationUnit
from c89.contracts.base import Dialect, Request, Target
from c89.contracts.unit import Unit


@final
class SymbolsAnswer:
    """The typed unit, with its tables."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit


@final
class SymbolsRequest(Request[SymbolsAnswer]):
    """The AST that `normalize` gave. Without `wants_advice`, no advice would be shown."""

    def __init__(
        self, target: Target, dialect: Dialect, unit: TranslationUnit, wants_advice: bool = False
    ) -> None:
        super().__init__(target, dialect)
        self.unit = unit
        self.wants_advice = wants_advice
