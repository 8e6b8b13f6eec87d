"""Role 6, symbols: AST → scoped symbol table and typed unit.

It is asked once for each translation unit. It walks in source order, and resolves names and type
names. As it goes, it asks `declarator` for each type and layout, `typecheck` for each expression
and initialiser, and `consteval` for each constant. Errors in declarations and statements are its
own to report.
"""

from __future__ import annotations

from typing import final

from c89.contracts.ast import TranslationUnit
from c89.contracts.base import Dialect, Request, Target
from c89.contracts.unit import Unit


@final
class SymbolsAnswer:
    """What the program means.

    - unit: its functions and static objects, typed, with the tables of scopes, symbols and records.
    """

    def __init__(self, unit: Unit) -> None:
        self.unit = unit


@final
class SymbolsRequest(Request[SymbolsAnswer]):
    """One translation unit.

    - unit: the AST that `normalize` gave.
    - wants_advice: without it, no diagnostic of the kind "advice" would be shown, so none need be
      looked for.
    """

    def __init__(
        self, target: Target, dialect: Dialect, unit: TranslationUnit, wants_advice: bool = False
    ) -> None:
        super().__init__(target, dialect)
        self.unit = unit
        self.wants_advice = wants_advice
