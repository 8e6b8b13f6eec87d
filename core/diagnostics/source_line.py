"""One physical line of source, and the way from its bytes to columns on a screen."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from c89.contracts.base import ByteText
from c89.core.diagnostics.characters import spelled, width

_TAB_STOP = 8
_LONGEST_SHOWN = 160
_ELLIPSIS = "..."

_TOKEN = re.compile(
    r"""L?"(?:[^"\\]|\\.)*"? | L?'(?:[^'\\]|\\.)*'? | \.?\d(?:[eEpP][+-]|[\w.])* | [\w$]+
    | \.\.\. | <<=? | >>=? | -> | \+\+ | -- | && | \|\| | \#\# | // | /\* | [-+*/%&|^<>=!]=
    | \\(?:x[0-9a-fA-F]+|[0-7]{1,3}|\S) | \#\w+ | \?\?[=(/)'<!>-]""",
    re.VERBOSE,
)
_HEADER_NAME = re.compile(r"\s*#\s*include(?:_next)?\s*(<[^>]*>)")


class SourceLine:
    """Characters are counted from 0. The index past the last one stands for the line's end."""

    def __init__(self, raw: ByteText) -> None:
        self.text = raw.encode("latin-1").decode("utf-8", "surrogateescape")
        # Where each character starts, and then where the line ends: in bytes and in columns.
        self._offsets: Sequence[int] = range(len(raw) + 1)
        self._columns: Sequence[int] = range(len(self.text) + 1)
        if not raw.isascii():
            sizes = (len(each.encode("utf-8", "surrogateescape")) for each in self.text)
            self._offsets = list(accumulate(sizes, initial=0))
        if not raw.isascii() or "\t" in raw:
            self._columns = list(accumulate(self.text, _column_after, initial=0))

    def index_at(self, byte_column: int) -> int:
        return max(bisect_right(self._offsets, byte_column - 1) - 1, 0)

    def byte_column(self, index: int) -> int:
        return self._offsets[index] + 1

    def display_column(self, index: int) -> int:
        return self._columns[index] + 1

    def token_end(self, index: int) -> int:
        """The index past the token that starts at `index`, and at least one further."""
        header = _HEADER_NAME.match(self.text, 0, index + _LONGEST_SHOWN)
        if header is not None and header.start(1) == index:
            return header.end(1)
        token = _TOKEN.match(self.text, index, index + _LONGEST_SHOWN)
        return index + 1 if token is None else token.end()

    def excerpt(self, index: int) -> tuple[str, str, str]:
        """The line as it is shown: before the token at `index`, the token, and after it.

        Of a long line only the part around the token is shown.
        """
        end = self.token_end(index)
        rest = self._shown(range(index, len(self.text)), _LONGEST_SHOWN // 2)
        before = self._shown(range(index - 1, -1, -1), _LONGEST_SHOWN - sum(map(len, rest)))
        rest = self._shown(range(index, len(self.text)), _LONGEST_SHOWN - sum(map(len, before)))
        opening = _ELLIPSIS if len(before) < index else ""
        closing = _ELLIPSIS if index + len(rest) < len(self.text) else ""
        token, after = rest[: end - index], rest[end - index :]
        return opening + "".join(reversed(before)), "".join(token), "".join(after) + closing

    def _shown(self, indices: range, room: int) -> list[str]:
        """How the characters look, until they have filled the room."""
        pieces = []
        for index in indices:
            character = self.text[index]
            if character in "\t\f\v":
                pieces.append(" " * (self._columns[index + 1] - self._columns[index]))
            else:
                pieces.append(spelled(character))
            room -= len(pieces[-1])
            if room <= 0:
                break
        return pieces


def _column_after(column: int, character: str) -> int:
    if character == "\t":
        return column + _TAB_STOP - column % _TAB_STOP
    return column + width(character)
