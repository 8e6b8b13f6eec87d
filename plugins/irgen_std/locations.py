"""Turns positions in the expanded text into IR locations, and gathers the files that they name."""

from __future__ import annotations

from bisect import bisect_right
from typing import final

from c89.contracts.base import ByteText
from c89.contracts.ir import NO_LOCATION, pack_location
from c89.contracts.source_map import NO_EXPANSION, SourceMap


@final
class Locator:
    """It keeps the last span, since one position is mostly near the one before."""

    def __init__(self, source_map: SourceMap) -> None:
        self._map = source_map
        self._offsets = [span.offset for span in source_map.spans]
        self.files: dict[ByteText, int] = {}
        if source_map.inclusions:
            self.files[source_map.inclusions[0].path] = 0
        self._start = 0
        self._end = 0
        self._file = 0
        self._line = 0
        self._column = 0
        self._is_copied = False

    def locate(self, position: int) -> int:
        if position < self._start or position >= self._end:
            if position < 0 or not self._offsets:
                return NO_LOCATION
            self._enter_span(position)
        column = self._column + position - self._start if self._is_copied else self._column
        return pack_location(self._file, self._line, column)

    def _enter_span(self, position: int) -> None:
        following = bisect_right(self._offsets, position)
        span = self._map.spans[following - 1]
        place = self._map.inclusions[span.inclusion].place(span.line, span.column)
        self._start = span.offset
        self._end = self._offsets[following] if following < len(self._offsets) else position + 1
        self._file = self.files.setdefault(place.file, len(self.files))
        self._line = place.line
        self._column = place.column
        self._is_copied = span.expansion == NO_EXPANSION
