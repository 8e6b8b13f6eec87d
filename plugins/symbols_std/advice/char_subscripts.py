"""Subscripts of type plain `char`, which are negative for half of all bytes on some machines."""

from __future__ import annotations

from c89.contracts import typed
from c89.contracts.types import IntegerType
from c89.plugins.symbols_std.advice.subject import Body, Subject


def check_subscripts(subject: Subject, body: Body) -> None:
    for node in body.expressions:
        if not isinstance(node, typed.PointerAdd) or node.position not in body.subscripts:
            continue
        index = node.index
        while isinstance(index, typed.Convert) and not index.is_cast:
            index = index.operand
        type = index.type
        is_char = isinstance(type, IntegerType) and type.name == "char"
        if is_char and subject.integer_value(index) is None:
            subject.advise("char-subscripts", "array subscript has type 'char'", node.position)
