"""The map from positions in expanded text back to files, columns, includes and macros.

Physical lines and columns are those of a file's `saved_text.plain_text`.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.base import ByteText
from c89.contracts.diagnostics import Place

NO_PARENT: Final = -1
NO_EXPANSION: Final = -1


@final
class LineRange:
    """The physical lines from `first` to `last`, both included. LF, CR LF or CR ends a line."""

    def __init__(self, first: int, last: int) -> None:
        self.first = first
        self.last = last


@final
class LineDirective:
    """A `#line`: from the physical line `start` on, the file is called `name`, at `line`.

    `is_system` is the flag 3 of a marker such as `# 1 "stdio.h" 3`. If it `is_macro_text`, the
    flag stands for a system header's macro, which `-E` has expanded in the program's own file.
    """

    def __init__(
        self,
        start: int,
        name: ByteText,
        line: int,
        is_system: bool = False,
        is_macro_text: bool = False,
    ) -> None:
        self.start = start
        self.name = name
        self.line = line
        self.is_system = is_system
        self.is_macro_text = is_macro_text


@final
class Inclusion:
    """One reading of one file, by the `#include` at line `parent_line` of inclusion `parent`.

    A forced include has the parent 0 and the `parent_line` 0.

    `skipped` holds the lines of the groups that conditionals left out, and `renumbered` the `#line`
    directives, both in order.
    """

    def __init__(
        self,
        path: ByteText,
        is_system: bool,
        parent: int,
        parent_line: int,
        skipped: list[LineRange],
        renumbered: list[LineDirective],
    ) -> None:
        self.path = path
        self.is_system = is_system
        self.parent = parent
        self.parent_line = parent_line
        self.skipped = skipped
        self.renumbered = renumbered

    def place(self, line: int, column: int, of_use: bool = False) -> Place:
        """The place that the user knows a physical line by."""
        low = 0
        high = len(self.renumbered)
        while low < high:
            middle = (low + high) // 2
            if self.renumbered[middle].start <= line:
                low = middle + 1
            else:
                high = middle
        if low == 0:
            return Place(self.path, line, column, self.is_system)
        directive = self.renumbered[low - 1]
        presumed_line = directive.line + line - directive.start
        is_system = directive.is_system and not (of_use and directive.is_macro_text)
        return Place(directive.name, presumed_line, column, self.is_system or is_system)


@final
class Expansion:
    """One use of a macro, inside the expansion `parent`.

    The name in its definition stands at the physical `line` and `column` of `inclusion`, which is
    NO_PARENT for a predefined macro or one from the command line.
    """

    def __init__(self, macro: str, inclusion: int, line: int, parent: int, column: int = 1) -> None:
        self.macro = macro
        self.inclusion = inclusion
        self.line = line
        self.parent = parent
        self.column = column


@final
class Span:
    """The expanded text from `offset` up to the next span.

    Text copied from a file starts at the physical `line` and `column` and stays on that line. Text
    from a macro's body has an `expansion`, and all of it stands where the outermost macro was used.
    """

    def __init__(
        self, offset: int, inclusion: int, line: int, column: int, expansion: int = NO_EXPANSION
    ) -> None:
        self.offset = offset
        self.inclusion = inclusion
        self.line = line
        self.column = column
        self.expansion = expansion


@final
class SourceMap:
    """Inclusion 0 is the main file. Spans are in order, and the first is at offset 0."""

    def __init__(
        self, inclusions: list[Inclusion], expansions: list[Expansion], spans: list[Span]
    ) -> None:
        self.inclusions = inclusions
        self.expansions = expansions
        self.spans = spans

    def span_at(self, position: int) -> Span:
        low = 0
        high = len(self.spans)
        while high - low > 1:
            middle = (low + high) // 2
            if self.spans[middle].offset <= position:
                low = middle
            else:
                high = middle
        return self.spans[low]

    def place(self, position: int, of_use: bool = False) -> Place:
        """Where the text at `position` was written, or where the macro behind it was used.

        The text of a system header's macro counts as the system's, unless `of_use` is set.
        """
        span = self.span_at(position)
        inclusion = self.inclusions[span.inclusion]
        if span.expansion == NO_EXPANSION:
            return inclusion.place(span.line, span.column + position - span.offset, of_use)
        place = inclusion.place(span.line, span.column)
        expansion = self.expansions[span.expansion]
        # A predefined macro, such as `__LINE__`, speaks for the macro that uses it.
        while expansion.inclusion == NO_PARENT and expansion.parent != NO_EXPANSION:
            expansion = self.expansions[expansion.parent]
        defined_in = expansion.inclusion
        if not of_use and defined_in != NO_PARENT and self.inclusions[defined_in].is_system:
            place.is_system = True
        return place
