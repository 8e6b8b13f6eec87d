"""Reads children whose shape `c89.contracts.grammar` promises."""

from __future__ import annotations

from c89.contracts.grammar import PLAIN_SPELLINGS
from c89.contracts.lex import Token
from c89.contracts.parse import Branch


def as_token(node: Branch | Token) -> Token:
    assert isinstance(node, Token)
    return node


def as_branch(node: Branch | Token) -> Branch:
    assert isinstance(node, Branch)
    return node


def is_token(node: Branch | Token, text: str) -> bool:
    return isinstance(node, Token) and node.text == text


def is_rule(node: Branch | Token, rule: str) -> bool:
    return isinstance(node, Branch) and node.rule == rule


def plain_spelling(keyword: Token) -> str:
    return PLAIN_SPELLINGS.get(keyword.text, keyword.text)


def end_of(node: Branch | Token) -> int:
    """The position of the last token."""
    while isinstance(node, Branch):
        node = node.children[-1]
    return node.position


def start_of(node: Branch | Token) -> int:
    """The position of the first token."""
    while isinstance(node, Branch):
        node = node.children[0]
    return node.position
