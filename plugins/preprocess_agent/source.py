"""A file as logical lines of tokens, each of which knows where it was written."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from c89.contracts.base import ByteText
from c89.contracts.saved_text import plain_text

NAME = re.compile(r"[A-Za-z_$\x80-\xff][0-9A-Za-z_$\x80-\xff]*")
STRING = re.compile(r'"(?:\\.|[^"\\\n])*"')

_SPLICE = r"\\[ \t\f\v]*\n"
_TRIGRAPHS = {f"??{end}": meaning for end, meaning in zip("=(/)'<!>-", "#[\\]^{|}~")}
_ANGLED = re.compile(r"(?P<token><[^>\n]*>)")
_INCLUDES = (["#", "include"], ["#", "include_next"])


class Token(NamedTuple):
    text: ByteText
    follows_space: bool
    line: int = 1
    column: int = 1


@dataclass
class Line:
    """It takes up the physical lines from `first` to `last`. `written` still has its comments."""

    first: int
    last: int = 0
    tokens: list[Token] = field(default_factory=list)
    written: ByteText = ""
    has_comment: bool = False

    @property
    def directive(self) -> ByteText | None:
        """Its name, which the null directive lacks, or None in a line of text."""
        if self.tokens[0].text != "#":
            return None
        return self.tokens[1].text if len(self.tokens) > 1 else ""


class Refusal(Exception):
    """The directive is at fault, and is not obeyed."""

    def __init__(self, code: str, message: ByteText, token: Token) -> None:
        self.code, self.message, self.token = code, message, token


class Source:
    """`lines` are those that have tokens. `open_comment` is a comment that never ends."""

    def __init__(self, saved: ByteText, is_c89: bool, is_system: bool = False) -> None:
        text = plain_text(saved)
        self.lines: list[Line] = []
        self.open_comment: Token | None = None
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
        self.last_line = len(self._line_starts)
        # From each of `_edits` in the joined text on, the file is ahead by the matching `_leads`.
        self._edits, self._leads = [0], [0]
        edits = _SPLICE + (r"|\?\?/[ \t\f\v]*\n|\?\?[-=(/)'<!>]" if is_c89 else "")
        self._split(re.sub(edits, self._edit, text), _pattern(is_c89, is_system or not is_c89))

    def _edit(self, found: re.Match[str]) -> ByteText:
        meaning = _TRIGRAPHS.get(found[0], "")
        self._leads.append(self._leads[-1] + len(found[0]) - len(meaning))
        self._edits.append(found.end() - self._leads[-1])
        return meaning

    def _point(self, offset: int) -> tuple[int, int]:
        offset += self._leads[bisect_right(self._edits, offset) - 1]
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def _split(self, text: ByteText, pattern: re.Pattern[str]) -> None:
        text += "\n"
        line, start, offset, follows_space = Line(1), 0, 0, True
        while offset < len(text):
            is_header = len(line.tokens) == 2 and spellings(line.tokens) in _INCLUDES
            found = (is_header and _ANGLED.match(text, offset)) or pattern.match(text, offset)
            assert found
            if found.lastgroup == "token":
                line.tokens.append(Token(found[0], follows_space, *self._point(offset)))
            elif found.lastgroup == "comment":
                line.has_comment = True
            elif found.lastgroup == "unended":
                self.open_comment = Token("/*", True, *self._point(offset))
            elif found[0] == "\n":
                line.last, line.written = self._point(offset)[0], text[start:offset]
                if line.tokens:
                    self.lines.append(line)
                line, start = Line(line.last + 1), found.end()
            offset, follows_space = found.end(), found.lastgroup != "token"


def scan(text: ByteText, is_c89: bool) -> Iterator[Token]:
    """The tokens of one line. A block comment that is left in it counts as one."""
    follows_space = False
    for found in _pattern(is_c89, False).finditer(text):
        if found.lastgroup is not None:
            yield Token(found[0], follows_space)
        follows_space = found.lastgroup is None


def spellings(tokens: Sequence[Token]) -> list[ByteText]:
    return [token.text for token in tokens]


def spell(tokens: Sequence[Token]) -> ByteText:
    return "".join(" " * token.follows_space + token.text for token in tokens).removeprefix(" ")


def _pattern(is_c89: bool, has_line_comments: bool) -> re.Pattern[str]:
    comment = r"/\*(?s:.*?)\*/" + ("|//.*" if has_line_comments else "")
    literal = r"""L?"(?:\\.|[^"\n])*+"?|L?'(?:\\.|[^'\n])*+'?"""
    number = rf"\.?[0-9](?:[{'eE' if is_c89 else 'eEpP'}][+-]|[0-9A-Za-z_$.])*"
    operator = r"\.\.\.|<<=?|>>=?|->|\+\+|--|&&|\|\||##|[-+*/%&|^<>=!]="
    return re.compile(
        rf"[ \t\f\v\0]+|\n|(?P<comment>{comment})|(?P<unended>/\*(?s:.*)(?=\n)|/\*.*)"
        rf"|(?P<token>{literal}|{NAME.pattern}|{number}|{operator}|.)"
    )
