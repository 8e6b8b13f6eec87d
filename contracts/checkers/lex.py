"""Checks tokens against the text (C90 6.1).

Tokens that are spelled as the text is, cover it, are each valid and could none of them be longer
are the only right answer.
"""

from __future__ import annotations

import re
from typing import Final

from c89.contracts.base import ByteText
from c89.contracts.breach import Breach
from c89.contracts.lex import LexAnswer, LexRequest, Token, keywords_of

RULES: Final = {
    "spelling": "Each token is spelled as the text is at its position.",
    "order": "Each token starts at or after the end of the one before it.",
    "cover": "Only white space lies outside the tokens.",
    "kind": "Each spelling is one valid token of its kind, and a pragma starts its line.",
    "maximal-munch": "No token could have taken in the characters after it.",
}
LIMITS: Final = (
    "It fixes the answer for valid text, but does not judge what is said of faulty text."
)

_BLANKS: Final = " \t\n\r\f\v"
_PUNCTUATORS: Final = frozenset(
    """
    [ ] ( ) { } . -> ++ -- & * + - ~ ! / % << >> < > <= >= == != ^ | && || ? : ; ...
    = *= /= %= += -= <<= >>= &= ^= |= ,
    """.split()
)
_WORD: Final = re.compile(r"[^\W\d]\w*", re.ASCII)
_SPELLINGS: Final = {
    "identifier": _WORD,
    "integer": re.compile(r"(?ai:0x[\da-f]+|0[0-7]*|[1-9]\d*)([uU]?(l|L|ll|LL)?|(l|L|ll|LL)[uU])"),
    "floating": re.compile(
        r"(?ai)((\d+\.\d*|\.\d+)(e[+-]?\d+)?|\d+e[+-]?\d+"
        r"|0x([\da-f]+(\.[\da-f]*)?|\.[\da-f]+)p[+-]?\d+)[fl]?"
    ),
    "character": re.compile(r"L?'(?:\\.|[^\\'\n])+'"),
    "string": re.compile(r'L?"(?:\\.|[^\\"\n])*"'),
    "pragma": re.compile(r"(?a)[ \t]*#[ \t]*pragma\b.*"),
}


def check(request: LexRequest, answer: LexAnswer) -> None:
    text = request.text
    keywords = keywords_of(request.dialect)
    valid: dict[str, str] = {}
    end = 0
    for token in answer.tokens:
        start = token.position
        if start < 0 or not text.startswith(token.text, start):
            raise _breach("spelling", token, "is not what the text has there")
        if start < end:
            raise _breach("order", token, f"starts before {end}, where the last token ends")
        if start > end:
            _check_blank(text, end, start)
        if valid.get(token.text) != token.kind:
            if not _is_valid(token, keywords):
                raise _breach("kind", token, f"is not a valid {token.kind} token")
            valid[token.text] = token.kind
        if token.kind == "pragma" and text[text.rfind("\n", 0, start) + 1 : start].strip(_BLANKS):
            raise _breach("kind", token, "does not start its line")
        end = start + len(token.text)
        following = text[end : end + 2]
        if following and _could_grow(token, following):
            raise _breach("maximal-munch", token, f"should go on into {following!r}")
    _check_blank(text, end, len(text))


def _breach(rule: str, token: Token, complaint: str) -> Breach:
    return Breach(rule, f"{token.text!r} at {token.position} {complaint}")


def _check_blank(text: ByteText, start: int, end: int) -> None:
    missed = text[start:end].lstrip(_BLANKS)
    if missed:
        raise Breach("cover", f"no token holds {missed[:20]!r} at {end - len(missed)}")


def _is_valid(token: Token, keywords: frozenset[str]) -> bool:
    if token.kind == "punctuator":
        return token.text in _PUNCTUATORS
    if token.kind == "keyword":
        return token.text in keywords
    return token.text not in keywords and _SPELLINGS[token.kind].fullmatch(token.text) is not None


def _could_grow(token: Token, following: str) -> bool:
    kind = token.kind
    first = following[0]
    if kind == "punctuator":
        if token.text == ".":
            return following == ".." or "0" <= first <= "9"
        return token.text + first in _PUNCTUATORS
    if kind == "pragma":
        return first != "\n"
    if kind == "string" or kind == "character":
        return False
    if first == "_" or (first.isascii() and first.isalnum()):
        return True
    if kind == "integer" or kind == "floating":
        # A preprocessing number (6.1.8) goes on further than a constant can.
        return first == "." or (first in "+-" and token.text[-1] in "eE")
    return token.text == "L" and first in "'\""
