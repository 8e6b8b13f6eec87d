"""Returned pointers to objects that the return destroys."""

from __future__ import annotations

from c89.contracts import typed, unit
from c89.contracts.types import PointerType
from c89.plugins.symbols_std.advice.subject import Body, Subject
from c89.plugins.symbols_std.advice.trees import whole_object


def check_returned_addresses(subject: Subject, body: Body) -> None:
    for node in body.statements:
        value = node.value if isinstance(node, unit.Return) else None
        if value is not None and _points_into_frame(subject, body, value):
            message = "function returns address of local variable"
            subject.advise("return-local-addr", message, value.position)


def _points_into_frame(subject: Subject, body: Body, node: typed.Expression) -> bool:
    while isinstance(node.type, PointerType):
        if isinstance(node, typed.Convert):
            node = node.operand
        elif isinstance(node, typed.PointerAdd):
            node = node.pointer
        elif isinstance(node, typed.AddressOf):
            target = whole_object(node.operand, body.subscripts)
            if isinstance(target, typed.Variable):
                return subject.symbols[target.symbol].storage in ("automatic", "register")
            return isinstance(target, typed.CompoundLiteral)
        else:
            return isinstance(node, typed.Alloca)
    return False
