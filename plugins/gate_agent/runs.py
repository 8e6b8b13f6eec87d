"""Cuts a file into runs of lines, none of which starts inside a comment or after a splice.

Blank lines, block comments on lines of their own and the inner lines of the others can hold no
fault, and are most of a header. They are left out.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator

from c89.contracts.base import ByteText

Line = tuple[int, ByteText]
"""A physical line and its number."""

_SHORTEST_RUN = 1000
_LONGEST_RUN = 2400
_LITERAL = r""""(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|#\s*include\w*\s*<[^>]*>"""


def runs_of(text: ByteText, is_c89: bool) -> list[list[Line]]:
    runs: list[list[Line]] = [[]]
    size = 0
    for lines in _logical_lines(text, is_c89):
        runs[-1] += lines
        size += sum(len(line) + 8 for _, line in lines)
        # The text itself says where to cut, so that an edit leaves later runs as they are cached.
        is_landmark = zlib.crc32(lines[-1][1].encode()) % 16 == 0
        if size >= (_SHORTEST_RUN if is_landmark else _LONGEST_RUN):
            runs.append([])
            size = 0
    return [run for run in runs if run]


def joined(text: ByteText, is_c89: bool) -> ByteText:
    """Without splices, and with the two trigraphs that bear on directives and literals replaced."""
    if is_c89:
        text = text.replace("??/", "\\").replace("??=", "#").replace("??'", "^")
    return re.sub(r"\\[ \t\f\v]*\n", "", text)


def _logical_lines(text: ByteText, is_c89: bool) -> Iterator[list[Line]]:
    marks = re.compile(_LITERAL + r"|/\*.*?(?:\*/|(?P<open>$))" + ("" if is_c89 else "|//.*"))
    lines: list[Line] = []
    is_in_comment = matters = False
    for spliced in _spliced_lines(text, is_c89):
        code = joined("\n".join(line for _, line in spliced), is_c89)
        has_splice = len(spliced) > 1 or "\\" in code[-1:]
        if is_in_comment and "*/" not in code and not has_splice:
            continue
        lines += spliced
        code = "/*" * is_in_comment + code
        is_in_comment = any(found["open"] is not None for found in marks.finditer(code))
        rest = marks.sub(lambda found: "" if found[0].startswith("/*") else found[0], code)
        matters = matters or has_splice or bool(rest.strip(" \t"))
        if not is_in_comment:
            if matters:
                yield lines
            lines, matters = [], False
    if matters:
        yield lines


def _spliced_lines(text: ByteText, is_c89: bool) -> Iterator[list[Line]]:
    signs = ("\\", "??/") if is_c89 else ("\\",)
    lines: list[Line] = []
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        lines.append((number, line))
        if not line.rstrip(" \t\f\v").endswith(signs):
            yield lines
            lines = []
    if lines:
        yield lines
