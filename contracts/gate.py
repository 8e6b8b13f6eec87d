"""Role 1, gate: source text → verdict.

The host runs it on each file read, and reports the findings that lie outside skipped groups.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import ByteText, Dialect, Request, Target
from c89.contracts.diagnostics import Kind


@final
class Finding:
    """A fault in the character set, a line splice, a directive name or a spelling.

    `line` is the physical line, counted from 1.
    """

    def __init__(self, kind: Kind, code: str, message: ByteText, line: int, column: int) -> None:
        self.kind = kind
        self.code = code
        self.message = message
        self.line = line
        self.column = column


@final
class GateAnswer:
    """The findings in source order. A clean file has none."""

    def __init__(self, findings: list[Finding]) -> None:
        self.findings = findings


@final
class GateRequest(Request[GateAnswer]):
    """One file, exactly as it was read."""

    def __init__(self, target: Target, dialect: Dialect, path: ByteText, text: ByteText) -> None:
        super().__init__(target, dialect)
        self.path = path
        self.text = text
