"""Checks a verdict: its findings are well placed, and the faults left to the gate are there."""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.source_text import DIRECTIVE, LITERAL, SourceText
from c89.contracts.gate import Finding, GateAnswer, GateRequest
from c89.contracts.saved_text import wide_encoding

RULES: Final = {
    "in-file": "Each finding names a line of the file, and a column of that line.",
    "in-order": "The findings are in source order.",
    "well-worded": "Each finding has a kebab-case code and a message of one line.",
    "error-has-cause": "No error is found in a line of nothing but white space and plain comments.",
    "encoding-named": "A file in UTF-16 or UTF-32 has a finding, no mere warning, in line 1.",
    "directives-named": "In C, so has each directive that C89 lacks, in its own line.",
    "line-comment-named": "In the strict dialect, so has the first `//` outside a directive.",
}

LIMITS: Final = (
    "It cannot prove that a finding in a line of code is deserved, nor that every odd character, "
    "trigraph and splice has one."
)

_C89_DIRECTIVES: Final = "define undef include if ifdef ifndef elif else endif line error pragma"


def check(request: GateRequest, answer: GateAnswer) -> None:
    source = SourceText(request.text, request.dialect, request.form)
    is_wide = wide_encoding(request.text) is not None
    previous = (0, 0)
    for finding in answer.findings:
        _check_finding(source, finding, is_wide)
        if (finding.line, finding.column) < previous:
            raise Breach("in-order", f"the finding at line {finding.line} comes too late")
        previous = (finding.line, finding.column)
    faulty = [finding.line for finding in answer.findings if finding.kind != "warning"]
    if is_wide and 1 not in faulty:
        raise Breach("encoding-named", "the first line of a file in a wide encoding has no finding")
    if is_wide or request.form != "c":
        return
    known = _C89_DIRECTIVES.split()
    for match in re.finditer(DIRECTIVE, source.code):
        is_known = match.group(1) in known or match.group().strip(" \t\f\v\0") == "#"
        if not is_known and not _has_finding(source, faulty, match):
            line = source.line_of(match.start(1))
            raise Breach("directives-named", f"#{match.group(1)} at line {line} has no finding")
    if request.dialect.is_strict() and "//" in source.code:
        for match in re.finditer(f"{DIRECTIVE}|{LITERAL}|//", source.code):
            if match.group() == "//":
                if not _has_finding(source, faulty, match):
                    line = source.line_of(match.start())
                    raise Breach("line-comment-named", f"the // at line {line} has no finding")
                break


def _check_finding(source: SourceText, finding: Finding, is_wide: bool) -> None:
    where = f"the finding at {finding.line}:{finding.column}"
    if not source.has_point(finding.line, finding.column):
        raise Breach("in-file", f"{where} lies outside the text")
    if re.fullmatch(r"[a-z0-9]+(?:-[a-z0-9]+)*", finding.code) is None:
        raise Breach("well-worded", f"{where} has the code {finding.code!r}")
    if not finding.message or "\n" in finding.message:
        raise Breach("well-worded", f"{where} has the message {finding.message!r}")
    if finding.kind == "error" and not is_wide:
        written = source.lines[finding.line - 1]
        start = source.offset_of(finding.line, 1)
        code = source.code[start : source.offset_of(finding.line, len(written) + 1)]
        if not code.strip(" \t") and re.search(r"[^\t -~]|[$@`\\]|/[/*]|\?\?", written) is None:
            raise Breach("error-has-cause", f"{where} lies in a line with nothing to refuse")


def _has_finding(source: SourceText, lines: list[int], match: re.Match[str]) -> bool:
    """Whether any of the sorted `lines` holds a part of `match`."""
    index = bisect_left(lines, source.line_of(match.start()))
    return index < len(lines) and lines[index] <= source.line_of(match.end())
