"""Values that are computed and thrown away. A cast to void says that this is meant."""

from __future__ import annotations

from c89.contracts import ast, typed
from c89.contracts.types import VOLATILE, VoidType
from c89.plugins.symbols_std.advice.subject import Body, Subject
from c89.plugins.symbols_std.advice.trees import holders, unconverted


def check_values(subject: Subject, body: Body) -> None:
    effective = holders(body.expressions, {node for node in body.expressions if _acts(node)})
    # `typecheck` may make commas of its own, for a builtin.
    commas = {
        node.position
        for node in body.syntax
        if isinstance(node, ast.Binary) and node.operator == ","
    }

    def check(node: typed.Expression, what: str, position: int) -> None:
        is_comma = isinstance(node, typed.Comma)
        while isinstance(node, typed.Comma):
            if node.position not in commas:
                return
            position = node.position
            node = node.right
        if isinstance(node.type, VoidType):
            return
        if node in effective:
            if not is_comma and _is_computed(node):
                subject.advise("unused-value", "value computed is not used", node.position)
        elif not is_comma:
            subject.advise("unused-value", what, position)
        elif not isinstance(node, typed.Convert):
            message = "right-hand operand of comma expression has no effect"
            subject.advise("unused-value", message, position)

    for node in body.discarded:
        check(node, "statement with no effect", node.position)
    for node in body.expressions:
        if isinstance(node, typed.Comma) and node.position in commas:
            check(node.left, "left-hand operand of comma expression has no effect", node.position)


def _acts(node: typed.Expression) -> bool:
    """Whether the operator itself may have a side effect."""
    if isinstance(node, typed.Load):
        return node.source.type.qualifiers & VOLATILE != 0
    return isinstance(
        node,
        (
            typed.Call,
            typed.Assign,
            typed.Update,
            typed.VaStart,
            typed.VaArg,
            typed.VaCopy,
            typed.Alloca,
            typed.StatementExpression,
        ),
    )


def _is_computed(node: typed.Expression) -> bool:
    """Whether the last operator is there only for its result, as the `*` of `*p++` is."""
    node = unconverted(node)
    return not _acts(node) and not isinstance(node, (typed.Conditional, typed.Logical, typed.Comma))
