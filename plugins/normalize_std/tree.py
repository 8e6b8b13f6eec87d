"""Reads children whose shape `c89.contracts.grammar` promises."""

from __future__ import annotations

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


def start_of(node: Branch | Token) -> int:
    """The position of the first token."""
    while isinstance(node, Branch):
        node = node.children[0]
    return node.position
