"""The diagnostics of one compile, and the gate's findings that wait to join them."""

from __future__ import annotations

from c89.contracts.base import ByteText, Dialect
from c89.contracts.diagnostics import NO_POSITION, Diagnostic
from c89.contracts.gate import Finding
from c89.contracts.source_map import SourceMap
from c89.core.host.messages import Message, judge


class Reports:
    """`fatal_count` counts the diagnostics after which an answer cannot be used."""

    def __init__(self, dialect: Dialect) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.notes: list[Message] = []
        self.fatal_count = 0
        self.gate_findings: dict[ByteText, list[Finding]] = {}
        self._dialect = dialect
        self._source_map: SourceMap | None = None

    def add(self, diagnostic: Diagnostic) -> None:
        self.diagnostics.append(diagnostic)
        if diagnostic.kind == "error":
            self.fatal_count += 1

    def withdraw(self, count_to_keep: int) -> None:
        """Forget what a plugin reported before it failed."""
        while len(self.diagnostics) > count_to_keep:
            if self.diagnostics.pop().kind == "error":
                self.fatal_count -= 1

    def use_source_map(self, source_map: SourceMap) -> None:
        """Positions can now be placed, and the gate's findings outside skipped groups reported."""
        # After an error the map is unchecked, and no later role runs to give a position.
        if self.fatal_count == 0 and source_map.spans:
            self._source_map = source_map
        count = len(self.diagnostics)
        for inclusion in source_map.inclusions:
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
                    self.add(Diagnostic(found.kind, found.code, found.message, place=place))
        self.diagnostics = _interleave(self.diagnostics[count:], self.diagnostics[:count])

    def messages(self) -> list[Message]:
        messages = []
        for diagnostic in self.diagnostics:
            place = diagnostic.place
            if (
                place is None
                and diagnostic.position != NO_POSITION
                and self._source_map is not None
            ):
                place = self._source_map.place(diagnostic.position, diagnostic.blames_use)
            message = judge(diagnostic, place, self._dialect)
            if message is not None:
                messages.append(message)
        return messages + self.notes


def _interleave(findings: list[Diagnostic], others: list[Diagnostic]) -> list[Diagnostic]:
    """Put each finding before the first of the others that follows it in its file."""
    waiting: dict[ByteText, list[tuple[int, Diagnostic]]] = {}
    for finding in reversed(findings):
        assert finding.place is not None
        waiting.setdefault(finding.place.file, []).append((finding.place.line, finding))
    merged: list[Diagnostic] = []
    for other in others:
        place = other.place
        if place is not None:
            earlier = waiting.get(place.file, [])
            while earlier and earlier[-1][0] <= place.line:
                merged.append(earlier.pop()[1])
        merged.append(other)
    for rest in reversed(list(waiting.values())):
        merged += [finding for _, finding in reversed(rest)]
    return merged
