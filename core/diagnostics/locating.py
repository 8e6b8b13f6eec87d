"""What the source map and the files say about a place.

A map that came with an error has not been checked, so no index in it is taken on trust.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from c89.contracts.base import ByteText
from c89.contracts.diagnostics import NO_POSITION, Diagnostic, Note, Place
from c89.contracts.saved_text import plain_text
from c89.contracts.source_map import NO_PARENT, Expansion, Inclusion, SourceMap
from c89.core.diagnostics.setting import TOP_LEVEL, Setting
from c89.core.diagnostics.source_line import SourceLine
from c89.core.host.byte_text import to_native


class Locator:
    """`functions` has the positions of each definition's name and closing brace, and the name."""

    def __init__(
        self,
        source_map: SourceMap,
        sources: Mapping[ByteText, ByteText],
        functions: Sequence[tuple[int, int, str]] | None,
    ) -> None:
        self._map = source_map
        self._sources = sources
        self._functions = functions
        self._first_inclusions = {
            inclusion.path: index
            for index, inclusion in reversed(list(enumerate(source_map.inclusions)))
        }
        self._raw_lines: dict[ByteText, list[ByteText]] = {}
        self._lines: dict[tuple[ByteText, int], SourceLine] = {}

    def place(self, remark: Diagnostic | Note) -> Place | None:
        """The place, with its inclusion and physical line if they can be found."""
        if remark.place is not None:
            return self._completed(remark.place)
        if remark.position == NO_POSITION or not self._map.spans:
            return None
        span = self._map.span_at(remark.position)
        place = self._map.place(remark.position)
        place.inclusion, place.physical_line = span.inclusion, span.line
        place.expansion = span.expansion
        return place

    def order(self, place: Place) -> list[int]:
        """A key that sorts the lines of all files as they were read."""
        if place.inclusion == NO_PARENT:
            return []
        key = [place.physical_line]
        for index in self._ancestry(place.inclusion)[:-1]:
            key += [index, self._map.inclusions[index].parent_line]
        return key[::-1]

    def setting(self, place: Place, position: int = NO_POSITION) -> Setting:
        source = self._source_line(place)
        index = 0 if source is None else source.index_at(place.column)
        ancestry = [self._map.inclusions[each] for each in self._ancestry(place.inclusion)]
        includers = map(_includer, ancestry, ancestry[1:])
        return Setting(source, index, tuple(includers), self._function_at(position))

    def expansions(self, place: Place) -> list[Expansion]:
        """The uses of macros that gave the text at a place, the outermost first."""
        chain: list[Expansion] = []
        index, bound = place.expansion, len(self._map.expansions)
        while 0 <= index < bound:
            chain.append(self._map.expansions[index])
            index, bound = chain[-1].parent, index
        return chain[::-1]

    def definition(self, expansion: Expansion) -> Place | None:
        """The place of the macro's name in its `#define`, if it has one."""
        if not 0 <= expansion.inclusion < len(self._map.inclusions):
            return None
        place = self._map.inclusions[expansion.inclusion].place(expansion.line, expansion.column)
        place.inclusion, place.physical_line = expansion.inclusion, expansion.line
        return place

    def _completed(self, place: Place) -> Place:
        index, line = place.inclusion, place.physical_line
        if not 0 <= index < len(self._map.inclusions):
            index, line = self._first_inclusions.get(place.file, NO_PARENT), place.line
        if index != NO_PARENT and self._map.inclusions[index].place(line, 1).line != place.line:
            index = NO_PARENT
        return Place(
            place.file, place.line, place.column, place.is_system, index, line, place.expansion
        )

    def _ancestry(self, index: int) -> list[int]:
        """An inclusion, its parent, and so on to the main file."""
        chain: list[int] = []
        bound = len(self._map.inclusions)
        while 0 <= index < bound:
            chain.append(index)
            index, bound = self._map.inclusions[index].parent, index
        return chain

    def _source_line(self, place: Place) -> SourceLine | None:
        if place.inclusion == NO_PARENT:
            return None
        key = (self._map.inclusions[place.inclusion].path, place.physical_line)
        if key not in self._lines:
            raw = self._raw_line(*key)
            if raw is None:
                return None
            self._lines[key] = SourceLine(raw)
        return self._lines[key]

    def _raw_line(self, path: ByteText, number: int) -> ByteText | None:
        if path not in self._raw_lines:
            text = self._sources.get(path)
            self._raw_lines[path] = [] if text is None else plain_text(text).split("\n")
        lines = self._raw_lines[path]
        return lines[number - 1] if 1 <= number <= len(lines) else None

    def _function_at(self, position: int) -> str | None:
        if position == NO_POSITION or self._functions is None:
            return None
        count = bisect_left(self._functions, position, key=lambda function: function[0])
        if count == 0:
            return TOP_LEVEL
        _, end, name = self._functions[count - 1]
        return to_native(name) if position <= end else TOP_LEVEL


def _includer(included: Inclusion, parent: Inclusion) -> tuple[str, int]:
    if included.parent_line < 1:
        return "<command-line>", 0
    place = parent.place(included.parent_line, 1)
    return to_native(place.file), place.line
