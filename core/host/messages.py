"""Diagnostics as the user sees them: with a severity, a file, a line and a column."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from c89.core.records import field, record

if TYPE_CHECKING:
    from c89.core.diagnostics.setting import Setting

Severity = Literal["error", "warning", "note"]


@record(frozen=True)
class Message:
    """One diagnostic. `file` is "" for one that is about no place in the source.

    `column` is where an editor shows the place, with a tab stop every 8 columns. `label` is what
    follows the text in brackets: the code, or the flag that governs it.
    """

    severity: Severity
    code: str
    text: str
    file: str = ""
    line: int = 0
    column: int = 0
    label: str = ""
    notes: tuple[Message, ...] = ()
    # Internal: the source line, the includes and the function.
    setting: Setting | None = field(default=None, hidden=True)

    @property
    def where(self) -> str:
        numbers = [str(number) for number in (self.line, self.column) if number]
        return ":".join([self.file, *numbers]) if self.file else "c89"

    def __str__(self) -> str:
        label = f" [{self.label}]" if self.label else ""
        return f"{self.where}: {self.severity}: {self.text}{label}"

    def render(self) -> str:
        """All that the command prints for it: the includes, the source line and the notes."""
        return "\n".join(render([self], ["-fno-diagnostics-color"]))


def is_display_flag(word: str) -> bool:
    return word.startswith(("-fdiagnostics-", "-fno-diagnostics-"))


def render(messages: Sequence[Message], words: Sequence[str] = ()) -> list[str]:
    """The lines for standard error, in the form that the command line `words` asks for.

    Call it once a run, even with no messages: the JSON form is one array.
    """
    flags = [word for word in words if is_display_flag(word)]
    if not messages and not any(flag.startswith("-fdiagnostics-format=") for flag in flags):
        return []
    from c89.core.diagnostics.display import display

    return display(messages, flags)
