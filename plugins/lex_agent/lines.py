"""One piece for each line that is not blank."""

from __future__ import annotations

import re
from functools import partial

from c89.contracts.base import ByteText
from c89.contracts.breach import Breach
from c89.contracts.lex import LexAnswer, LexRequest, Token, TokenKind, keywords_of
from c89.core.agent import AgentHost, Json, Piece, as_bytes, as_text

_BLANKS = " \t\r\f\v"
_LINE = re.compile(rf"[^\n{_BLANKS}](?:[^\n]*[^\n{_BLANKS}])?")
_PRAGMA = re.compile(r"#[ \t]*pragma\b")
# What no token may be, though nothing longer starts there either: then the program is at fault.
_FAULTY = {
    "invalid-number": re.compile(r"(?a)(?<![\w.])\.?\d(?:[eEpP][+-]|[\w.])*"),
    "empty-character": re.compile(r"L?''"),
    "unterminated-literal": re.compile(r"""L?(["'])(?:\\.|(?!\1)[^\\])*\\?$"""),
    "stray-character": re.compile(r"[#$@`\\\x00-\x1f\x7f]|[\x80-\xff]+"),
}


def lex(request: LexRequest, host: AgentHost) -> LexAnswer:
    pieces, pragmas = [], []
    start = 0
    for whole_line in request.text.split("\n"):
        found = _LINE.search(whole_line)
        if found is not None and _PRAGMA.match(found[0]):
            # The preprocessor has set it apart already, and it is one token whatever it says.
            pragmas.append(Token("pragma", whole_line[found.start() :], start + found.start()))
        elif found is not None:
            shown = as_text(found[0])
            read = partial(_read, request, host, found[0], start + found.start())
            pieces.append(Piece("split", f"the line `{_shortened(shown)}`", shown, read))
        start += len(whole_line) + 1
    tokens = [token for line in host.solve(pieces) for token in line]
    return LexAnswer(sorted(tokens + pragmas, key=lambda token: token.position))


def _read(
    request: LexRequest, host: AgentHost, line: ByteText, start: int, output: Json
) -> list[Token]:
    keywords = keywords_of(request.dialect)
    tokens = [
        Token(_kind(spelling, keywords), spelling, position)
        for spelling, position in _placed([as_bytes(each) for each in output["tokens"]], line)
    ]
    for index, token in enumerate(tokens):
        code = _fault_in(request, host, token, line)
        if code is not None:
            # Up to here the split must be right, or the fault could lie inside a string.
            _check(request, host, line[: token.position], tokens[:index])
            fault = host.diagnostic(code, "", start + token.position)
            fault.message += f": {_escaped(token.text)}"
            host.report(fault)
            return []
    _check(request, host, line, tokens)
    return [Token(token.kind, token.text, start + token.position) for token in tokens]


def _placed(spellings: list[ByteText], line: ByteText) -> list[tuple[ByteText, int]]:
    placed, end = [], 0
    for number, spelling in enumerate(spellings, 1):
        position = len(line) - len(line[end:].lstrip(_BLANKS))
        if not spelling or not line.startswith(spelling, position):
            rest = line[position:]
            there = f"goes on with `{_shortened(as_text(rest))}`" if rest else "has ended"
            raise Breach(
                "spelling", f"token {number} is `{as_text(spelling)}`, but the line {there}"
            )
        placed.append((spelling, position))
        end = position + len(spelling)
    return placed


def _kind(spelling: ByteText, keywords: frozenset[str]) -> TokenKind:
    """By its look. The checker says whether it is a valid one."""
    opening = spelling.removeprefix("L")[:1]
    if opening in ("'", '"'):
        return "character" if opening == "'" else "string"
    if re.match(r"(?a)\.?\d", spelling):
        marks = ".pP" if spelling[:2] in ("0x", "0X") else ".eE"
        return "floating" if any(mark in spelling for mark in marks) else "integer"
    if re.match(r"(?a)\w", spelling):
        return "keyword" if spelling in keywords else "identifier"
    return "punctuator"


def _fault_in(request: LexRequest, host: AgentHost, token: Token, line: ByteText) -> str | None:
    """The code of what is wrong with the program here. It takes no model's word for it."""
    for code, pattern in _FAULTY.items():
        found = pattern.match(line, token.position)
        if found is not None and found[0] == token.text:
            try:
                _check(request, host, token.text, [Token(token.kind, token.text, 0)])
            except Breach:
                return code
    return None


def _check(request: LexRequest, host: AgentHost, text: ByteText, tokens: list[Token]) -> None:
    host.check(LexRequest(request.target, request.dialect, text), LexAnswer(tokens))


def _shortened(text: str) -> str:
    printable = "".join(each if each.isprintable() else "?" for each in text[:61])
    return printable if len(text) <= 60 else f"{printable[:57]}..."


def _escaped(text: ByteText) -> ByteText:
    return "".join(each if " " <= each <= "~" else f"\\{ord(each):03o}" for each in text[:60])
