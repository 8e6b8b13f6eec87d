"""Expanded text as `-E` prints it: C source, with gcc's `# line "file" flags` markers.

Flag 1 enters a file, 2 returns to one, and 3 says that it is a system header. Every file that was
read is entered, even if it gave no text, since build tools learn dependencies that way.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.diagnostics import Place
from c89.contracts.preprocess import PreprocessAnswer, PreprocessRequest
from c89.contracts.source_map import SourceMap

# A longer gap is bridged by a marker.
_MOST_BLANK_LINES: Final = 7


def render(request: PreprocessRequest, answer: PreprocessAnswer) -> str:
    listing = _Listing(answer.source_map)
    spans = answer.source_map.spans
    index = 0
    offset = 0
    for text in answer.text.split("\n"):
        while index + 1 < len(spans) and spans[index + 1].offset <= offset:
            index += 1
        if text:
            listing.write(text, spans[index].inclusion, spans[index].line)
        offset += len(text) + 1
    listing.finish()
    return "\n".join(listing.lines) + "\n"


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

    def write(self, text: str, inclusion: int, line: int) -> None:
        while self.entered < len(self.inclusions) and self._next_precedes(inclusion, line):
            self._enter_next()
        self._return_to(inclusion)
        self._move(self.inclusions[inclusion].place(line, 1))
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
        name = place.file.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        self.lines.append(f'# {place.line} "{name}"{flag}{" 3" if place.is_system else ""}')
        self.place = place
