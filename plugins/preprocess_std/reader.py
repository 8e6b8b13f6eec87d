"""Translation phase 4: read each file line by line, obey its directives and expand its text.

Most lines name no macro, and are copied without being split into tokens. A skipped group is only
searched for conditionals. Directive names that are unknown or not C89's are the gate's to report.
"""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Final, final

from c89.contracts.diagnostics import Place
from c89.contracts.host import Host
from c89.contracts.preprocess import PreprocessAnswer, PreprocessRequest
from c89.contracts.source_map import NO_EXPANSION, NO_PARENT, Inclusion, LineRange, SourceMap, Span
from c89.plugins.preprocess_std.conditions import Condition
from c89.plugins.preprocess_std.context import Abandoned, Stopped
from c89.plugins.preprocess_std.expander import Continuation
from c89.plugins.preprocess_std.forms import DirectiveName
from c89.plugins.preprocess_std.headers import OFF_THE_PATH, Found, SourceFile
from c89.plugins.preprocess_std.limits import MAX_INCLUDE_DEPTH, MAX_NESTING
from c89.plugins.preprocess_std.line_control import renumber
from c89.plugins.preprocess_std.source import line_comment_offset
from c89.plugins.preprocess_std.tokens import BLANKS, NAME, NUMBER, STRING, Token, spell
from c89.plugins.preprocess_std.unit import Unit

_COMMAND_LINE: Final = Token(STRING, "", False, 0, 0, NO_EXPANSION)
_OPENERS: Final = ("if", "ifdef", "ifndef")


def preprocess(request: PreprocessRequest, host: Host) -> PreprocessAnswer:
    unit = Unit(request, host)
    context = unit.context
    is_expanded = context.form.is_preprocessed
    main = SourceFile(context, request.path, request.text, False)
    with suppress(Stopped):
        for option in [] if is_expanded else request.macros:
            unit.apply(option)
        forced_includes = () if is_expanded else request.forced_includes
        Reader(unit, Found(main, OFF_THE_PATH), 1).read(_COMMAND_LINE, forced_includes)
    host.count("inclusions", len(context.inclusions))
    host.count("expansions", len(context.expansions))
    spans = unit.output.spans or [Span(0, 0, 1, 1)]
    source_map = SourceMap(context.inclusions, context.expansions, spans)
    macros = unit.table.listing() if request.lists_macros else ()
    return PreprocessAnswer(unit.output.text(), source_map, macros)


@final
class Conditional:
    """An open #if. `guard` is the macro that it tests, while it may yet be an include guard."""

    def __init__(self, directive: Token, index: int) -> None:
        self.directive = directive
        self.index = index
        self.guard = ""
        self.is_decided = False
        self.has_else = False


@final
class Reader(Continuation):
    """One reading of one file. `index` is that of the next line, and `current` of the last."""

    def __init__(self, unit: Unit, found: Found, depth: int) -> None:
        self.unit = unit
        self.context = unit.context
        self.file = found.file
        self.directory = found.directory
        self.source = found.file.source
        self.lines = found.file.source.lines
        self.form = unit.context.form
        self.depth = depth
        self.index = 0
        self.current = 0
        self.conditionals: list[Conditional] = []
        self.skipped: list[LineRange] = []

    def read(self, header: Token, forced_includes: tuple[str, ...] = ()) -> None:
        """Read the file that `header` names."""
        context = self.context
        parent = context.inclusion
        file = self.file
        self.unit.budget.spend_on_file(file.text, len(self.lines), header)
        context.inclusion = len(context.inclusions)
        context.inclusions.append(
            Inclusion(file.path, file.is_system, parent, header.line, self.skipped, [])
        )
        try:
            for name in forced_includes:
                self._force_include(name)
            self._read_lines()
            self._check_end()
        except Stopped:
            # The gate's findings from the fatal error on mean nothing.
            self._note_skipped(self.current, len(self.lines))
            raise
        finally:
            context.inclusion = parent

    def starts_with_parenthesis(self) -> bool:
        for index in range(self.index, len(self.lines)):
            text = self.lines[index].lstrip(BLANKS)
            if text:
                return text.startswith("(")
        return False

    def next_line(self) -> list[Token]:
        while self.index < len(self.lines):
            index = self.index
            self.index += 1
            match = self._match_directive(index)
            if match is not None:
                self._directive(index, match, True)
                continue
            self._cut_line_comment(index)
            tokens = self.source.tokens(self.context.scanner, index, 0)
            if tokens:
                tokens[0].follows_space = True
                return tokens
        return []

    def _read_lines(self) -> None:
        lines = self.lines
        anchors = self.source.anchors
        table = self.unit.table
        output = self.unit.output
        inclusion = self.context.inclusion
        while self.index < len(lines):
            index = self.index
            self.current = index
            self.index = index + 1
            text = lines[index]
            if not text:
                continue
            if (match := self._match_directive(index)) is not None:
                self._directive(index, match, False)
                continue
            if "//" in text:
                text = self._cut_line_comment(index)
            if index in anchors or table.is_named_in(text):
                self._expand_line(index)
            elif text.strip(BLANKS):
                output.write_line(text, inclusion, index + 1)

    def _expand_line(self, index: int) -> None:
        tokens = self.source.tokens(self.context.scanner, index, 0)
        expanded = self.unit.expander.expand(tokens, self)
        if expanded:
            self.unit.output.write_tokens(expanded, self.context.inclusion, tokens[0])

    def _cut_line_comment(self, index: int) -> str:
        """In C89, `//` can be valid only in a directive or before a `*`."""
        text = self.lines[index]
        offset = -1 if self.source.has_line_comments else line_comment_offset(text)
        if offset >= 0:
            text = self.lines[index] = text[:offset]
            # In the strict dialect, the gate's finding is already an error.
            if not self.form.is_strict:
                start = self.source.locate(index, offset)
                message = "C++ style comments are not allowed in ISO C90"
                place = self.context.place(start.line, start.column)
                self.context.report_at("error", "line-comment", message, place)
        return text

    def _check_end(self) -> None:
        comment = self.source.open_comment
        if comment is not None:
            place = self.context.place(comment.line, comment.column)
            self.context.report_at("error", "unterminated-comment", "unterminated comment", place)
            return
        for conditional in self.conditionals:
            directive = conditional.directive
            message = f"unterminated #{'else' if conditional.has_else else directive.text}"
            self.context.report("error", "unterminated-conditional", message, directive)

    def _match_directive(self, index: int, is_skipped: bool = False) -> DirectiveName | None:
        """Also refuse a directive that a no-break space or its kin would hide."""
        text = self.lines[index]
        if "#" not in text:
            return None
        if not text.isascii():
            meant = self.form.directive_in(re.sub("[\x80-\xff]", " ", text))
            if meant is not None and (not is_skipped or self._is_conditional(meant.text)):
                tokens = self._operands(index, 0)
                hash_index = [token.text[0] for token in tokens].index("#")
                self.context.refuse_lookalikes(tokens[: hash_index + 2])
        return self.form.directive_in(text)

    def _is_conditional(self, name: str) -> bool:
        return name in _OPENERS or name == "endif" or name in self.unit.branch_names

    def _directive_token(self, index: int, match: DirectiveName) -> Token:
        start = self.source.locate(index, match.start)
        return Token(NAME, match.text, False, start.line, start.column, NO_EXPANSION)

    def _operands(self, index: int, offset: int) -> list[Token]:
        return self.source.tokens(self.context.scanner, index, offset)

    def _directive(self, index: int, match: DirectiveName, is_in_arguments: bool) -> None:
        directive = self._directive_token(index, match)
        name = directive.text
        self.index = self.source.index_after(index)
        if self.form.is_preprocessed and name in ("define", "undef"):
            return
        try:
            if is_in_arguments:
                self._note_embedded(directive)
            if name == "define":
                self.unit.table.define(directive, self.source, index, match.end)
            elif self._is_conditional(name):
                if not self._conditional(directive, index, match.end):
                    self._skip_groups()
            elif name in ("include", "include_next"):
                self._include(directive, index, match.end)
            elif name.isdigit():
                operands = self._operands(index, match.start)
                renumber(self.context, directive.replaced(NUMBER, name), operands, self.index + 1)
            else:
                self._simple_directive(directive, self._operands(index, match.end))
        except Abandoned:
            return

    def _note_embedded(self, directive: Token) -> None:
        if directive.text in ("include", "include_next"):
            message = f"#{directive.text} cannot be used within macro arguments"
            raise self.context.refuse("directive-in-arguments", message, directive)
        message = "embedding a directive within macro arguments is not portable"
        self.context.report("extension", "directive-in-arguments", message, directive)

    def _simple_directive(self, directive: Token, operands: list[Token]) -> None:
        name = directive.text
        if name == "undef":
            self.unit.table.undefine(directive, operands)
        elif name == "line":
            renumber(self.context, directive, self.unit.expander.expand(operands), self.index + 1)
        elif name == "pragma":
            self.unit.obey_pragma(directive, operands, self.file)
        elif name in ("error", "warning"):
            message = f"#{name} {spell(operands)}".rstrip(" ")
            if name == "error":
                self.context.report("error", "error-directive", message, directive)
            else:
                self.context.report("warning", "cpp", message, directive)

    def _conditional(self, directive: Token, index: int, offset: int) -> bool:
        """Obey one conditional directive, and say whether the group after it is to be read."""
        context = self.context
        name = directive.text
        if name in _OPENERS:
            self.conditionals.append(self._open(directive, index, 0))
        elif not self.conditionals:
            raise context.refuse("unmatched-conditional", f"#{name} without #if", directive)
        conditional = self.conditionals[-1]
        if name in ("else", "endif") and offset < len(self.lines[index]):
            context.expect_end(directive, self._operands(index, offset), 0)
        if name == "endif":
            self.conditionals.pop()
            if conditional.guard and self._encloses_file(conditional):
                self.file.guard = conditional.guard
            return True
        conditional.guard = ""
        self._check_branch_order(conditional, directive)
        if conditional.is_decided:
            return False
        if name == "else":
            conditional.is_decided = True
        else:
            operands = self._operands(index, offset)
            conditional.is_decided = self._holds(directive, operands)
            if len(self.conditionals) == 1:
                conditional.guard = _tested_guard(directive, operands)
        return conditional.is_decided

    def _open(self, directive: Token, index: int, skipped_depth: int) -> Conditional:
        if len(self.conditionals) + skipped_depth == MAX_NESTING:
            message = f"#{directive.text} nests past the limit of {MAX_NESTING}"
            raise self.context.stop("conditional-depth", message, directive)
        return Conditional(directive, index)

    def _check_branch_order(self, conditional: Conditional, directive: Token) -> None:
        if conditional.has_else:
            message = f"#{directive.text} after #else"
            self.context.report("error", "branch-after-else", message, directive)
        if directive.text == "else":
            conditional.has_else = True

    def _encloses_file(self, conditional: Conditional) -> bool:
        lines = self.lines
        return _are_blank(lines, self.index, len(lines)) and _are_blank(lines, 0, conditional.index)

    def _holds(self, directive: Token, operands: list[Token]) -> bool:
        table = self.unit.table
        try:
            if directive.text in ("if", "elif"):
                tokens = self.unit.expander.expand(operands, is_condition=True)
                return Condition(self.context, table.by_name, directive, tokens).holds()
            name = table.name_in(directive, operands)
        except Abandoned:
            return False
        self.context.expect_end(directive, operands, 1)
        return (name.text in table.by_name) != directive.text.endswith("ndef")

    def _skip_groups(self) -> None:
        """Pass over groups until one is chosen or the conditional ends."""
        lines = self.lines
        nested: list[Conditional] = []
        for index in range(self.index, len(lines)):
            if not lines[index] or (match := self._match_directive(index, True)) is None:
                continue
            name = match.text
            if name in _OPENERS:
                nested.append(self._open(self._directive_token(index, match), index, len(nested)))
            elif not self._is_conditional(name):
                continue
            elif not nested:
                self._note_skipped(self.index, index)
                self.current = index
                self.index = self.source.index_after(index)
                if self._conditional(self._directive_token(index, match), index, match.end):
                    return
            elif name == "endif":
                nested.pop()
            else:
                self._check_branch_order(nested[-1], self._directive_token(index, match))
        self._note_skipped(self.index, len(lines))
        self.index = len(lines)

    def _note_skipped(self, start: int, end: int) -> None:
        if start < end:
            self.skipped.append(LineRange(start + 1, end))

    def _include(self, directive: Token, index: int, offset: int) -> None:
        context = self.context
        header = self._header_name(directive, index, offset)
        name = header.text[1:-1]
        if not name:
            raise context.refuse("header-name", f"empty filename in #{directive.text}", header)
        headers = self.unit.headers
        if directive.text == "include_next" and self.depth > 1:
            found = headers.find(name, self.directory + 1)
        elif header.text.startswith('"'):
            found = headers.find_quoted(name, self.file)
        else:
            found = headers.find(name, headers.first_for_angles)
        if found is None:
            raise self._missing(name, context.place_of(header))
        if name == "stdbool.h" and found.file.is_system:
            context.report("extension", "stdbool", "ISO C90 does not have <stdbool.h>", header)
        self._enter(found, header)

    def _force_include(self, name: str) -> None:
        found = self.unit.headers.find_forced(name)
        if found is None:
            raise self._missing(name, self.context.place_in(NO_PARENT, 0, 0))
        self._enter(found, _COMMAND_LINE)

    def _missing(self, name: str, place: Place) -> Stopped:
        from c89.plugins.preprocess_std.missing_headers import missing_header

        self.context.host.report(missing_header(name, place))
        return Stopped()

    def _enter(self, found: Found, header: Token) -> None:
        file = found.file
        if file.guard in self.unit.table.by_name or self.unit.headers.is_once_only(file):
            return
        if self.depth >= MAX_INCLUDE_DEPTH:
            message = f"#include nested depth {self.depth} exceeds maximum of {MAX_INCLUDE_DEPTH}"
            raise self.context.stop("include-depth", message, header)
        Reader(self.unit, found, self.depth + 1).read(header)

    def _header_name(self, directive: Token, index: int, offset: int) -> Token:
        """The operand of an #include as one token, with its quotes or angle brackets."""
        text = self.lines[index]
        operands = self._operands(index, offset)
        start = len(text) - len(text[offset:].lstrip(BLANKS))
        if text.startswith(("<", '"'), start):
            end = text.find(">" if text[start] == "<" else '"', start + 1) + 1
            if end:
                extra = self.unit.expander.expand(self._operands(index, end))
                self.context.expect_end(directive, extra, 0)
                return operands[0].replaced(STRING, text[start:end])
        tokens = self.unit.expander.expand(operands)
        words = [token.text for token in tokens]
        if tokens and tokens[0].kind == STRING and words[0].startswith('"'):
            self.context.expect_end(directive, tokens, 1)
            return tokens[0]
        if words[:1] == ["<"] and ">" in words:
            closing = words.index(">")
            self.context.expect_end(directive, tokens, closing + 1)
            return tokens[0].replaced(STRING, spell(tokens[:closing]) + ">")
        self.context.refuse_lookalikes(tokens)
        message = f'#{directive.text} expects "FILENAME" or <FILENAME>'
        raise self.context.refuse("header-name", message, tokens[0] if tokens else directive)


def _are_blank(lines: list[str], start: int, end: int) -> bool:
    while start < end and not lines[start].strip(BLANKS):
        start += 1
    return start >= end


def _tested_guard(directive: Token, operands: list[Token]) -> str:
    """The X of `#ifndef X`, `#if !defined X` or `#if !defined(X)`, or nothing."""
    words = [operand.text for operand in operands]
    if directive.text == "if" and words[:2] == ["!", "defined"]:
        words = words[3:4] if len(words) == 5 and words[2::2] == ["(", ")"] else words[2:]
    elif directive.text != "ifndef":
        return ""
    return words[0] if len(words) == 1 else ""
