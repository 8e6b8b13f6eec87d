"""Cuts a unit's tokens into external declarations, by brackets and semicolons.

A declaration ends with a `;` outside all brackets, and a definition with its body. The semicolons
of old-style parameters end nothing. Faulty text is cut somehow, and the model finds the fault.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from c89.contracts.grammar import PLAIN_SPELLINGS
from c89.contracts.lex import Token

_DEPTH_CHANGE = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_TAG_KEYWORDS = ("struct", "union", "enum")
_NAME = "a name"


def cut(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start, is_old_style = 0, False
    seen: list[str] = []
    for word, end in _outline(tokens):
        is_word = word == _NAME or word.isidentifier()
        if is_word and seen[-1:] in (["("], ["["]) and "=" not in seen:
            is_old_style = True
        if (word == ";" and not is_old_style) or (word == "{" and _is_body(seen)):
            yield tokens[start:end]
            start, is_old_style, seen = end, False, []
        else:
            seen.append(word)
    if start < len(tokens):
        yield tokens[start:]


def outside_braces(tokens: Sequence[Token]) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        depth += (token.text == "{") - (token.text == "}")
        if depth == 0:
            yield token


def _outline(tokens: Sequence[Token]) -> Iterator[tuple[str, int]]:
    """What stands outside brackets, and where each ends. A bracket stands for all that it holds.

    Attributes are left out, and so is the operand of `typeof`: neither ends a declarator.
    """
    depth, previous, word = 0, "", ""
    for end, token in enumerate(tokens, 1):
        if depth == 0:
            previous = word
            is_name = token.kind == "identifier"
            word = _NAME if is_name else PLAIN_SPELLINGS.get(token.text, token.text)
        depth = max(0, depth + _DEPTH_CHANGE.get(token.text, 0))
        is_operand = word == "(" and previous in ("__attribute__", "typeof")
        if depth == 0 and word != "__attribute__" and not is_operand:
            yield word, end


def _is_body(seen: list[str]) -> bool:
    """Whether braces after these are neither a list of members nor an initialiser."""
    last = seen[-2:-1] if seen[-1:] == [_NAME] else seen[-1:]
    return not any(word in _TAG_KEYWORDS for word in last) and "=" not in seen
