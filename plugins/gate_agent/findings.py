"""Asks for the faults of each run of lines, and finds the place of each by what it quotes."""

from __future__ import annotations

import re
from functools import partial

from c89.contracts.base import ByteText
from c89.contracts.breach import Breach
from c89.contracts.gate import Finding, GateAnswer, GateRequest
from c89.contracts.saved_text import plain_text, wide_encoding
from c89.core.agent import AgentHost, Json, Piece, as_bytes, as_text
from c89.plugins.gate_agent.runs import Line, joined, runs_of

_OPENING_BYTES = 8
_LONGEST_QUOTE = 40
_ODD_DIRECTIVE = (
    r"#(?![ \t]*(?:define|undef|include|if|ifdef|ifndef|elif|else|endif|line|error|pragma)"
    r"(?![\w$\x80-\xff]))"
)
# Lines that lack its sign cannot have the fault. Whether those with it do is for the model to say.
_SIGNS = {
    "unknown-directive": _ODD_DIRECTIVE,
    "unsupported-directive": _ODD_DIRECTIVE,
    "extended-directive": _ODD_DIRECTIVE,
    "line-marker": _ODD_DIRECTIVE,
    "line-comment": "//",
    "extended-identifier": r"[$\x80-\xff]",
    "directive-white-space": r"[\f\v]",
    "null-character": r"\0",
    "trigraphs": r"\?\?",
    "spaced-splice": r"\\[ \t\f\v]",
    "splice-at-end": r"\\\s*$",
    "wide-encoding": "(?!)",
}


def inspect(request: GateRequest, host: AgentHost) -> list[Finding]:
    opening = request.text[:_OPENING_BYTES]
    if "\0" in opening or not opening.isascii():
        shown = opening.encode("latin-1").hex(" ")
        read = partial(_read_encoding, host, opening)
        if findings := host.solve([Piece("encoding", "the first line", shown, read)])[0]:
            return findings
    if request.form != "c":
        return []
    text = plain_text(request.text)
    runs = runs_of(text, request.dialect.standard == "c89")
    unended_line = text.count("\n") + 1
    pieces = [_piece(request, host, run, run[-1][0] != unended_line) for run in runs]
    return [finding for findings in host.solve(pieces) for finding in findings]


def _read_encoding(host: AgentHost, opening: ByteText, output: Json) -> list[Finding]:
    if output["is_wide"] != (wide_encoding(opening) is not None):
        raise Breach("encoding-named", "look again at the byte-order mark and the zero bytes")
    if not output["is_wide"]:
        return []
    fault = host.diagnostic("wide-encoding", "")
    return [Finding(fault.kind, fault.code, fault.message, 1, 1)]


def _piece(
    request: GateRequest, host: AgentHost, run: list[Line], is_ended: bool
) -> Piece[list[Finding]]:
    shown: Json = {
        "dialect": request.dialect.standard,
        "lines": {str(number): as_text(line) for number, (_, line) in enumerate(run, 1)},
    }
    if not is_ended and run[-1][1].rstrip().endswith(("\\", "??/")):
        shown["final_newline"] = False
    subject = f"lines {run[0][0]} to {run[-1][0]}" if len(run) > 1 else f"line {run[0][0]}"
    return Piece("inspect", subject, shown, partial(_read, request, host, run))


def _read(request: GateRequest, host: AgentHost, run: list[Line], output: Json) -> list[Finding]:
    lines = [line for _, line in run]
    text = "\n".join(lines)
    placed = [_placed(request, host, lines, each) for each in output["findings"]]
    unique = {(each.line, each.column, each.code): each for each in placed}
    findings = [unique[key] for key in sorted(unique)]
    # At the head of a file, these lines might be taken for a mark of its encoding.
    if plain_text(text) == text:
        alone = GateRequest(request.target, request.dialect, request.path, text + "\n")
        host.check(alone, GateAnswer(findings))
    for finding in findings:
        finding.line = run[finding.line - 1][0]
    return findings


def _placed(request: GateRequest, host: AgentHost, lines: list[ByteText], said: Json) -> Finding:
    number, quote, code = int(said["line"]), as_bytes(said["at"]), said["code"]
    if not 1 <= number <= len(lines):
        raise Breach("in-file", f"there is no line {number}: the last is {len(lines)}")
    line = lines[number - 1]
    if not quote or quote not in line:
        raise Breach("in-file", f"line {number} does not hold `{said['at']}`")
    if not _has_sign(code, lines, number, request.dialect.standard == "c89"):
        raise Breach("error-has-cause", f"nothing in line {number} can be a fault '{code}'")
    fault = host.diagnostic(code, "")
    message = fault.message
    if quote.isascii() and quote.isprintable():
        message += f": {quote[:_LONGEST_QUOTE]}"
    return Finding(fault.kind, code, message, number, line.index(quote) + 1)


def _has_sign(code: str, lines: list[ByteText], number: int, is_c89: bool) -> bool:
    first, last = number - 1, number
    while first > 0 and _may_run_on(lines[first - 1], lines[first]):
        first -= 1
    while last < len(lines) and _may_run_on(lines[last - 1], lines[last]):
        last += 1
    near = lines[first:last]
    texts = [joined("\n".join(near), is_c89), *(joined(line, is_c89) for line in near)]
    return any(re.search(_SIGNS.get(code, ""), text) for text in texts)


def _may_run_on(line: ByteText, following: ByteText) -> bool:
    return line.rstrip().endswith(("\\", "??/")) or "*/" in following.partition("/*")[0]
