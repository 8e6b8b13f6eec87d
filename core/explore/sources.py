"""The files that a page shows, with one numbering of their lines. System headers are left out."""

from __future__ import annotations

from c89.contracts.base import ByteText
from c89.contracts.ir import NO_LOCATION, Function, unpack_location
from c89.contracts.machine import MachineFunction
from c89.contracts.saved_text import plain_text
from c89.contracts.source_map import NO_EXPANSION, SourceMap
from c89.core.errors import ToolError
from c89.core.host.byte_text import to_native

NO_LINE = 0


def readable(text: ByteText) -> str:
    """As UTF-8, with an escape such as `\\xe9` for each byte that is not."""
    return text.encode("latin-1", "replace").decode("utf-8", "backslashreplace")


class ShownFiles:
    """Lines count from 1 through all the files in turn. Both sides of a page share them."""

    def __init__(self) -> None:
        self.lines: dict[ByteText, list[ByteText]] = {}
        self._before: dict[ByteText, int] = {}

    def add(self, path: ByteText, saved: ByteText) -> int:
        """The number of lines before the file's first."""
        lines = plain_text(saved).removesuffix("\n").split("\n")
        if path not in self.lines:
            self._before[path] = sum(map(len, self.lines.values()))
            self.lines[path] = lines
        elif lines != self.lines[path]:
            raise ToolError(f"'{to_native(path)}' did not read the same for both selections")
        return self._before[path]

    def line_of(self, path: ByteText, line: int) -> int:
        is_shown = 0 < line <= len(self.lines.get(path, ()))
        return self._before[path] + line if is_shown else NO_LINE


class LineFinder:
    """The shown line of a position, or of a location, in one build. `files` are the module's."""

    def __init__(self, shown: ShownFiles, texts: dict[ByteText, ByteText], map: SourceMap) -> None:
        self.files: list[ByteText] = []
        self._map = map
        # By path and line as the user knows them, which `#line` may have changed.
        self._lines: dict[tuple[ByteText, int], int] = {}
        self._before: dict[int, int] = {}
        for number, inclusion in enumerate(map.inclusions):
            if inclusion.path in texts and (number == 0 or not inclusion.is_system):
                self._before[number] = shown.add(inclusion.path, texts[inclusion.path])
        for span in map.spans:
            if span.inclusion in self._before:
                place = map.inclusions[span.inclusion].place(span.line, 1, of_use=True)
                if not place.is_system:
                    line = self._before[span.inclusion] + span.line
                    self._lines.setdefault((place.file, place.line), line)

    def of_position(self, position: int) -> int:
        if position < 0:
            return NO_LINE
        span = self._map.span_at(position)
        if span.inclusion not in self._before or self._map.place(position, of_use=True).is_system:
            return NO_LINE
        return self._before[span.inclusion] + span.line

    def macro_at(self, position: int) -> str:
        """The macro, written in the source, from whose body the text came; or else ""."""
        expansion, name = self._map.span_at(position).expansion, ""
        while expansion != NO_EXPANSION:
            name = self._map.expansions[expansion].macro
            expansion = self._map.expansions[expansion].parent
        return name

    def of_place(self, path: ByteText, line: int) -> int:
        return self._lines.get((path, line), NO_LINE)

    def of_location(self, location: int, function: Function | MachineFunction) -> int:
        if location == NO_LOCATION:
            return NO_LINE
        file, line, _ = unpack_location(location)
        if file < 0 and ~file < len(function.inlined_calls):
            file = function.inlined_calls[~file].file
        return self.of_place(self.files[file], line) if 0 <= file < len(self.files) else NO_LINE
