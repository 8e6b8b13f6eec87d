"""What is shown around a message."""

from __future__ import annotations

from dataclasses import dataclass

from c89.core.diagnostics.source_line import SourceLine

TOP_LEVEL = ""


@dataclass(frozen=True)
class Setting:
    """The message is about the character at `index` in `source`.

    `includers` has the file and line of each `#include` that led there, the nearest first.
    `function` is a name, TOP_LEVEL, or None if that is not known.
    """

    source: SourceLine | None
    index: int
    includers: tuple[tuple[str, int], ...]
    function: str | None
