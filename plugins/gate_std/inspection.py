"""The gate's findings. Each kind costs a clean file one search of its text.

A stray character such as `@` is valid until it becomes a token (C90 5.2.1), so it is left to `lex`.
Only the names of macros, which never get that far, are held to the basic character set here.
"""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.diagnostics import Kind
from c89.contracts.gate import Finding, GateRequest
from c89.contracts.saved_text import plain_text, wide_encoding
from c89.core.kit.scanning import BLANK, DIGIT, DOLLAR, LETTER, NON_ASCII, NULL, skip
from c89.plugins.gate_std.view import BLANKS, LITERAL, TRIGRAPH, View

_WORD: Final = r"[0-9A-Za-z_$\x80-\xff]"
_C89_NAMES: Final = "define endif if ifdef ifndef else elif include undef error pragma line".split()
_PLAIN_NAMES: Final = frozenset([*_C89_NAMES, "", "\n"])
_GCC_NAMES: Final = ("include_next", "warning", "ident", "sccs")
_DEFAULT_ONLY_NAMES: Final = ("elifdef", "elifndef")
_UNSUPPORTED_NAMES: Final = ("import", "assert", "unassert")
_FOREIGN_NAMES: Final = {"elseif": "elif", "elsif": "elif", "end": "endif", "fi": "endif"}
_MACRO_DIRECTIVE: Final = rf"(?m)^[{BLANKS}]*#[{BLANKS}]*(?:define|undef|if|elif).*"


def inspect(request: GateRequest) -> list[Finding]:
    encoding = wide_encoding(request.text)
    if encoding is not None:
        message = f"the file is encoded as {encoding[:-2]}; save it as UTF-8"
        return [Finding("error", "wide-encoding", message, 1, 1)]
    if request.form != "c":
        return []
    inspection = Inspection(plain_text(request.text), request.dialect.standard == "c89")
    inspection.check_characters()
    inspection.check_trigraphs()
    inspection.check_splices()
    inspection.check_directives()
    inspection.check_line_comments()
    return inspection.findings()


@final
class Inspection:
    def __init__(self, text: str, is_c89: bool) -> None:
        self.is_c89 = is_c89
        self.view = View(text, is_c89)
        self.code = self.view.code
        self.faults: list[tuple[int, Kind, str, str]] = []

    def findings(self) -> list[Finding]:
        text = self.view.text
        findings: list[Finding] = []
        line = 1
        line_start = counted = 0
        for physical, kind, code, message in sorted(self.faults):
            line += text.count("\n", counted, physical)
            line_start = max(line_start, text.rfind("\n", counted, physical) + 1)
            counted = physical
            findings.append(Finding(kind, code, message, line, physical - line_start + 1))
        return findings

    def check_characters(self) -> None:
        code = self.code
        if "\0" in code:
            for match in re.finditer(rf"{LITERAL}|(\0+)", code):
                if "\0" in match.group():
                    fate = "ignored" if match.group(1) else "preserved in literal"
                    self._add(
                        match.start(), "warning", "null-character", f"null character(s) {fate}"
                    )
        if "$" in code or not code.isascii():
            for directive in re.finditer(_MACRO_DIRECTIVE, code):
                self._check_names(directive.start(), directive.group())

    def check_trigraphs(self) -> None:
        if self.is_c89 or "??" not in self.code:
            return
        for match in re.finditer(TRIGRAPH, self.code):
            # A splice inside it comes too late to make a trigraph.
            if self.view.text.startswith(match.group(), self.view.physical(match.start())):
                message = f"trigraph {match.group()} ignored, use -std=c89 to enable"
                self._add(match.start(), "warning", "trigraphs", message)

    def check_splices(self) -> None:
        view = self.view
        for splice in view.splices:
            if splice.offset == len(self.code):
                message = "backslash-newline at end of file"
                self.faults.append((splice.physical, "constraint", "splice-at-end", message))
                return
            if splice.has_blanks and not view.is_in_comment(splice.offset):
                message = "backslash and newline separated by space"
                self.faults.append((splice.physical, "warning", "spaced-splice", message))

    def check_directives(self) -> None:
        code = self.code
        sign = code.find("#")
        while sign >= 0:
            if skip(code, code.rfind("\n", 0, sign) + 1, BLANK | NULL) == sign:
                self._check_directive(skip(code, sign + 1, BLANK | NULL))
            line_end = code.find("\n", sign)
            sign = -1 if line_end < 0 else code.find("#", line_end)
        if "\f" in self.code or "\v" in self.code:
            # C90 6.8 allows only spaces and horizontal tabs between a directive's tokens.
            for directive in re.finditer(rf"(?m)^[{BLANKS}]*(#.*)", self.code):
                for match in re.finditer(rf"{LITERAL}|([\f\v])", directive.group(1)):
                    if match.group(1):
                        name = "form feed" if match.group(1) == "\f" else "vertical tab"
                        offset = directive.start(1) + match.start()
                        message = f"{name} in preprocessing directive"
                        self._add(offset, "extension", "directive-white-space", message)

    def check_line_comments(self) -> None:
        offsets = self.view.line_comments
        if self.is_c89 and "//" in self.code:
            # Two slashes may be valid C89 in a directive, but nowhere else.
            pattern = rf"(?m)^[{BLANKS}]*#.*|{LITERAL}|(//).*"
            offsets = [match.start() for match in re.finditer(pattern, self.code) if match.group(1)]
        for offset in offsets:
            message = "C++ style comments are not allowed in ISO C90"
            self._add(offset, "extension", "line-comment", message)

    def _check_names(self, offset: int, directive: str) -> None:
        for match in re.finditer(rf"{LITERAL}|([$\x80-\xff]){_WORD}*", directive):
            if match.group(1):
                character = "'$'" if match.group(1) == "$" else "extended character"
                message = f"{character} in identifier or number"
                self._add(offset + match.start(), "extension", "extended-identifier", message)

    def _check_directive(self, offset: int) -> None:
        """Its name, if it has one, starts at `offset`."""
        end = skip(self.code, offset, LETTER | DIGIT | DOLLAR | NON_ASCII)
        name = self.code[offset : max(end, offset + 1)]
        if name in _PLAIN_NAMES:
            return
        if name[0] in "0123456789":
            message = "style of line directive is a GCC extension"
            self._add(offset, "extension", "line-marker", message)
        elif name in _GCC_NAMES or (name in _DEFAULT_ONLY_NAMES and not self.is_c89):
            self._add(offset, "extension", "extended-directive", f"#{name} is a GCC extension")
        elif name in _UNSUPPORTED_NAMES:
            self._add(offset, "error", "unsupported-directive", f"#{name} is not supported")
        else:
            self._add(offset, "error", "unknown-directive", _unknown_directive(name))

    def _add(self, offset: int, kind: Kind, code: str, message: str) -> None:
        self.faults.append((self.view.physical(offset), kind, code, message))


def _unknown_directive(name: str) -> str:
    from c89.core.kit.spelling import closest

    message = f"invalid preprocessing directive #{name}"
    meant = _FOREIGN_NAMES.get(name) or closest(name, [*_C89_NAMES, *_GCC_NAMES[:2]])
    return message if meant is None else f"{message}; did you mean #{meant}?"
