"""Expanded text as `-E` prints it: C source, with gcc's `# line "file" flags` markers.

Flag 1 enters a file, 2 returns to one, and 3 says that it is a system header. Every file that was
read is entered, even if it gave no text, since build tools learn dependencies that way.

A line is broken wherever its text passes to another line of the source, or into or out of a system
header's macro, so that compiling the listing draws the same diagnostics as compiling the source.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.base import ByteText
from c89.contracts.diagnostics import Place
from c89.contracts.preprocess import PreprocessAnswer, PreprocessRequest
from c89.contracts.source_map import SourceMap, Span

# A longer gap is bridged by a marker.
_MOST_BLANK_LINES: Final = 7
# Keeping every column would make the listing of a long line quadratic.
_WIDEST_INDENT: Final = 200
# As in gcc, they are left out so that the list is the same on every run.
_CLOCK_MACROS: Final = ("__DATE__", "__TIME__")


def render(request: PreprocessRequest, answer: PreprocessAnswer) -> ByteText:
    listing = _Listing(answer.source_map)
    spans = answer.source_map.spans
    index = 0
    offset = 0
    for text in answer.text.split("\n"):
        while index + 1 < len(spans) and spans[index + 1].offset <= offset:
            index += 1
        end = index + 1
        is_breakable = request.form != "assembly" and not text.startswith("#")
        while is_breakable and end < len(spans) and spans[end].offset < offset + len(text):
            end += 1
        if text:
            _write_line(listing, answer, offset, offset + len(text), spans[index:end])
        offset += len(text) + 1
    listing.finish()
    return "\n".join(listing.lines) + "\n"


def render_plain(answer: PreprocessAnswer) -> ByteText:
    """What `-E -P` prints: the text without markers."""
    return answer.text


def render_macros(answer: PreprocessAnswer) -> ByteText:
    """What `-E -dM` prints, given the answer to a request that `lists_macros`."""
    return "".join(
        [
            f"#define {macro.name} {macro.body}\n"
            for macro in answer.macros
            if macro.name not in _CLOCK_MACROS
        ]
    )


def _write_line(
    listing: _Listing, answer: PreprocessAnswer, start: int, end: int, spans: list[Span]
) -> None:
    """Write the line of the text from `start` to `end`, which `spans` cover."""
    first = spans[0]
    place = answer.source_map.place(start)
    indent = ""
    for span in spans[1:]:
        upcoming = answer.source_map.place(span.offset)
        if upcoming.line != place.line or upcoming.is_system != place.is_system:
            piece = answer.text[start : span.offset].rstrip(" ")
            if piece:
                listing.write(indent + piece, first, place)
            first, place, start = span, upcoming, span.offset
            # Only a directive has a `#` in the first column.
            least = int(answer.text.startswith("#", start))
            indent = " " * max(min(span.column - 1, _WIDEST_INDENT), least)
    listing.write(indent + answer.text[start:end], first, place)


@final
class _Listing:
    """`place` is where a compiler would take the next line to be."""

    def __init__(self, source_map: SourceMap) -> None:
        self.inclusions = source_map.inclusions
        self.lines: list[str] = []
        self.current = 0
        self.entered = 1
        self.place = self.inclusions[0].place(1, 1)
        self._mark(self.place, "")

    def write(self, text: str, span: Span, place: Place) -> None:
        count = len(self.inclusions)
        while self.entered < count and self._next_precedes(span.inclusion, span.line):
            self._enter_next()
        self._return_to(span.inclusion)
        self._move(place)
        self.lines.append(text)
        self.place.line += 1

    def finish(self) -> None:
        while self.entered < len(self.inclusions):
            self._enter_next()
        self._return_to(0)

    def _next_precedes(self, inclusion: int, line: int) -> bool:
        """Whether the first file not yet entered was read before the given line."""
        upcoming = self.inclusions[self.entered]
        if upcoming.parent == inclusion:
            return upcoming.parent_line < line
        return self.entered <= inclusion or upcoming.parent > inclusion

    def _enter_next(self) -> None:
        upcoming = self.inclusions[self.entered]
        self._return_to(upcoming.parent)
        if upcoming.parent_line > 0:
            self._move(self.inclusions[upcoming.parent].place(upcoming.parent_line, 1))
        self._mark(upcoming.place(1, 1), " 1")
        self.current = self.entered
        self.entered += 1

    def _return_to(self, inclusion: int) -> None:
        while self.current > inclusion:
            left = self.inclusions[self.current]
            self.current = left.parent
            self._mark(self.inclusions[left.parent].place(left.parent_line + 1, 1), " 2")

    def _move(self, place: Place) -> None:
        gap = place.line - self.place.line
        is_same_file = place.file == self.place.file and place.is_system == self.place.is_system
        if is_same_file and 0 <= gap <= _MOST_BLANK_LINES:
            self.lines.extend([""] * gap)
            self.place = place
        else:
            self._mark(place, "")

    def _mark(self, place: Place, flag: str) -> None:
        name = place.file.replace("\\", "\\\\").replace('"', '\\"')
        name = name.replace("\n", "\\n").replace("\r", "\\r")
        self.lines.append(f'# {place.line} "{name}"{flag}{" 3" if place.is_system else ""}')
        self.place = place
