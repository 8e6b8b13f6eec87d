"""A source file after phases 1 to 3, for the checkers of `gate` and `preprocess`."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import Final, final

from c89.contracts.base import ByteText, Dialect
from c89.contracts.preprocess import SourceForm
from c89.contracts.saved_text import plain_text

LITERAL: Final = r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?"""
DIRECTIVE: Final = r"(?m)^[ \t\f\v\0]*#[ \t\f\v\0]*([0-9A-Za-z_$]*).*"

_TRIGRAPH_ENDS: Final = "=(/)'<!>-"
_TRIGRAPH_MEANINGS: Final = "#[\\]^{|}~"


@final
class SourceText:
    """`code` has no splices or trigraphs, and as many spaces in place of each comment."""

    def __init__(self, text: ByteText, dialect: Dialect, form: SourceForm) -> None:
        is_c89 = dialect.standard == "c89" and form == "c"
        text = plain_text(text)
        self.lines = text.split("\n")
        self.line_starts = [0]
        for line in self.lines:
            self.line_starts.append(self.line_starts[-1] + len(line) + 1)
        # Matching points of the text and of the code, one pair after each splice or trigraph.
        self.text_marks = [0]
        self.code_marks = [0]
        edits = r"(?:\\|\?\?/)[ \t\f\v]*\n|\?\?[-=(/)'<!>]" if is_c89 else r"\\[ \t\f\v]*\n"
        joined = text if form == "preprocessed" else re.sub(edits, self._edit, text)
        comments = r"/\*(?s:.*?)(?:\*/|\Z)" + ("" if is_c89 else "|//.*")
        header_name = r"#[ \t]*include(?:_next)?[ \t]*<[^>\n]*>"
        self.code = re.sub(f"{comments}|{LITERAL}|{header_name}", _blank_comment, joined)

    def has_point(self, line: int, column: int) -> bool:
        """Whether this is a character of the file, or the end of a line."""
        return 1 <= line <= len(self.lines) and 1 <= column <= len(self.lines[line - 1]) + 1

    def offset_of(self, line: int, column: int) -> int:
        physical = self.line_starts[line - 1] + column - 1
        mark = bisect_right(self.text_marks, physical) - 1
        return self.code_marks[mark] + physical - self.text_marks[mark]

    def line_of(self, offset: int) -> int:
        mark = bisect_right(self.code_marks, offset) - 1
        physical = self.text_marks[mark] + offset - self.code_marks[mark]
        return bisect_right(self.line_starts, physical)

    def _edit(self, match: re.Match[str]) -> str:
        last = match.group()[-1]
        meaning = "" if last == "\n" else _TRIGRAPH_MEANINGS[_TRIGRAPH_ENDS.index(last)]
        copied = match.start() - self.text_marks[-1]
        self.code_marks.append(self.code_marks[-1] + copied + len(meaning))
        self.text_marks.append(match.end())
        return meaning


def _blank_comment(match: re.Match[str]) -> str:
    text = match.group()
    return " " * len(text) if text.startswith("/") else text
