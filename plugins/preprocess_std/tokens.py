"""Preprocessing tokens (C90 6.1), and the scanner that finds them in a line without comments."""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.source_map import NO_EXPANSION

NAME: Final = 0
PAINTED: Final = 1
"""A name met inside its own macro's expansion. It is never replaced (6.8.3.4)."""
NUMBER: Final = 2
STRING: Final = 3
CHARACTER: Final = 4
PUNCTUATOR: Final = 5
"""Also any character that starts no other token."""
UNTERMINATED: Final = 6
"""A quote that is not closed, with the rest of its line."""
END_OF_MACRO: Final = 7

BLANKS: Final = " \t\f\v"
NAME_PATTERN: Final = r"[A-Za-z_$\x80-\xff][0-9A-Za-z_$\x80-\xff]*"
LITERAL_PATTERN: Final = r""""[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'"""


@final
class Token:
    """A token at a physical line and column, which for a macro's text are those of its use.

    Tokens are shared between the uses of an argument, so a change is made to a copy.
    """

    def __init__(
        self, kind: int, text: str, follows_space: bool, line: int, column: int, expansion: int
    ) -> None:
        self.kind = kind
        self.text = text
        self.follows_space = follows_space
        self.line = line
        self.column = column
        self.expansion = expansion

    def spaced(self, follows_space: bool) -> Token:
        if follows_space == self.follows_space:
            return self
        return Token(self.kind, self.text, follows_space, self.line, self.column, self.expansion)

    def replaced(self, kind: int, text: str) -> Token:
        """Another token in the same place."""
        return Token(kind, text, self.follows_space, self.line, self.column, self.expansion)

    def is_name(self) -> bool:
        return self.kind in (NAME, PAINTED)


@final
class Scanner:
    def __init__(self, is_c89: bool, name_pattern: str) -> None:
        exponents = "eE" if is_c89 else "eEpP"
        self.pattern = re.compile(
            rf"([{BLANKS}]*)(?:"
            rf"((?!L[\"']){name_pattern})"
            rf"|(\.?[0-9](?:[{exponents}][-+]|[0-9A-Za-z_$.])*)"
            rf"|(L?(?:{LITERAL_PATTERN}))"
            rf"|(<<=?|>>=?|\.\.\.|->|\+\+|--|&&|\|\||##|[-+*/%&|^<>=!]=|[^\"'L{BLANKS}])"
            rf"|([^{BLANKS}].*))"
        )
        # The tokens of each run of characters between blanks, with columns from its start.
        self.words: dict[str, list[Token]] = {}

    def scan(self, text: str, line: int, column: int) -> list[Token]:
        """The tokens of `text`, whose first character stands at `line` and `column`."""
        if '"' in text or "'" in text or "\f" in text or "\v" in text:
            return self._match(text, line, column)
        # Only a literal can hold a blank, and most words have been seen before.
        tokens: list[Token] = []
        start = column
        for word in text.replace("\t", " ").split(" "):
            if word:
                follows_space = start > column
                for known in self._tokens_of(word):
                    at = start + known.column
                    tokens.append(
                        Token(known.kind, known.text, follows_space, line, at, NO_EXPANSION)
                    )
                    follows_space = False
            start += len(word) + 1
        return tokens

    def _tokens_of(self, word: str) -> list[Token]:
        tokens = self.words.get(word)
        if tokens is None:
            if word.isascii() and word.isidentifier():
                tokens = [Token(NAME, word, False, 0, 0, NO_EXPANSION)]
            else:
                tokens = self._match(word, 0, 0)
            self.words[word] = tokens
        return tokens

    def _match(self, text: str, line: int, column: int) -> list[Token]:
        tokens: list[Token] = []
        found: list[tuple[str, str, str, str, str, str]] = self.pattern.findall(text.rstrip(BLANKS))
        for blanks, name, number, literal, punctuator, unterminated in found:
            if punctuator:
                kind, spelling = PUNCTUATOR, punctuator
            elif name:
                kind, spelling = NAME, name
            elif number:
                kind, spelling = NUMBER, number
            elif literal:
                kind, spelling = STRING if literal.endswith('"') else CHARACTER, literal
            else:
                kind, spelling = UNTERMINATED, unterminated
            column += len(blanks)
            tokens.append(Token(kind, spelling, blanks != "", line, column, NO_EXPANSION))
            column += len(spelling)
        return tokens


def spell(tokens: list[Token]) -> str:
    """The tokens as written, with one space wherever white space lay between two of them."""
    pieces: list[str] = []
    for token in tokens:
        if token.follows_space and pieces:
            pieces.append(" ")
        pieces.append(token.text)
    return "".join(pieces)


def escape(text: str) -> str:
    """`text` as it must be written inside a string literal."""
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\r", "\\r")
