"""Compares two ASTs field by field. Positions, and marks that only silence a warning, are form.

The checker has proven the rest, but for which declarator has an attribute, and for parentheses.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from c89.contracts import ast
from c89.contracts.model import fields_of
from c89.contracts.normalize import NormalizeAnswer, NormalizeRequest
from c89.core.agent.shadow import Comparison, Difference

_FORM = ("position", "end", "may_be_unused")
# Parentheses keep a call from declaring its callee, and a string from initialising an array.
_PARENTHESES_MATTER = {
    (ast.Name, "callee"),
    (ast.StringLiteral, "initializer"),
    (ast.StringLiteral, "items"),
}


def compare(
    request: NormalizeRequest, agents: NormalizeAnswer, defaults: NormalizeAnswer
) -> Comparison:
    return Comparison(list(_differences(agents.unit, defaults.unit)))


def _differences(our_unit: ast.Syntax, their_unit: ast.Syntax) -> Iterator[Difference]:
    pending = [(our_unit, their_unit, "")]
    while pending:
        ours, theirs, slot = pending.pop()
        kind: type = type(theirs)
        inner = []
        for name in (field.name for field in fields_of(kind) if field.name not in _FORM):
            if name == "is_parenthesized" and (kind, slot) not in _PARENTHESES_MATTER:
                continue
            one, other = _parts(getattr(ours, name)), _parts(getattr(theirs, name))
            if _outline(one) != _outline(other):
                text = f"{name} of a {kind.__name__}: it has {_outline(one)}, not {_outline(other)}"
                yield Difference(text, theirs.position)
            else:
                inner += [(*pair, name) for pair in zip(one, other) if _is_node(pair[0])]
        pending += reversed(inner)


def _parts(value: object) -> list[Any]:
    return list(value) if isinstance(value, (list, tuple)) else [value]


def _is_node(part: object) -> bool:
    return isinstance(part, ast.Syntax)


def _outline(parts: list[Any]) -> str:
    words = [type(part).__name__ if _is_node(part) else ascii(part) for part in parts]
    return ", ".join(words) or "none"
