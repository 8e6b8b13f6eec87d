"""Preprocessing tokens (C90 6.1), and the scanner that finds them in a line without comments."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.source_map import NO_EXPANSION
from c89.core.kit.scanning import (
    BLANK,
    DIGIT,
    DOLLAR,
    LETTER,
    QUOTE,
    class_at,
    closing_quote,
    code_at,
    punctuator_end,
    skip,
    starts_number,
)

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
    """`letters` are the classes of the characters that can start a name."""

    def __init__(self, is_c89: bool, letters: int) -> None:
        self.exponents = "eE" if is_c89 else "eEpP"
        self.letters = letters

    def scan(self, text: str, line: int, column: int) -> list[Token]:
        """The tokens of `text`, whose first character stands at `line` and `column`."""
        tokens: list[Token] = []
        end = 0
        while (start := skip(text, end, BLANK)) < len(text):
            follows_space = start > end
            opening = start + 1 if ord(text[start]) == ord("L") else start
            if class_at(text, opening) == QUOTE:
                end = closing_quote(text, opening) + 1
                if end > len(text):
                    kind, end = UNTERMINATED, len(text.rstrip(BLANKS))
                else:
                    kind = STRING if ord(text[opening]) == ord('"') else CHARACTER
            elif class_at(text, start) & self.letters:
                kind, end = NAME, self.name_end(text, start)
            elif starts_number(text, start):
                kind, end = NUMBER, self._number_end(text, start)
            else:
                kind, end = PUNCTUATOR, punctuator_end(text, start)
            spelling = text[start:end]
            tokens.append(Token(kind, spelling, follows_space, line, column + start, NO_EXPANSION))
        return tokens

    def name_end(self, text: str, start: int) -> int:
        """The end of the name at `start`, or `start` if there is none."""
        is_name = class_at(text, start) & self.letters
        return skip(text, start + 1, self.letters | DIGIT) if is_name else start

    def _number_end(self, text: str, start: int) -> int:
        end = start
        while True:
            end = skip(text, end + 1, DIGIT | LETTER | DOLLAR)
            code = code_at(text, end)
            is_sign = code == ord("+") or code == ord("-")
            if code != ord(".") and not (is_sign and text[end - 1] in self.exponents):
                return end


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
