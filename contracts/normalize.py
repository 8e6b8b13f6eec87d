"""Role 5, normalize: syntax tree → AST.

It is asked once for each translation unit. It drops the punctuation, decodes the literals, turns
each declarator into a list of steps, and applies `#pragma pack`. It looks no name up. The tree's
shapes are those of `grammar`.
"""

from __future__ import annotations

from typing import final

from c89.contracts.ast import TranslationUnit
from c89.contracts.base import Dialect, Request, Target
from c89.contracts.lex import Token
from c89.contracts.parse import Branch


@final
class Span:
    """The positions from `first` to `last`, both included."""

    def __init__(self, first: int, last: int) -> None:
        self.first = first
        self.last = last


@final
class NormalizeAnswer:
    """The AST of the translation unit.

    - unit: its root.
    - excused: the text under `__extension__`, in order and without overlap. The host drops the
      findings of kind "extension" that later roles make there.
    """

    def __init__(self, unit: TranslationUnit, excused: tuple[Span, ...] = ()) -> None:
        self.unit = unit
        self.excused = excused


@final
class NormalizeRequest(Request[NormalizeAnswer]):
    """One translation unit.

    - tree: the syntax tree that `parse` gave.
    - pragmas: those that lay among its tokens, in order.
    """

    def __init__(
        self, target: Target, dialect: Dialect, tree: Branch, pragmas: tuple[Token, ...] = ()
    ) -> None:
        super().__init__(target, dialect)
        self.tree = tree
        self.pragmas = pragmas
