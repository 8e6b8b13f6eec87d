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
    """The tree of the translation unit, or None after an error.

    After errors there may be a `salvage`: a tree with the plain slips mended and the other faulty
    function bodies left empty, in which later roles can look for errors of their own.
    """

    def __init__(self, tree: Branch | None, salvage: Branch | None = None) -> None:
        self.tree = tree
        self.salvage = salvage


@final
class ParseRequest(Request[ParseAnswer]):
    """The tokens that `lex` gave."""

    def __init__(self, target: Target, dialect: Dialect, tokens: list[Token]) -> None:
        super().__init__(target, dialect)
        self.tokens = tokens
