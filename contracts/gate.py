"""Role 1, gate: source text → verdict.

It judges what can be seen before preprocessing: the encoding, the characters, line splices, the
names of directives, and spellings that C89 lacks. The host runs it on each file read, headers
included, and reports the findings that lie outside skipped groups. So it answers with findings,
where other roles call `host.report`.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import ByteText, Dialect, Request, Target
from c89.contracts.diagnostics import Kind
from c89.contracts.preprocess import SourceForm


@final
class Finding:
    """A fault in the character set, a line splice, a directive name or a spelling.

    - kind: how bad it is.
    - code: its stable name, in kebab case.
    - message: one line, for the user.
    - line, column: counted from 1, in the file's `saved_text.plain_text`.
    """

    def __init__(self, kind: Kind, code: str, message: ByteText, line: int, column: int) -> None:
        self.kind = kind
        self.code = code
        self.message = message
        self.line = line
        self.column = column


@final
class GateAnswer:
    """The verdict on one file.

    - findings: in source order. A clean file has none.
    """

    def __init__(self, findings: list[Finding]) -> None:
        self.findings = findings


@final
class GateRequest(Request[GateAnswer]):
    """One file, exactly as it was read.

    - path: the name by which it was opened.
    - text: its bytes, with any byte-order mark and its own line ends.
    - form: that of the unit's main file. Unless it is "c", only the encoding can be at fault.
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
