"""Labels to which no `goto` leads."""

from __future__ import annotations

from c89.contracts import ast
from c89.plugins.symbols_std.advice.subject import Body, Subject


def check_labels(subject: Subject, body: Body) -> None:
    targets = {node.label for node in body.syntax if isinstance(node, ast.Goto)}
    for node in body.syntax:
        if isinstance(node, ast.Labeled) and node.label not in targets and not node.may_be_unused:
            message = f"label '{node.label}' defined but not used"
            subject.advise("unused-label", message, node.position)
