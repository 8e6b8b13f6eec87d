"""What a plugin tells the user about the program."""

from __future__ import annotations

from typing import Final, Literal, final

from c89.contracts.base import ByteText

Kind = Literal["error", "constraint", "extension", "warning", "advice"]
"""How bad a finding is. The host turns it into a severity, so plugins need not know the flags.

- error: the program cannot be compiled.
- constraint: the standard is broken, but the meaning is clear and gcc 12 only warns. A warning, or
  an error under `-pedantic-errors`.
- extension: the default dialect allows it. Silent, or under `-std=c89` a warning with `-pedantic`
  and an error with `-pedantic-errors`.
- warning: valid but suspect.
- advice: a warning that is shown only under `-Wall`, or if its code is asked for.

Only errors are shown for system headers and for the text of their macros.
"""

NO_POSITION: Final = -1


@final
class Place:
    """A point in a source file, counted from 1, as `#line` would have it named.

    `column` counts bytes, in the physical line of the file's `plain_text`. The last three fields
    lead the host to that line, the includes and the macros: `inclusion` and `expansion` are indices
    into the source map, or -1.
    """

    def __init__(
        self,
        file: ByteText,
        line: int,
        column: int,
        is_system: bool = False,
        inclusion: int = -1,
        physical_line: int = 0,
        expansion: int = -1,
    ) -> None:
        self.file = file
        self.line = line
        self.column = column
        self.is_system = is_system
        self.inclusion = inclusion
        self.physical_line = physical_line
        self.expansion = expansion


@final
class Note:
    """A hint, or a second place that bears on a diagnostic, given in the same way as the first."""

    def __init__(
        self, message: ByteText, position: int = NO_POSITION, place: Place | None = None
    ) -> None:
        self.message = message
        self.position = position
        self.place = place


@final
class Diagnostic:
    """One finding.

    - kind: how bad it is.
    - code: its stable name, in kebab case.
    - message: what is wrong, for the user.
    - position: an offset into the expanded text, which roles after `preprocess` give.
    - place: what the others give instead.
    - blames_use: the fault lies in how the text there is used, as in `int n = NULL`, so it is shown
      even if that text came from a system header's macro.
    - notes: what is shown after it.
    """

    def __init__(
        self,
        kind: Kind,
        code: str,
        message: ByteText,
        position: int = NO_POSITION,
        place: Place | None = None,
        blames_use: bool = False,
        notes: tuple[Note, ...] = (),
    ) -> None:
        self.kind = kind
        self.code = code
        self.message = message
        self.position = position
        self.place = place
        self.blames_use = blames_use
        self.notes = notes
