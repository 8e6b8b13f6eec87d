"""Values that are computed and thrown away. A cast to void says that this is meant."""

from __future__ import annotations

from c89.contracts import typed
from c89.contracts.types import VOLATILE, VoidType
from c89.plugins.symbols_std.advice.subject import Body, Subject
from c89.plugins.symbols_std.advice.trees import holders, unconverted


def check_values(subject: Subject, body: Body) -> None:
    effective = holders(body.expressions, {node for node in body.expressions if _acts(node)})
    for whole in body.discarded:
        _check(subject, whole, effective, "statement with no effect", whole.position)
    for node in body.expressions:
        if isinstance(node, typed.Comma):
            message = "left-hand operand of comma expression has no effect"
            _check(subject, node.left, effective, message, node.position)


def _check(
    subject: Subject,
    node: typed.Expression,
    effective: set[typed.Expression],
    message: str,
    position: int,
) -> None:
    """`message` is for a `node` that is not among the `effective`."""
    if isinstance(node.type, VoidType):
        return
    if isinstance(node, typed.Comma):
        if node.right not in effective and not isinstance(node.right, typed.Convert):
            message = "right-hand operand of comma expression has no effect"
            subject.advise("unused-value", message, node.position)
    elif node not in effective:
        subject.advise("unused-value", message, position)
    elif _is_computed(node):
        subject.advise("unused-value", "value computed is not used", node.position)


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
