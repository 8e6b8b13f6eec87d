"""Diagnostics as the user sees them: with a severity, a file, a line and a column."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from c89.contracts.base import Dialect
from c89.contracts.diagnostics import Diagnostic, Place
from c89.core.host.byte_text import to_native

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Message:
    """One diagnostic. `file` is "" for one that is about no place in the source."""

    severity: Severity
    code: str
    text: str
    file: str = ""
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}:{self.column}" if self.file else "c89"
        return f"{where}: {self.severity}: {self.text}"


def judge(diagnostic: Diagnostic, place: Place | None, dialect: Dialect) -> Message | None:
    """The message that a finding earns in this dialect, if any."""
    severity = _severity(diagnostic, dialect)
    if severity is None:
        return None
    text = to_native(diagnostic.message)
    if place is None:
        return Message(severity, diagnostic.code, text)
    if place.is_system and diagnostic.kind != "error":
        return None
    return Message(severity, diagnostic.code, text, to_native(place.file), place.line, place.column)


def _severity(diagnostic: Diagnostic, dialect: Dialect) -> Severity | None:
    if diagnostic.kind == "extension":
        return "error" if dialect.is_strict() else None
    if diagnostic.kind == "constraint":
        return "error" if dialect.pedantic else "warning"
    return None if diagnostic.kind == "advice" else diagnostic.kind
