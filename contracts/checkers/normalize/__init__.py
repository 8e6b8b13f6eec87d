"""Checks that the AST says what the syntax tree says.

Both are flattened to outlines, in which only punctuation is lost, and the outlines are compared.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.normalize.ast_outline import outline_ast
from c89.contracts.checkers.normalize.outline import ANYWHERE, CLOSE, Mark
from c89.contracts.checkers.normalize.packs import Packs
from c89.contracts.checkers.normalize.tree_outline import outline_tree
from c89.contracts.normalize import NormalizeAnswer, NormalizeRequest

RULES: Final = {
    "nesting": "Every construct survives as a node of its kind, with the same parts in order.",
    "names": "Every identifier survives, in its place.",
    "operators": "Every operator, specifier and qualifier survives, in its place.",
    "literals": "Every literal has the value, the suffix and the width that its spelling gives.",
    "attributes": "Every attribute survives, on a node of the kind that its place calls for.",
    "packing": "Every struct and union has the `#pragma pack` that holds at its closing brace.",
    "positions": "Expressions, declared names and keyword statements have their tokens' positions.",
}
LIMITS: Final = (
    "It does not check that extensions were reported or excused, the positions of the other nodes,"
    " which expressions were in parentheses, on which of a declaration's declarators an"
    " attribute lies, or the attributes of labels, enumerators and null statements, which"
    " the AST does not keep."
)


def check(request: NormalizeRequest, answer: NormalizeAnswer) -> None:
    packs = Packs(request.pragmas)
    outlines = [outline_tree(child, packs) for child in request.tree.children]
    written = [outline for outline in outlines if outline]
    items = answer.unit.items
    if len(written) != len(items):
        raise Breach("nesting", f"{len(written)} external declarations became {len(items)}")
    for outline, item in zip(written, items):
        _compare(outline, outline_ast(item))


def _compare(expected: list[Mark], found: list[Mark]) -> None:
    """Each outline has a last mark of its own, so neither can be just the start of the other."""
    near = 0
    for wanted, given in zip(expected, found):
        near = max(near, wanted.position)
        if wanted.text != given.text or wanted.rule != given.rule:
            rule = given.rule if wanted.text == CLOSE else wanted.rule
            detail = f"near {near}, the tree has {wanted.text[:80]} and the AST {given.text[:80]}"
            raise Breach(rule, detail)
        if given.position != ANYWHERE and given.position != wanted.position:
            detail = f"{wanted.text[:80]} is at {wanted.position}, not {given.position}"
            raise Breach("positions", detail)
