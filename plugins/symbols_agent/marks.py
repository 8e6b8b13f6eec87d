"""The places in a declaration about which the model is asked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from c89.contracts import ast

Site = Literal[
    "declarator", "parameter", "enumerator", "label", "loop", "switch",
    "name", "callee", "type", "tag", "listed", "goto", "break", "continue", "case",
]  # fmt: skip
"""Where a mark stands. A name is "listed" between the parentheses of an old-style definition."""

FUNCTION_NAMES = ("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__")
"""They have no declaration to mean, and so no mark. `assert` uses one."""

_NEVER_USES = ("declarator", "parameter", "enumerator", "label", "loop", "switch")
_NAME_SPACES = {"tag": "tag", "label": "label", "goto": "label"} | dict.fromkeys(
    ("loop", "switch", "break", "continue", "case"), "statement"
)


@dataclass(eq=False)
class Mark:
    """A name, or the keyword of a statement that jumps or can be left.

    - scope: the blocks and parameter lists round it, from the outside in.
    - is_whole_at: how many marks its listing has when what it would declare comes into scope.
    - specifiers: those of a declarator.
    - has_contents: an initialiser, a body or a list in braces follows.
    - within: the loops and switches round a statement, from the outside in.
    """

    site: Site
    name: str
    node: ast.Syntax
    scope: tuple[int, ...]
    is_whole_at: int
    specifiers: ast.Specifiers | None = None
    has_contents: bool = False
    within: tuple[Mark, ...] = ()

    @property
    def sign(self) -> str:
        return "#" if self.site in _NEVER_USES else "@"

    @property
    def name_space(self) -> str:
        return _NAME_SPACES.get(self.site, "ordinary")

    @property
    def storage(self) -> list[str]:
        return [] if self.specifiers is None else self.specifiers.storage


def tag_keyword(node: ast.Syntax) -> str:
    if isinstance(node, ast.RecordSpecifier):
        return "union" if node.is_union else "struct"
    return "enum"
