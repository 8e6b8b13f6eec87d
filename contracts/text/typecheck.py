"""The answer of `typecheck`, on one line: its context, then the typed tree."""

from __future__ import annotations

from c89.contracts.base import ByteText
from c89.contracts.text.typed import render_expression, render_initializer
from c89.contracts.typecheck import TypecheckAnswer, TypecheckRequest


def render(request: TypecheckRequest, answer: TypecheckAnswer) -> ByteText:
    tree = "refused"
    if answer.expression is not None:
        tree = render_expression(answer.expression, request.symbols)
    elif answer.initializer is not None:
        tree = render_initializer(answer.initializer, request.symbols)
    return f"{request.context}: {tree}\n"
