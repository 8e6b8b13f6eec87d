"""Splits the text into tokens.

Words, punctuators and plain decimal numbers are most of any program, and are recognised directly.
The rest are matched by their terminals' patterns, each compiled when it is first needed.
"""

from __future__ import annotations

import re
from sys import intern
from typing import Final

from c89.contracts.base import ByteText
from c89.contracts.host import Host
from c89.contracts.lex import Token, TokenKind
from c89.core.kit.scanning import (
    BLANK,
    DIGIT,
    LETTER,
    LINE_END,
    QUOTE,
    class_at,
    code_at,
    punctuator_end,
    skip,
    starts_number,
)
from c89.plugins.lex_lark.terminals import (
    CHARACTER,
    FLOATING,
    INTEGER,
    PATTERNS,
    PRAGMA,
    STRING,
)

_KINDS: Final[dict[int, TokenKind]] = {
    INTEGER: "integer",
    FLOATING: "floating",
    STRING: "string",
    CHARACTER: "character",
    PRAGMA: "pragma",
}
_PUNCTUATORS: Final = frozenset(
    """( ) [ ] { } , ; ~ ? : . ... -> ++ -- && || << >> <<= >>=
    + - * / % & | ^ < > = ! += -= *= /= %= &= |= ^= <= >= == !=""".split()
)
_compiled: Final[list[re.Pattern[str] | None]] = [None] * len(PATTERNS)


def scan(text: ByteText, keywords: frozenset[str], host: Host) -> list[Token]:
    """The valid tokens of `text`. The others are reported."""
    tokens: list[Token] = []
    faulty: list[tuple[int, ByteText, int]] = []
    end = 0
    while (start := skip(text, end, BLANK | LINE_END)) < len(text):
        first = class_at(text, start)
        if first & (LETTER | DIGIT):
            end = skip(text, start + 1, LETTER | DIGIT)
        else:
            end = punctuator_end(text, start)
        spelling = text[start:end]
        if first == LETTER and (class_at(text, end) != QUOTE or spelling != "L"):
            word = intern(spelling)
            tokens.append(Token("keyword" if word in keywords else "identifier", word, start))
        elif first == DIGIT and _is_plain_decimal(text, start, end):
            tokens.append(Token("integer", spelling, start))
        elif spelling in _PUNCTUATORS and not starts_number(text, start):
            tokens.append(Token("punctuator", spelling, start))
        else:
            terminal, end = _match(text, start)
            kind = _KINDS.get(terminal)
            if kind is None or (terminal == PRAGMA and not _starts_line(text, start)):
                faulty.append((terminal, text[start:end], start))
            else:
                tokens.append(Token(kind, text[start:end], start))
    if faulty:
        from c89.plugins.lex_lark.faults import diagnose

        for diagnostic in diagnose(text, faulty):
            host.report(diagnostic)
    return tokens


def _is_plain_decimal(text: ByteText, start: int, end: int) -> bool:
    is_octal = ord(text[start]) == ord("0") and end > start + 1
    return not is_octal and skip(text, start, DIGIT) == end and code_at(text, end) != ord(".")


def _match(text: ByteText, start: int) -> tuple[int, int]:
    """The terminal at `start`, and its end. Valid ones exclude one another, so any may go first."""
    terminal = _likeliest(text, start)
    end = _end_of(terminal, text, start)
    if end < 0:
        terminal = 0
        while (end := _end_of(terminal, text, start)) < 0:
            terminal += 1
    return terminal, end


def _likeliest(text: ByteText, start: int) -> int:
    if starts_number(text, start):
        return FLOATING if code_at(text, skip(text, start, DIGIT)) == ord(".") else INTEGER
    return CHARACTER if ord(text[start]) == ord("'") else STRING


def _end_of(terminal: int, text: ByteText, start: int) -> int:
    """-1 if the terminal does not match there."""
    pattern = _compiled[terminal]
    if pattern is None:
        pattern = _compiled[terminal] = re.compile(PATTERNS[terminal])
    match = pattern.match(text, start)
    return -1 if match is None else match.end()


def _starts_line(text: ByteText, position: int) -> bool:
    return not text[text.rfind("\n", 0, position) + 1 : position].strip(" \t")
