"""An `else` that a reader could give to either of two `if` statements."""

from __future__ import annotations

from c89.contracts import ast
from c89.plugins.symbols_std.advice.subject import Body, Subject


def check_else_branches(subject: Subject, body: Body) -> None:
    for node in body.syntax:
        if isinstance(node, ast.If) and node.otherwise is None and _ends_in_else(node.then):
            message = "suggest explicit braces to avoid ambiguous 'else'"
            subject.advise("dangling-else", message, node.position)


def _ends_in_else(node: ast.Statement) -> bool:
    while isinstance(node, (ast.While, ast.For, ast.Switch)):
        node = node.body
    return isinstance(node, ast.If) and node.otherwise is not None
