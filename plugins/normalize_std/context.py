"""What every part of one normalization shares."""

from __future__ import annotations

from bisect import bisect, insort
from collections.abc import Callable
from typing import final

from c89.contracts import ast
from c89.contracts.diagnostics import Diagnostic, Kind
from c89.contracts.host import Host
from c89.contracts.lex import Token
from c89.contracts.normalize import Span
from c89.contracts.parse import Branch
from c89.plugins.normalize_std.packing import Packing
from c89.plugins.normalize_std.tree import as_branch, end_of, start_of


@final
class Context:
    """`read_block` is for statement expressions, the one place where a phrase holds a statement."""

    def __init__(
        self, host: Host, packing: Packing, read_block: Callable[[Branch, Context], ast.Compound]
    ) -> None:
        self.packing = packing
        self.excused: list[Span] = []
        self._host = host
        self._read_block = read_block

    def block(self, node: Branch) -> ast.Compound:
        return self._read_block(node, self)

    def report(self, kind: Kind, code: str, message: str, position: int) -> None:
        if kind != "extension" or not self._is_excused(position):
            self._host.report(Diagnostic(kind, code, message, position))

    def excuse(self, position: int, operand: Branch | Token) -> None:
        """Note an `__extension__` at `position`, before its operand is read."""
        if not self._is_excused(position):
            insort(self.excused, Span(position, end_of(operand)), key=_first)

    def past_extension(self, node: Branch) -> Branch:
        """The declaration itself, however many times `__extension__` stands before it."""
        while node.rule == "extended_declaration":
            self.excuse(start_of(node), node)
            node = as_branch(node.children[1])
        return node

    def _is_excused(self, position: int) -> bool:
        count = bisect(self.excused, position, key=_first) if self.excused else 0
        return count > 0 and position <= self.excused[count - 1].last


def _first(span: Span) -> int:
    return span.first
