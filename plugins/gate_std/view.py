"""A file as phases 1 to 3 leave it, in one string whose offsets lead back to lines and columns."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import Final, final

from c89.core.kit.scanning import BLANK, code_at, find_comment, skip

BLANKS: Final = " \t\f\v"
LITERAL: Final = r""""[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?"""
TRIGRAPH: Final = r"\?\?[=(/)'<!>-]"

_TRIGRAPHS: Final = dict(zip("=(/)'<!>-", "#[\\]^{|}~"))


@final
class Splice:
    """A splice that was written at `physical` and has left the text at `offset`."""

    def __init__(self, physical: int, offset: int, has_blanks: bool) -> None:
        self.physical = physical
        self.offset = offset
        self.has_blanks = has_blanks


@final
class View:
    """`code` is the text without splices, and with each comment turned into as many spaces.

    In C89 its trigraphs are replaced, and `//` starts no comment.
    """

    def __init__(self, text: str, is_c89: bool) -> None:
        self.text = text
        self.splices: list[Splice] = []
        self.line_comments: list[int] = []
        # At each of `edits` in the code, the text runs ahead of it by the matching `leads`.
        self.edits = [0]
        self.leads = [0]
        # Where each block comment starts and ends, in turn.
        self.comment_bounds: list[int] = []
        self.code = self._blank_comments(self._join_lines(is_c89 and "??" in text), not is_c89)

    def physical(self, offset: int) -> int:
        """The offset in the text of a character of the code."""
        return offset + self.leads[bisect_right(self.edits, offset) - 1]

    def is_in_comment(self, offset: int) -> bool:
        return bisect_right(self.comment_bounds, offset) % 2 == 1

    def _join_lines(self, has_trigraphs: bool) -> str:
        text = self.text
        pieces: list[str] = []
        copied = 0
        lead = 0
        for start, end in _splices_and_trigraphs(text) if has_trigraphs else _splices(text):
            written = text[start:end]
            pieces.append(text[copied:start])
            copied = end
            if written.endswith("\n"):
                self.splices.append(Splice(start, start - lead, written[-2] in BLANKS))
                lead += len(written)
            else:
                pieces.append(_TRIGRAPHS[written[2]])
                lead += 2
            self.edits.append(copied - lead)
            self.leads.append(lead)
        pieces.append(text[copied:])
        return "".join(pieces)

    def _blank_comments(self, text: str, has_line_comments: bool) -> str:
        pieces: list[str] = []
        copied = position = 0
        while (start := find_comment(text, position)) >= 0:
            position = start + 2
            if code_at(text, start + 1) == ord("*"):
                end = text.find("*/", position)
                position = len(text) if end < 0 else end + 2
                self.comment_bounds.append(start + 1)
                self.comment_bounds.append(position)
            elif has_line_comments:
                self.line_comments.append(start)
                end = text.find("\n", position)
                position = len(text) if end < 0 else end
            else:
                position -= 1
                continue
            pieces.append(text[copied:start])
            pieces.append(" " * (position - start))
            copied = position
        pieces.append(text[copied:])
        return "".join(pieces)


def _splices(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    backslash = text.find("\\")
    while backslash >= 0:
        end = skip(text, backslash + 1, BLANK)
        if code_at(text, end) == ord("\n"):
            spans.append((backslash, end + 1))
        backslash = text.find("\\", end)
    return spans


def _splices_and_trigraphs(text: str) -> list[tuple[int, int]]:
    pattern = rf"(?:\\|\?\?/)[{BLANKS}]*\n|{TRIGRAPH}"
    return [match.span() for match in re.finditer(pattern, text)]
