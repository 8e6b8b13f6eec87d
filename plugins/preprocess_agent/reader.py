"""Follows the directives of each file, and gathers its text into passages.

The next line cannot be read without the value of a condition, or of a directive's operands, so the
model is asked for those at once.
"""

from __future__ import annotations

import re
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from c89.contracts.base import ByteText
from c89.contracts.preprocess import PreprocessAnswer, PreprocessRequest
from c89.contracts.source_map import Inclusion, LineDirective, LineRange
from c89.core.agent import AgentHost
from c89.plugins.preprocess_agent.header_names import HEADER_NAME
from c89.plugins.preprocess_agent.headers import File
from c89.plugins.preprocess_agent.macros import name_in
from c89.plugins.preprocess_agent.passages import Passage, uses_in
from c89.plugins.preprocess_agent.source import STRING, Line, Refusal, Source, Token, spell
from c89.plugins.preprocess_agent.unit import Unit

_DEEPEST_INCLUDE = 200
_MOST_INCLUSIONS = 5000
_MOST_TOKENS_OF_A_CALL = 5000
_LAST_C90_LINE = 32767
_OPENERS = ("if", "ifdef", "ifndef")
_COMMAND_LINE = Token("", False, 0, 0)


class _Stop(Exception):
    """After the error that has been reported, nothing more is read."""


@dataclass
class _Conditional:
    """It `is_settled` once a group has been chosen, or if it lies in a skipped one."""

    opener: Token
    is_in_skipped: bool
    is_settled: bool
    has_else: bool = False


def preprocess(request: PreprocessRequest, host: AgentHost) -> PreprocessAnswer:
    unit = Unit(request, host)
    for option in request.macros:
        unit.apply(option)
    main = File(request.path, request.text, Source(request.text, unit.is_c89))
    with suppress(_Stop):
        _Reader(unit, main, 1, _COMMAND_LINE).read(request.forced_includes)
    return unit.answer()


class _Reader:
    def __init__(self, unit: Unit, file: File, depth: int, header: Token) -> None:
        self._unit = unit
        self._file = file
        self._depth = depth
        self._lines = deque(file.source.lines)
        self._inclusion = Inclusion(file.path, file.is_system, unit.inclusion, header.line, [], [])
        self._conditionals: list[_Conditional] = []
        self._skipped_from: int | None = None
        self._branches = ("elif", "else") + (() if unit.is_c89 else ("elifdef", "elifndef"))

    def read(self, forced_includes: tuple[ByteText, ...] = ()) -> None:
        unit, source = self._unit, self._file.source
        unit.inclusion = len(unit.inclusions)
        unit.inclusions.append(self._inclusion)
        line = Line(1)
        try:
            for name in forced_includes:
                self._enter(unit.headers.quoted(name, None), name, _COMMAND_LINE)
            while self._lines:
                line = self._lines.popleft()
                self._take(line)
        except _Stop:
            # The host drops the gate's findings in what counts as skipped.
            self._skipped_from = line.first
            raise
        finally:
            self._end_skipping(source.last_line)
        if source.open_comment is not None:
            unit.report(
                "error", "unterminated-comment", "unterminated comment", source.open_comment
            )
        for each in self._conditionals if source.open_comment is None else ():
            message = f"#{each.opener.text} has no #endif"
            unit.report("error", "unterminated-conditional", message, each.opener)
        unit.inclusion = self._inclusion.parent

    def _take(self, line: Line) -> None:
        name = line.directive
        try:
            if name in (*_OPENERS, *self._branches, "endif"):
                self._conditional(line, line.tokens[1], line.tokens[2:])
            elif self._skipped_from is not None:
                return
            elif name is None:
                self._text(line)
            elif name:
                self._directive(line, line.tokens[1], line.tokens[2:])
        except Refusal as refusal:
            self._unit.refuse(refusal)

    def _text(self, line: Line) -> None:
        unit, tokens = self._unit, self._code_of(line)
        last = line.last
        while self._lines and self._runs_on(tokens, self._lines[0]):
            if self._lines[0].directive is not None:
                unit.host.decline("a directive stands among the arguments of a macro")
            if len(tokens) > _MOST_TOKENS_OF_A_CALL:
                unit.host.decline(f"a macro call has over {_MOST_TOKENS_OF_A_CALL} tokens")
            last = self._lines[0].last
            tokens = tokens + self._code_of(self._lines.popleft())
        is_shown = line.has_comment and line.first == last and not self._file.is_system
        is_plain = "\0" not in line.written and not (unit.is_c89 and "//" in line.written)
        if tokens:
            commented = line.written.strip(" \t") if is_shown and is_plain else ""
            unit.passages.append(unit.passage(tokens, commented))

    def _runs_on(self, tokens: list[Token], following: Line) -> bool:
        uses = uses_in(tokens, self._unit.visible_macros)
        if not uses or uses[-1].end < len(tokens):
            return False
        return uses[-1].depth > 0 or (uses[-1].takes_arguments and following.tokens[0].text == "(")

    def _code_of(self, line: Line) -> list[Token]:
        """In C89, two slashes start no comment, but are surely meant to."""
        for index, (token, following) in enumerate(pairwise(line.tokens)):
            if token.text == "/" and following.text[0] == "/" and not following.follows_space:
                # In the strict dialect it is the gate that refuses them.
                if not self._unit.request.dialect.is_strict():
                    self._unit.report("error", "line-comment", "ISO C90 has no // comments", token)
                return line.tokens[:index]
        return line.tokens

    def _conditional(self, line: Line, directive: Token, operands: list[Token]) -> None:
        unit, name = self._unit, directive.text
        if name in _OPENERS:
            is_skipped = self._skipped_from is not None
            self._conditionals.append(_Conditional(directive, is_skipped, is_skipped))
        elif not self._conditionals:
            raise Refusal("unmatched-conditional", f"#{name} without #if", directive)
        conditional = self._conditionals.pop() if name == "endif" else self._conditionals[-1]
        if conditional.has_else and name != "endif":
            unit.report("error", "branch-after-else", f"#{name} after #else", directive)
        conditional.has_else |= name == "else"
        if conditional.is_in_skipped:
            return
        self._end_skipping(line.first - 1)
        if name in ("else", "endif"):
            unit.expect_none(directive, operands)
        if name != "endif":
            self._skipped_from = line.last + 1
            if not conditional.is_settled and self._holds(directive, operands):
                conditional.is_settled, self._skipped_from = True, None

    def _holds(self, directive: Token, operands: list[Token]) -> bool:
        unit = self._unit
        if directive.text == "else":
            return True
        if directive.text.endswith("def"):
            is_defined = name_in(directive, operands).text in unit.macros
            unit.expect_none(directive, operands[1:])
            return is_defined != directive.text.endswith("ndef")
        if not operands:
            raise Refusal("malformed-condition", f"#{directive.text} has no condition", directive)
        return unit.questions.holds(unit.passage(operands))

    def _end_skipping(self, last: int) -> None:
        if self._skipped_from is not None and self._skipped_from <= last:
            self._inclusion.skipped.append(LineRange(self._skipped_from, last))
        self._skipped_from = None

    def _directive(self, line: Line, directive: Token, operands: list[Token]) -> None:
        """One that is unknown is for the gate to report."""
        unit, name = self._unit, directive.text
        if name == "define":
            unit.define(directive, operands)
        elif name == "undef":
            unit.undefine(directive, operands)
        elif name in ("include", "include_next"):
            self._include(directive, operands)
        elif name == "line":
            self._renumber(line, directive, self._expanded(operands, is_header=False))
        elif name == "pragma":
            self._pragma(line, operands)
        elif name == "error":
            unit.report("error", "error-directive", f"#{spell(line.tokens[1:])}", directive)
        elif name == "warning":
            unit.report("warning", "cpp", f"#{spell(line.tokens[1:])}", directive)
        elif name[0] in "0123456789":
            unit.host.decline("line markers are an extension")

    def _expanded(self, operands: list[Token], is_header: bool) -> list[Token]:
        passage = self._unit.passage(operands) if operands else None
        if passage is None or not passage.uses:
            return operands
        tokens = self._unit.questions.operands(passage, is_header)
        if tokens is None:
            self._unit.has_error = True
            raise _Stop
        return tokens

    def _include(self, directive: Token, operands: list[Token]) -> None:
        unit = self._unit
        if operands and HEADER_NAME.fullmatch(operands[0].text):
            text = operands[0].text + spell(self._expanded(operands[1:], is_header=False))
        else:
            text = spell(self._expanded(operands, is_header=True))
        found = HEADER_NAME.match(text)
        if found is None or len(found[0]) == 2:
            raise Refusal("header-name", f'#{directive.text} needs "FILE" or <FILE>', directive)
        unit.expect_none(directive, operands[-1:] if found[0] != text else [])
        name = found[0][1:-1]
        if directive.text == "include_next" and self._depth > 1:
            file = unit.headers.search(name, self._file.next_folder)
        elif text[0] == "<":
            file = unit.headers.angled(name)
        else:
            file = unit.headers.quoted(name, self._file)
        if name == "stdbool.h" and file is not None and file.is_system:
            unit.report("extension", "stdbool", "ISO C90 has no <stdbool.h>", operands[0])
        self._enter(file, name, operands[0])

    def _enter(self, file: File | None, name: ByteText, header: Token) -> None:
        unit = self._unit
        if file is None:
            if header is _COMMAND_LINE:
                unit.inclusion = self._inclusion.parent
            unit.report("error", "missing-header", f"{name}: No such file or directory", header)
            raise _Stop
        if file.identity in unit.read_once:
            return
        if self._depth == _DEEPEST_INCLUDE:
            unit.report("error", "include-depth", f"#include nests {self._depth} deep", header)
            raise _Stop
        if len(unit.inclusions) == _MOST_INCLUSIONS:
            unit.host.decline(f"it has over {_MOST_INCLUSIONS} inclusions")
        _Reader(unit, file, self._depth + 1, header).read()

    def _renumber(self, line: Line, directive: Token, operands: list[Token]) -> None:
        unit = self._unit
        if not operands or not re.fullmatch("[0-9]+", operands[0].text):
            raise Refusal("line-number", "#line needs a line number", directive)
        if len(operands[0].text) > 9:
            unit.host.decline("the number of a #line is far out of range")
        number, name = int(operands[0].text), unit.place(directive).file
        if not 0 < number <= _LAST_C90_LINE:
            unit.report("extension", "line-number-range", "line number out of range", operands[0])
        for literal in operands[1:2]:
            if not STRING.fullmatch(literal.text):
                raise Refusal("line-file", "the name in a #line must be a string", literal)
            if not re.fullmatch(r'(?:[^\\]|\\[\\"])*', literal.text):
                unit.host.decline("the name in a #line has an unusual escape")
            name = re.sub(r"\\(.)", r"\1", literal.text[1:-1])
        unit.expect_none(directive, operands[2:])
        self._inclusion.renumbered.append(LineDirective(line.last + 1, name, number))

    def _pragma(self, line: Line, operands: list[Token]) -> None:
        unit, word = self._unit, spell(operands[:1])
        if word == "once":
            unit.report("extension", "pragma-once", "ISO C90 has no #pragma once", operands[0])
            unit.read_once.add(self._file.identity)
        elif word in ("push_macro", "pop_macro"):
            unit.push_or_pop(operands)
        else:
            place = unit.place(line.tokens[0])
            unit.passages.append(
                Passage(line.tokens, (), {}, unit.inclusion, place, is_pragma=True)
            )
