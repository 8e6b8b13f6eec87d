"""Questions about finished phrases."""

from __future__ import annotations

from c89.contracts.lex import Token
from c89.contracts.parse import Branch


def first_token(phrase: Branch | Token) -> Token:
    while isinstance(phrase, Branch):
        phrase = phrase.children[0]
    return phrase


def last_token(phrase: Branch | Token) -> Token:
    while isinstance(phrase, Branch):
        phrase = phrase.children[-1]
    return phrase


def declared_name(node: Branch | Token) -> Token:
    """The identifier of a declarator or an enumerator."""
    while isinstance(node, Branch):
        node = _inner(node)
    return node


def function_part(declarator: Branch | Token) -> Branch | None:
    """The part of a declarator that makes its identifier a function, if it is one."""
    nearest: Branch | None = None
    while isinstance(declarator, Branch):
        if declarator.rule not in ("nested_declarator", "attributed_declarator"):
            nearest = declarator
        declarator = _inner(declarator)
    if nearest is not None and nearest.rule in ("function_declarator", "old_style_declarator"):
        return nearest
    return None


def _inner(declarator: Branch) -> Branch | Token:
    if declarator.rule == "pointer_declarator":
        return declarator.children[-1]
    return declarator.children[-2 if declarator.rule == "nested_declarator" else 0]
