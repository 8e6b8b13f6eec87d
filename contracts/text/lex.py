"""Tokens, one to a line: position, kind and spelling."""

from __future__ import annotations

from c89.contracts.base import ByteText
from c89.contracts.lex import LexAnswer, LexRequest


def render(request: LexRequest, answer: LexAnswer) -> ByteText:
    width = len(str(len(request.text)))
    return "".join(
        [f"{token.position:>{width}} {token.kind:<10} {token.text}\n" for token in answer.tokens]
    )
