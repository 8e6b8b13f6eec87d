"""Role 3, lex: expanded text → tokens."""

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
    """Under `-std=c89`, an extension takes no name that a program may use."""
    return KEYWORDS if dialect.standard == "c89" else _DEFAULT_KEYWORDS


@final
class Token:
    """A token, spelled exactly as at `position` in the expanded text. A pragma is a whole line."""

    def __init__(self, kind: TokenKind, text: ByteText, position: int) -> None:
        self.kind = kind
        self.text = text
        self.position = position


@final
class LexAnswer:
    """All the tokens, in order."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens


@final
class LexRequest(Request[LexAnswer]):
    """The text that `preprocess` gave."""

    def __init__(self, target: Target, dialect: Dialect, text: ByteText) -> None:
        super().__init__(target, dialect)
        self.text = text
