"""Reads off a model's trees which names they declare as typedefs, and which they use as such."""

from __future__ import annotations

from collections.abc import Iterator

from c89.contracts.breach import Breach
from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.core.agent import branches

_INNER_DECLARATOR = {"pointer_declarator": -1, "nested_declarator": -2}


def declared_typedefs(node: Branch | Token) -> Iterator[str]:
    while isinstance(node, Branch) and node.rule == "extended_declaration":
        node = node.children[1]
    if not isinstance(node, Branch) or node.rule != "declaration":
        return
    specifiers, *rest = node.children
    assert isinstance(specifiers, Branch)
    if not any(isinstance(each, Token) and each.text == "typedef" for each in specifiers.children):
        return
    for part in rest:
        while isinstance(part, Branch):
            part = part.children[_INNER_DECLARATOR.get(part.rule, 0)]
        if part.kind == "identifier":
            yield part.text


def require_declared(tree: Branch, typedefs: list[str]) -> None:
    """A name among specifiers must be some scope's typedef. Which scope holds is not checked."""
    known = set(typedefs)
    for branch in branches(tree):
        known.update(declared_typedefs(branch))
        if branch.rule not in ("specifiers", "specifier_qualifiers"):
            continue
        for child in branch.children:
            if isinstance(child, Token) and child.kind == "identifier" and child.text not in known:
                detail = f"'{child.text}' stands among {branch.rule}, but is no typedef name"
                raise Breach("shape", detail)
