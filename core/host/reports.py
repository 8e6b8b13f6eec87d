"""The diagnostics of one compile, and the gate's findings that wait to join them."""

from __future__ import annotations

from bisect import bisect_right

from c89.contracts.ast import FunctionDefinition
from c89.contracts.base import ByteText, Dialect
from c89.contracts.diagnostics import NO_POSITION, Diagnostic, Kind
from c89.contracts.gate import Finding
from c89.contracts.normalize import NormalizeAnswer
from c89.contracts.source_map import SourceMap
from c89.core.host.messages import Message
from c89.core.host.warning_policy import Verdict, WarningPolicy


class Reports:
    """`fatal_count` counts the diagnostics after which an answer cannot be used.

    `sources` holds the text of each file read, and `notes` what the host and the tools have to say.
    """

    def __init__(self, dialect: Dialect, policy: WarningPolicy | None = None) -> None:
        self.policy = policy or WarningPolicy()
        self.diagnostics: list[Diagnostic] = []
        self.notes: list[Message] = []
        self.fatal_count = 0
        self.sources: dict[ByteText, ByteText] = {}
        self.gate_findings: dict[ByteText, list[Finding]] = {}
        self._dialect = dialect
        self._source_map = SourceMap([], [], [])
        self._functions: list[tuple[int, int, str]] | None = None
        # Where each excused stretch of text starts and ends, in turn.
        self._excused: list[int] = []
        self._verdicts: dict[tuple[Kind, str], Verdict | None] = {}

    def add(self, diagnostic: Diagnostic) -> None:
        self.diagnostics.append(diagnostic)
        if diagnostic.kind == "error":
            self.fatal_count += 1

    def add_all(self, diagnostics: list[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.add(diagnostic)

    def take_from(self, count_to_keep: int) -> list[Diagnostic]:
        """Withdraw the later diagnostics, to be added again in their turn."""
        taken = self.diagnostics[count_to_keep:]
        self.withdraw(count_to_keep)
        return taken

    def withdraw(self, count_to_keep: int) -> None:
        """Forget what a plugin reported before it failed."""
        while len(self.diagnostics) > count_to_keep:
            if self.diagnostics.pop().kind == "error":
                self.fatal_count -= 1

    def use_source_map(self, source_map: SourceMap) -> None:
        """Positions can now be placed, and the gate's findings outside skipped groups reported."""
        # After an error the map is unchecked, and no later role runs to give a position.
        spans = [] if self.fatal_count else source_map.spans
        self._source_map = SourceMap(source_map.inclusions, source_map.expansions, spans)
        count = len(self.diagnostics)
        for index, inclusion in enumerate(source_map.inclusions):
            findings = self.gate_findings.get(inclusion.path)
            if not findings:
                continue
            skipped = {
                line for lines in inclusion.skipped for line in range(lines.first, lines.last + 1)
            }
            # A finding that is skipped here may be live in another inclusion of the file.
            self.gate_findings[inclusion.path] = [
                found for found in findings if found.line in skipped
            ]
            for found in findings:
                if found.line not in skipped:
                    place = inclusion.place(found.line, found.column)
                    place.inclusion, place.physical_line = index, found.line
                    self.add(Diagnostic(found.kind, found.code, found.message, place=place))
        # On one line, the gate's finding is the likelier cause.
        self.diagnostics = self.diagnostics[count:] + self.diagnostics[:count]

    def use_syntax(self, syntax: NormalizeAnswer) -> None:
        """Messages can now name their function, and extensions be excused by `__extension__`."""
        self._excused = [bound for span in syntax.excused for bound in (span.first, span.last + 1)]
        self._functions = [
            (item.declarator.position, item.body.end, item.declarator.name)
            for item in syntax.unit.items
            if isinstance(item, FunctionDefinition)
        ]

    def has_errors(self) -> bool:
        """Whether the unit is refused, be it only by -Werror or -pedantic-errors."""
        return self.fatal_count > 0 or any(verdict[0] == "error" for _, verdict in self._shown())

    def messages(self) -> list[Message]:
        is_silent = self.policy.is_silent
        notes = [note for note in self.notes if note.severity != "warning" or not is_silent]
        shown = self._shown()
        if not shown:
            return notes
        from c89.core.diagnostics.composing import compose
        from c89.core.diagnostics.locating import Locator

        locator = Locator(self._source_map, self.sources, self._functions)
        return compose(shown, locator, self.policy) + notes

    def _shown(self) -> list[tuple[Diagnostic, Verdict]]:
        shown: list[tuple[Diagnostic, Verdict]] = []
        for diagnostic in self.diagnostics:
            key = (diagnostic.kind, diagnostic.code)
            if key not in self._verdicts:
                self._verdicts[key] = self.policy.judge(key[0], key[1], self._dialect)
            verdict = self._verdicts[key]
            if verdict is not None and (key[0] == "error" or not self._is_excused(diagnostic)):
                shown.append((diagnostic, verdict))
        return shown

    def _is_excused(self, diagnostic: Diagnostic) -> bool:
        """Whether a finding that is no error lies where the user does not want to hear of it."""
        if diagnostic.place is not None:
            return diagnostic.place.is_system
        position = diagnostic.position
        if position == NO_POSITION or not self._source_map.spans:
            return False
        if diagnostic.kind == "extension" and bisect_right(self._excused, position) % 2 == 1:
            return True
        # A header's constants are there for whichever files need them.
        is_for_main_file = diagnostic.code == "unused-const-variable"
        if is_for_main_file and self._source_map.span_at(position).inclusion != 0:
            return True
        return self._source_map.place(position, diagnostic.blames_use).is_system
