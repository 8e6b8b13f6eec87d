"""Finds attributes in the tree, and deals with those for which the AST has no place."""

from __future__ import annotations

from typing import Final

from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.normalize_std.context import Context
from c89.plugins.normalize_std.tree import as_token, plain_spelling, start_of

# What may stand on a label, an enumerator or a null statement, and changes no meaning.
_HINTS: Final = frozenset("cold deprecated fallthrough hot unused".split())


def attribute_items(parts: list[Branch | Token]) -> list[Branch]:
    """The attributes in the attribute specifiers among `parts`."""
    items: list[Branch] = []
    for part in parts:
        if isinstance(part, Branch) and part.rule == "attribute_specifier":
            items += [child for child in part.children if isinstance(child, Branch)]
    return items


def attribute_name(item: Branch) -> str:
    name = plain_spelling(as_token(item.children[0]))
    is_wrapped = len(name) > 4 and name.startswith("__") and name.endswith("__")
    return name[2:-2] if is_wrapped else name


def drop_hints(owner: Branch, place: str, context: Context) -> list[str]:
    """Refuse each attribute of `owner` that is not a mere hint. Gives the names of the others."""
    hints = []
    for item in attribute_items(owner.children):
        name = attribute_name(item)
        if name in _HINTS:
            hints.append(name)
        else:
            message = f"the attribute '{name}' is not supported on {place}"
            context.report("error", "unsupported-attribute", message, start_of(item))
    return hints
