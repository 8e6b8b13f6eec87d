"""Which identifiers are typedef names at the parser's place (C90 6.1.2.1).

One set holds the names that are. A declaration that changes the set is logged, and closing a scope
undoes its part of the log. Most declarations change nothing, and cost one look-up.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.parse_lark.phrases import declared_name, function_part

SOME_TYPE: Final = "<type>"
"""A typedef name that no program can spell, for error recovery."""


@final
class Scopes:
    def __init__(self) -> None:
        self.typedefs = {SOME_TYPE}
        self._toggled: list[str] = []
        self._scope_starts: list[int] = []
        self._in_typedef = False
        # A statement expression may open a scope in the middle of a declaration.
        self._outer_in_typedef: list[bool] = []
        # The typedef names that a prototype hid, by its closing parenthesis.
        self._hidden: dict[int, list[str]] = {}

    def copy(self) -> Scopes:
        other = Scopes()
        other.typedefs = self.typedefs.copy()
        other._toggled = self._toggled.copy()
        other._scope_starts = self._scope_starts.copy()
        other._in_typedef = self._in_typedef
        other._outer_in_typedef = self._outer_in_typedef.copy()
        other._hidden = self._hidden
        return other

    def mark(self, marker: str, phrases: list[Branch | Token]) -> bool:
        """Act on a marker of the grammar, met after `phrases`. False if it cannot stand there."""
        last = phrases[-1]
        if marker == "_open_scope":
            self._open()
        elif marker == "_close_scope":
            self._close()
        elif marker == "_declare":
            self._read_specifiers(phrases)
            self._declare(declared_name(last).text, self._in_typedef)
        elif marker == "_close_prototype":
            assert isinstance(last, Token)
            hidden = self._close()
            if hidden:
                self._hidden[last.position] = hidden
        elif marker == "_enter_function":
            return self._enter_function(last)
        else:
            self._declare(declared_name(last).text, False)
        return True

    def _read_specifiers(self, phrases: list[Branch | Token]) -> None:
        """Look at what stands before a declarator. After a comma, the same specifiers hold."""
        before = phrases[-2] if len(phrases) > 1 else None
        if isinstance(before, Token):
            if before.text == "__extension__":
                self._in_typedef = False
            return
        if before is not None and before.rule == "attribute_specifier":
            return
        self._in_typedef = False
        if before is not None and before.rule == "specifiers":
            for specifier in before.children:
                if isinstance(specifier, Token) and specifier.text == "typedef":
                    self._in_typedef = True

    def _enter_function(self, declarator: Branch | Token) -> bool:
        """The scope of a definition's parameters goes on through its body."""
        function = function_part(declarator)
        if function is None:
            return False
        self._declare(declared_name(function).text, False)
        self._open()
        parenthesis = function.children[-1]
        assert isinstance(parenthesis, Token)
        for name in self._hidden.get(parenthesis.position, []):
            self._declare(name, False)
        return True

    def _open(self) -> None:
        self._scope_starts.append(len(self._toggled))
        self._outer_in_typedef.append(self._in_typedef)

    def _close(self) -> list[str]:
        """Leave a scope, and return the names whose meaning it had changed."""
        start = self._scope_starts.pop()
        self._in_typedef = self._outer_in_typedef.pop()
        names = self._toggled[start:]
        del self._toggled[start:]
        for name in names:
            self._toggle(name)
        return names

    def _declare(self, name: str, is_typedef: bool) -> None:
        if (name in self.typedefs) != is_typedef:
            self._toggle(name)
            self._toggled.append(name)

    def _toggle(self, name: str) -> None:
        if name in self.typedefs:
            self.typedefs.remove(name)
        else:
            self.typedefs.add(name)
