"""Gives the nodes of a model's AST their positions.

Parents first, the nth node of a class takes the nth position that the tree offers to that class.
A node for which none is left stays with its parent, and the checker then says what is wrong.
"""

from __future__ import annotations

from c89.contracts import ast
from c89.contracts.model import fields_of
from c89.contracts.parse import Branch
from c89.plugins.normalize_agent.anchors import Anchors, start_of

_DECLARING = (ast.InitDeclarator, ast.MemberDeclarator)


def place(node: ast.Syntax, tree: Branch, start: int) -> None:
    _Placer(tree).place(node, start)


class _Placer:
    def __init__(self, tree: Branch) -> None:
        self._anchors = Anchors(tree)

    def place(self, node: ast.Syntax, parents: int) -> None:
        if isinstance(node, ast.Declarator):
            self._place_declarator(node, parents, parents)
            return
        is_bare = (isinstance(node, ast.InitDeclarator) and node.initializer is None) or (
            isinstance(node, ast.MemberDeclarator) and node.width is None
        )
        node.position = parents if is_bare else self._take(_class_of(node), parents)
        for child in _children(node):
            if isinstance(child, ast.Declarator) and isinstance(node, _DECLARING):
                self._place_declarator(child, node.position, parents)
            else:
                self.place(child, node.position)
        if isinstance(node, ast.Compound):
            node.end = self._anchors.closing_braces.get(node.position, node.position)
        elif isinstance(node, (ast.Specifiers, ast.RecordSpecifier, ast.EnumSpecifier)):
            self._place_attributes(node.attributes, "type", node.position)
        elif is_bare and isinstance(node, _DECLARING):
            node.position = min(
                each.position for each in (node.declarator, *node.declarator.derivations)
            )

    def _place_declarator(self, node: ast.Declarator, parents: int, owners: int) -> None:
        """`owners` is the start of the declaration, parameter or type name that holds it."""
        for step in node.derivations:
            self.place(step, parents)
        first_step = min((step.position for step in node.derivations), default=parents)
        node.position = self._take(ast.Declarator, parents) if node.name else first_step
        self._place_attributes(node.attributes, "outer", owners)
        self._place_attributes(node.inner_attributes, "inner", owners)

    def _place_attributes(self, nodes: tuple[ast.Attribute, ...], home: str, start: int) -> None:
        """Inner nodes have taken theirs, so the first that is left from `start` on is the one."""
        left = self._anchors.attributes[home]
        for node in nodes:
            item = next((each for each in left if start_of(each) >= start), None)
            node.position = start if item is None else start_of(item)
            if item is not None:
                left.remove(item)
                placer = _Placer(item)
                for argument in node.arguments:
                    placer.place(argument, node.position)

    def _take(self, kind: type, otherwise: int) -> int:
        offered = self._anchors.positions[kind]
        return offered.popleft() if offered else otherwise


def _class_of(node: ast.Syntax) -> type:
    return next(
        (base for base in (ast.Statement, ast.Derivation) if isinstance(node, base)), type(node)
    )


def _children(node: ast.Syntax) -> list[ast.Syntax]:
    kind: type = type(node)
    values = [getattr(node, field.name) for field in fields_of(kind)]
    parts = [part for value in values for part in (value if isinstance(value, list) else [value])]
    return [part for part in parts if isinstance(part, ast.Syntax)]
