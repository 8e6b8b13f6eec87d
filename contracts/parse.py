"""Role 4, parse: tokens → syntax tree.

It is asked once for each translation unit. The tree is concrete: it keeps every token, and
`normalize` makes the AST of it. The parser tracks the scopes of typedef names itself.

Rule names and their shapes are a provisional vocabulary with a version of its own: see `grammar`.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import Dialect, Node, Request, Target
from c89.contracts.lex import Token


@final
class Branch(Node):
    """One use of a grammar rule. Read left to right, the leaves are all the tokens but pragmas.

    - rule: a key of `grammar.RULES`.
    - children: in source order, and in the shape that the rule gives.
    """

    def __init__(self, rule: str, children: list[Branch | Token]) -> None:
        self.rule = rule
        self.children = children


@final
class ParseAnswer:
    """The syntax of the translation unit.

    - tree: its root, or None after an error.
    - salvage: after errors, perhaps a tree with the plain slips mended and the other faulty
      function bodies left empty, in which later roles can look for errors of their own.
    """

    def __init__(self, tree: Branch | None, salvage: Branch | None = None) -> None:
        self.tree = tree
        self.salvage = salvage


@final
class ParseRequest(Request[ParseAnswer]):
    """One translation unit.

    - tokens: those that `lex` gave, pragmas among them.
    """

    def __init__(self, target: Target, dialect: Dialect, tokens: list[Token]) -> None:
        super().__init__(target, dialect)
        self.tokens = tokens
