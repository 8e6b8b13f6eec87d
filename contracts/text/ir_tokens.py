"""One line of IR text as a stream of tokens, for `ir_parser`."""

from __future__ import annotations

import re
from typing import Final, NoReturn, final

_STRING: Final = r'"(?:[^"\\]|\\[0-9a-fA-F]{2})*"'
_TOKEN: Final = re.compile(
    rf"@?{_STRING}|;.*|\.\.\.|->|[-+]?\d+(?:\.\d+)?e[-+]?\d+|[-+]?\d[\w.]*|[%$@]?[\w.$]+"
    r"|[\x80-\xff]+|\S",
    re.ASCII,
)


class IrSyntaxError(ValueError):
    """Text that is not IR. `line` and `column` count from 1."""

    def __init__(self, line: int, message: str, column: int = 1) -> None:
        super().__init__(f"line {line}: {message}")
        self.line = line
        self.message = message
        self.column = column


@final
class Line:
    """The tokens of a line, without its comment. Past the last one, the next token is ""."""

    def __init__(self, number: int, text: str) -> None:
        self.number = number
        self.text = text
        self.tokens: list[str] = [token for token in _TOKEN.findall(text) if token[0] != ";"]
        self.index = 0

    def fail(self, message: str, token: int = 0) -> NoReturn:
        """`token` is the index of the one at fault."""
        found = list(_TOKEN.finditer(self.text))[: len(self.tokens)]
        end = found[-1].end() if found else 0
        start = found[token].start() if token < len(found) else end
        raise IrSyntaxError(self.number, message, start + 1)

    def expected(self, what: str) -> NoReturn:
        found = f"'{self.peek()}'" if self.peek() else "the end of the line"
        self.fail(f"expected {what}, found {found}", self.index)

    def peek(self, ahead: int = 0) -> str:
        index = self.index + ahead
        return self.tokens[index] if index < len(self.tokens) else ""

    def take(self) -> str:
        token = self.peek()
        self.index += 1
        return token

    def accept(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self.index += 1
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            self.expected(f"'{token}'")

    def finish(self) -> None:
        if self.peek():
            self.expected("the end of the line")

    def has_next_item(self, opener: str, closer: str) -> bool:
        """Step through a list with commas, whose `opener` has been taken."""
        if self.accept(closer):
            return False
        if self.tokens[self.index - 1] != opener and not self.accept(","):
            self.expected(f"',' or '{closer}'")
        return True

    def integer(self) -> int:
        try:
            number = int(self.peek(), 0)
        except ValueError:
            self.expected("an integer")
        self.index += 1
        return number

    def integer_after(self, word: str) -> int:
        self.expect(word)
        return self.integer()

    def name(self, sigil: str, what: str) -> str:
        """A name that starts with `sigil`, which is left out."""
        token = self.peek()
        if len(token) < 2 or token[0] != sigil:
            self.expected(what)
        self.index += 1
        return token[1:]

    def symbol(self) -> str:
        name = self.name("@", "a symbol such as '@main'")
        return _unquote(name) if name[0] == '"' else name

    def addend(self) -> int:
        return self.integer() if self.peek().startswith(("+", "-")) else 0

    def string(self) -> str:
        return _unquote('"' + self.name('"', "a string, whose only escape is '\\' and two digits"))


def _unquote(token: str) -> str:
    parts = token[1:-1].split("\\")
    return parts[0] + "".join([chr(int(part[:2], 16)) + part[2:] for part in parts[1:]])
