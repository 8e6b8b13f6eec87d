"""Role 4, parse: tokens → syntax tree.

Rule names and their shapes are a provisional vocabulary with a version of its own: see `grammar`.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import Dialect, Node, Request, Target
from c89.contracts.lex import Token


@final
class Branch(Node):
    """One use of a grammar rule. Read left to right, the leaves are all the tokens but pragmas."""

    def __init__(self, rule: str, children: list[Branch | Token]) -> None:
        self.rule = rule
        self.children = children


@final
class ParseAnswer:
    """The tree of the translation unit, or None after an error."""

    def __init__(self, tree: Branch | None) -> None:
        self.tree = tree


@final
class ParseRequest(Request[ParseAnswer]):
    """The tokens that `lex` gave."""

    def __init__(self, target: Target, dialect: Dialect, tokens: list[Token]) -> None:
        super().__init__(target, dialect)
        self.tokens = tokens
