"""The syntax tree as an S-expression. Punctuators and quoted literals are written as strings."""

from __future__ import annotations

from c89.contracts.base import ByteText
from c89.contracts.lex import Token
from c89.contracts.parse import Branch, ParseAnswer, ParseRequest
from c89.contracts.text.s_expressions import Form, lay_out


def render(request: ParseRequest, answer: ParseAnswer) -> ByteText:
    return "" if answer.tree is None else lay_out(_form(answer.tree))


def _form(node: Branch | Token) -> Form:
    if isinstance(node, Branch):
        return [node.rule, *[_form(child) for child in node.children]]
    if node.kind in ("punctuator", "string", "character"):
        return '"' + node.text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return node.text
