"""Says what is wrong with text that is no token."""

from __future__ import annotations

import re

from c89.contracts.base import ByteText
from c89.contracts.diagnostics import Diagnostic, Note
from c89.core.kit.lookalikes import find_lookalike
from c89.plugins.lex_lark.terminals import BAD_LITERAL, BAD_NUMBER


def diagnose(text: ByteText, faulty: list[tuple[int, ByteText, int]]) -> list[Diagnostic]:
    """One message for each fault, but one for all the curly quotes, no-break spaces and so on.

    Each of `faulty` is a terminal, its spelling and its position.
    """
    diagnostics: list[Diagnostic] = []
    firsts: dict[str, Diagnostic] = {}
    repeats: dict[str, int] = {}
    explained = 0
    for terminal, spelling, position in faulty:
        if position < explained:
            continue
        found = find_lookalike(spelling)
        if found is None or (terminal == BAD_LITERAL and found.code != "curly-quote"):
            diagnostics.append(_diagnose_one(text, terminal, spelling, position))
            continue
        # What was meant for a string may hold anything.
        explained = text.find("\n", position) + 1 or len(text)
        if found.code in firsts:
            repeats[found.code] = repeats.get(found.code, 0) + 1
        else:
            diagnostic = Diagnostic("error", found.code, found.message, position + found.offset)
            firsts[found.code] = diagnostic
            diagnostics.append(diagnostic)
    for cause, count in repeats.items():
        lines = "1 more line has" if count == 1 else f"{count} more lines have"
        firsts[cause].notes = (Note(f"{lines} the same fault"),)
    return diagnostics


def _diagnose_one(text: ByteText, terminal: int, spelling: ByteText, position: int) -> Diagnostic:
    if terminal == BAD_NUMBER:
        return _bad_number(spelling, position)
    if terminal == BAD_LITERAL:
        return _bad_literal(spelling, position)
    is_escape = re.match(r"\\[uU][0-9A-Fa-f]{4}", text[position : position + 6]) is not None
    if is_escape or spelling.encode("latin-1").decode("utf-8", "replace").isalpha():
        message = "non-ASCII characters in identifiers are not supported"
        return Diagnostic("error", "unsupported-feature", message, position)
    return _stray(spelling, position)


def _stray(spelling: ByteText, position: int) -> Diagnostic:
    first = spelling[0]
    if first == "$":
        message = "'$' in identifiers is not supported"
        return Diagnostic("error", "unsupported-feature", message, position)
    shown = first if " " < first <= "~" else f"\\{ord(first):o}"
    if spelling == "##":
        shown = spelling
    return Diagnostic("error", "stray-character", f"stray '{shown}' in program", position)


def _bad_literal(spelling: ByteText, position: int) -> Diagnostic:
    quoted = spelling.removeprefix("L")
    if quoted == "''":
        return Diagnostic("error", "empty-character", "empty character constant", position)
    message = f"missing terminating {quoted[0]} character"
    return Diagnostic("error", "unterminated-literal", message, position)


def _bad_number(spelling: ByteText, position: int) -> Diagnostic:
    """`spelling` is a preprocessing number that is not a constant."""
    if re.match(r"0[bB][01]", spelling):
        message = "binary constants are not supported"
        return Diagnostic("error", "unsupported-feature", message, position)
    if re.fullmatch(r"[-+.0-9eE]+[fFlL]?[ij][fFlL]?", spelling):
        message = "imaginary constants are not supported"
        return Diagnostic("error", "unsupported-feature", message, position)
    return Diagnostic("error", "invalid-number", _number_fault(spelling), position)


def _number_fault(spelling: ByteText) -> str:
    hexadecimal = re.match(r"(?i)0x(?=[0-9a-f]*[.p])([0-9a-f.]*)(p[-+]?[0-9]*)?(.*)", spelling)
    if hexadecimal is not None:
        significand, exponent, suffix = hexadecimal.groups("")
        return _hexadecimal_fault(significand, exponent, suffix)
    parts = re.match(r"0[xX][0-9A-Fa-f]+|([0-9]*)(\.[0-9.]*)?([eE][-+]?[0-9]*)?", spelling)
    assert parts is not None
    whole, fraction, exponent = parts.groups("")
    suffix = spelling[parts.end() :]
    if fraction.count(".") > 1:
        return "too many decimal points in number"
    if exponent and not exponent[-1].isdigit():
        return "exponent has no digits"
    if fraction or exponent:
        return f'invalid suffix "{suffix}" on floating constant'
    not_octal = whole.lstrip("01234567")
    if whole.startswith("0") and not_octal:
        return f'invalid digit "{not_octal[0]}" in octal constant'
    return f'invalid suffix "{suffix}" on integer constant'


def _hexadecimal_fault(significand: str, exponent: str, suffix: str) -> str:
    if significand.count(".") > 1:
        return "too many decimal points in number"
    if not significand.strip("."):
        return "no digits in hexadecimal floating constant"
    if not exponent:
        return "hexadecimal floating constants require an exponent"
    if not exponent[-1].isdigit():
        return "exponent has no digits"
    return f'invalid suffix "{suffix}" on floating constant'
