"""`=` as a condition, where `==` may be meant. A second pair of parentheses says that it is not.

The operand of `!`, `&&` or `||` needs no check: the grammar lets no bare assignment stand there.
"""

from __future__ import annotations

from c89.contracts import ast
from c89.plugins.symbols_std.advice.subject import Body, Subject


def check_conditions(subject: Subject, body: Body) -> None:
    conditions = [
        node.condition
        for node in body.syntax
        if isinstance(node, (ast.If, ast.While, ast.DoWhile, ast.For))
    ]
    for node in conditions:
        if isinstance(node, ast.Conditional):
            conditions += [node.then, node.otherwise]
        elif isinstance(node, ast.Assign) and node.operator == "=" and not node.is_parenthesized:
            message = "suggest parentheses around assignment used as truth value"
            subject.advise("parentheses", message, node.position)
