"""Role 5, normalize: syntax tree → AST."""

from __future__ import annotations

from typing import final

from c89.contracts.ast import TranslationUnit
from c89.contracts.base import Dialect, Request, Target
from c89.contracts.parse import Branch


@final
class NormalizeAnswer:
    """The AST of the translation unit."""

    def __init__(self, unit: TranslationUnit) -> None:
        self.unit = unit


@final
class NormalizeRequest(Request[NormalizeAnswer]):
    """The tree that `parse` gave."""

    def __init__(self, target: Target, dialect: Dialect, tree: Branch) -> None:
        super().__init__(target, dialect)
        self.tree = tree
