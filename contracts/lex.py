"""Role 3, lex: expanded text → tokens.

It is asked once for each translation unit. It only splits and classes the text: `normalize` decodes
the literals, and `parse` tells typedef names from other identifiers. Text that is no token is an
error, to be reported with its position.
"""

from __future__ import annotations

from typing import Final, Literal, final

from c89.contracts.base import ByteText, Dialect, Request, Target

TokenKind = Literal[
    "keyword", "identifier", "integer", "floating", "character", "string", "punctuator", "pragma"
]

KEYWORDS: Final = frozenset(
    """
    auto break case char const continue default do double else enum extern float for goto if int
    long register return short signed sizeof static struct switch typedef union unsigned void
    volatile while
    __builtin_offsetof __builtin_va_arg __builtin_va_copy __builtin_va_end __builtin_va_start
    _Bool __alignof __alignof__ __attribute __attribute__ __const __const__ __extension__ __inline
    __inline__ __restrict __restrict__ __signed __signed__ __typeof __typeof__ __volatile
    __volatile__
    """.split()
)
"""The keywords of every dialect."""

_DEFAULT_KEYWORDS: Final = KEYWORDS | {"inline", "restrict", "typeof"}


def keywords_of(dialect: Dialect) -> frozenset[str]:
    """KEYWORDS; and but for `-std=c89`, also `inline`, `restrict` and `typeof`."""
    return KEYWORDS if dialect.standard == "c89" else _DEFAULT_KEYWORDS


@final
class Token:
    """A token of the expanded text.

    - kind: its class. `keywords_of` says which words are keywords.
    - text: its spelling, exactly as in the expanded text. That of a pragma is a whole line.
    - position: the offset of its first character.
    """

    def __init__(self, kind: TokenKind, text: ByteText, position: int) -> None:
        self.kind = kind
        self.text = text
        self.position = position


@final
class LexAnswer:
    """The text, split.

    - tokens: all of them, in order. There is no token for the end of the text.
    """

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens


@final
class LexRequest(Request[LexAnswer]):
    """One translation unit.

    - text: the expanded text that `preprocess` gave.
    """

    def __init__(self, target: Target, dialect: Dialect, text: ByteText) -> None:
        super().__init__(target, dialect)
        self.text = text
