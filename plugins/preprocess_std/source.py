"""Translation phases 1 to 3: trigraphs, line splices and comments.

A file becomes a list with one entry per physical line. A logical line stands at the index of its
first physical line, and the others are left empty. Comments turn into as many spaces, so most lines
keep their columns. The few that do not carry anchors, which lead back to the physical text.
"""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.saved_text import plain_text
from c89.core.kit.scanning import BLANK, class_at, code_at, find_comment, skip
from c89.plugins.preprocess_std.forms import Form
from c89.plugins.preprocess_std.tokens import BLANKS, Scanner, Token

_TRIGRAPHS: Final = dict(zip("=(/)'<!>-", "#[\\]^{|}~"))
_LITERAL: Final = r""""[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'"""


@final
class Anchor:
    """From `offset` on, a logical line was written at the physical `line` and `column`."""

    def __init__(self, offset: int, line: int, column: int) -> None:
        self.offset = offset
        self.line = line
        self.column = column


@final
class Source:
    """The logical lines of a file. `open_comment` is the start of a comment that never ends."""

    def __init__(self, saved: str, form: Form, is_system: bool) -> None:
        text = plain_text(saved)
        self.lines = text.split("\n")
        self.anchors: dict[int, list[Anchor]] = {}
        self.ends: dict[int, int] = {}
        self.open_comment: Anchor | None = None
        self.has_line_comments = is_system or not form.is_c89
        if form.is_c89 and "??" in text:
            self._replace_trigraphs()
        if not form.is_preprocessed and ("\\" in text or "??/" in text):
            self._splice()
        self._blank_comments()
        if "\0" in text:
            self._blank_nulls()

    def index_after(self, index: int) -> int:
        """The index of the first physical line past the logical line at `index`."""
        return self.ends.get(index, index + 1)

    def locate(self, index: int, offset: int) -> Anchor:
        """Where the character at `offset` in a logical line was written."""
        line = index + 1
        column = offset + 1
        anchors = self.anchors.get(index)
        if anchors is not None:
            for anchor in anchors:
                if anchor.offset <= offset:
                    line = anchor.line
                    column = anchor.column + offset - anchor.offset
        return Anchor(offset, line, column)

    def tokens(
        self, scanner: Scanner, index: int, start: int, end: int | None = None
    ) -> list[Token]:
        """The tokens in a slice of a logical line."""
        tokens = scanner.scan(self.lines[index][start:end], index + 1, start + 1)
        anchors = self.anchors.get(index)
        if anchors is not None:
            anchor = Anchor(0, index + 1, 1)
            upcoming = 0
            for token in tokens:
                while upcoming < len(anchors) and anchors[upcoming].offset < token.column:
                    anchor = anchors[upcoming]
                    upcoming += 1
                token.line = anchor.line
                token.column += anchor.column - anchor.offset - 1
        return tokens

    def _replace_trigraphs(self) -> None:
        trigraph = re.compile(r"\?\?([=(/)'<!>-])")
        for index, line in enumerate(self.lines):
            if "??" not in line:
                continue
            pieces: list[str] = []
            anchors: list[Anchor] = []
            copied = 0
            for match in trigraph.finditer(line):
                pieces.append(line[copied : match.start()] + _TRIGRAPHS[match.group(1)])
                copied = match.end()
                anchors.append(Anchor(copied - 2 * len(pieces), index + 1, copied + 1))
            if anchors:
                self.lines[index] = "".join(pieces) + line[copied:]
                self.anchors[index] = anchors

    def _splice(self) -> None:
        lines = self.lines
        continued: list[int] = []
        for index in range(len(lines) - 1):
            line = lines[index]
            if not line:
                continue
            # As in gcc, blanks after the backslash do not prevent a splice.
            if class_at(line, len(line) - 1) == BLANK:
                line = line.rstrip(BLANKS)
            if line.endswith("\\"):
                lines[index] = line[:-1]
                continued.append(index)
        run: list[int] = []
        for index in continued:
            if run and run[-1] != index:
                self._join(run, "")
                run = []
            if not run:
                run.append(index)
            run.append(index + 1)
        if run:
            self._join(run, "")

    def _join(self, indices: list[int], separator: str) -> None:
        """Make one logical line of several."""
        pieces: list[str] = []
        anchors: list[Anchor] = []
        length = 0
        for index in indices:
            anchors.append(Anchor(length, index + 1, 1))
            for anchor in self.anchors.pop(index, []):
                if anchor.offset < len(self.lines[index]):
                    anchors.append(Anchor(length + anchor.offset, anchor.line, anchor.column))
            pieces.append(self.lines[index])
            length += len(self.lines[index]) + len(separator)
            self.lines[index] = ""
        first = indices[0]
        self.lines[first] = separator.join(pieces)
        self.anchors[first] = anchors
        self.ends[first] = self.index_after(indices[-1])

    def _blank_comments(self) -> None:
        lines = self.lines
        index = 0
        while index < len(lines):
            line = lines[index]
            if line and "/" in line and ("/*" in line or "//" in line):
                index = self._blank_comments_from(index)
            index += 1

    def _blank_comments_from(self, index: int) -> int:
        """Blank one logical line's comments, and return the index at which the last one ends."""
        lines = self.lines
        occupied: list[int] = []
        opened = self._blank_in_line(index, 0)
        while opened >= 0:
            if lines[index]:
                occupied.append(index)
            opening = index
            index += 1
            while index < len(lines) and "*/" not in lines[index]:
                lines[index] = ""
                index += 1
            if index == len(lines):
                self.open_comment = self.locate(opening, opened)
                return index
            opened = self._blank_in_line(index, lines[index].find("*/") + 2)
        if occupied:
            if lines[index]:
                occupied.append(index)
            first = occupied[0]
            end = self.index_after(index)
            if len(occupied) > 1:
                self._join(occupied, " ")
            self.ends[first] = end
        return index

    def _blank_in_line(self, index: int, comment_end: int) -> int:
        """Blank a line up to `comment_end`, and its other comments.

        Return the offset of a comment that it leaves open, or -1.
        """
        line = self.lines[index]
        if comment_end == len(line):
            self.lines[index] = ""
            return -1
        if comment_end == 0 and line.startswith("/*"):
            closing = line.find("*/", 2)
            if closing < 0 or closing + 2 == len(line):
                self.lines[index] = ""
                return 0 if closing < 0 else -1
        pieces = [" " * comment_end]
        copied = position = comment_end
        opened = -1
        if comment_end == 0 and "include" in line and "<" in line:
            position = _end_of_angled_include(line)
        while (start := find_comment(line, position)) >= 0:
            position = start + 2
            if code_at(line, start + 1) == ord("*"):
                position = line.find("*/", position) + 2
                if position == 1:
                    opened = start
                    line = line[:start]
                    break
                pieces.append(line[copied:start] + " " * (position - start))
                copied = position
            elif self.has_line_comments:
                line = line[:start]
                break
            else:
                position -= 1
        pieces.append(line[copied:])
        self.lines[index] = "".join(pieces).rstrip(BLANKS)
        return opened

    def _blank_nulls(self) -> None:
        """As in gcc, a null character outside a literal is white space."""
        literal = re.compile(f"({_LITERAL}|[\"'].*)")
        for index, line in enumerate(self.lines):
            if "\0" in line:
                pieces = literal.split(line)
                pieces[::2] = [piece.replace("\0", " ") for piece in pieces[::2]]
                self.lines[index] = "".join(pieces)


def _end_of_angled_include(line: str) -> int:
    """The offset past `#include <...>`, in which no comment starts, or 0."""
    before, _, rest = line.partition("<")
    sign = skip(before, 0, BLANK)
    is_include = before[sign + 1 :].strip(BLANKS) in ("include", "include_next")
    if is_include and code_at(before, sign) == ord("#") and ">" in rest:
        return line.find(">") + 1
    return 0


def line_comment_offset(line: str) -> int:
    """The offset of the first `//` outside a literal, or -1."""
    start = find_comment(line, 0)
    while start >= 0 and code_at(line, start + 1) != ord("/"):
        start = find_comment(line, start + 2)
    return start
