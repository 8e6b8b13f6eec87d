"""Runs the master pattern over the text. The group that matched tells the kind of token."""

from __future__ import annotations

import re
from sys import intern
from typing import Final

from c89.contracts.base import ByteText
from c89.contracts.host import Host
from c89.contracts.lex import Token
from c89.plugins.lex_lark.terminals import (
    CHARACTER,
    FLOATING,
    INTEGER,
    PATTERN,
    PRAGMA,
    PUNCTUATOR,
    STRING,
    WORD,
)

_MASTER: Final = re.compile(PATTERN)


def scan(text: ByteText, keywords: frozenset[str], host: Host) -> list[Token]:
    """The valid tokens of `text`. The others are reported."""
    tokens: list[Token] = []
    faulty: list[re.Match[str]] = []
    for match in _MASTER.finditer(text):
        terminal = match.lastindex
        if terminal is None:
            break
        spelling: str = match[terminal]
        position: int = match.start(terminal)
        if terminal == PUNCTUATOR:
            tokens.append(Token("punctuator", spelling, position))
        elif terminal == WORD:
            word = intern(spelling)
            tokens.append(Token("keyword" if word in keywords else "identifier", word, position))
        elif terminal == INTEGER:
            tokens.append(Token("integer", spelling, position))
        elif terminal == STRING:
            tokens.append(Token("string", spelling, position))
        elif terminal == CHARACTER:
            tokens.append(Token("character", spelling, position))
        elif terminal == FLOATING:
            tokens.append(Token("floating", spelling, position))
        elif terminal == PRAGMA and _starts_line(text, position):
            tokens.append(Token("pragma", spelling, position))
        else:
            faulty.append(match)
    if faulty:
        from c89.plugins.lex_lark.faults import diagnose

        for diagnostic in diagnose(text, faulty):
            host.report(diagnostic)
    return tokens


def _starts_line(text: ByteText, position: int) -> bool:
    return not text[text.rfind("\n", 0, position) + 1 : position].strip(" \t")
