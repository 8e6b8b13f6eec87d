"""Role 1, gate: source text → verdict.

The host runs it on each file read, and reports the findings that lie outside skipped groups.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import ByteText, Dialect, Request, Target
from c89.contracts.diagnostics import Kind
from c89.contracts.preprocess import SourceForm


@final
class Finding:
    """A fault in the character set, a line splice, a directive name or a spelling.

    `line` and `column` count from 1, in the file's `saved_text.plain_text`.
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
    """One file, exactly as it was read.

    `form` is that of the unit's main file. Unless it is "c", only the encoding can be at fault.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        path: ByteText,
        text: ByteText,
        form: SourceForm = "c",
    ) -> None:
        super().__init__(target, dialect)
        self.path = path
        self.text = text
        self.form = form
