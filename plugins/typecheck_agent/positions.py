"""Gives a typed tree its positions, which a model is not asked for.

Both trees are taken with operands first. The third `+` of the answer is where the third `+` of the
source is, and so for each name, call, member and constant. What has no counterpart, such as a Load,
is where its first operand is.
"""

from __future__ import annotations

from collections import defaultdict, deque

from c89.contracts import ast, typed
from c89.contracts.typecheck import Resolved
from c89.contracts.types import ArrayType, FunctionType
from c89.plugins.typecheck_agent.source import OPAQUE

_Key = str | int | None


def place(trees: list[typed.Expression], source: list[ast.Initializer]) -> None:
    """`source` ends with the whole subject."""
    waiting: defaultdict[_Key, deque[int]] = defaultdict(deque)
    for written in source:
        for key in _keys_of_source(written):
            waiting[key].append(written.position)
    for node in _operands_first(trees):
        if positions := waiting[_key(node)]:
            node.position = positions.popleft()
        else:
            node.position = (typed.operands_of(node) or source[-1:])[0].position


def _operands_first(trees: list[typed.Expression]) -> list[typed.Expression]:
    nodes, waiting = [], list(trees)
    while waiting:
        node = waiting.pop()
        if not isinstance(node, OPAQUE):
            nodes.append(node)
            waiting += typed.operands_of(node)
    return nodes[::-1]


def _keys_of_source(node: ast.Initializer) -> list[_Key]:
    match node:
        case Resolved():
            return [] if isinstance(node.meaning, OPAQUE) else [_key(node.meaning)]
        case ast.IntegerLiteral() | ast.FloatLiteral() | ast.CharacterLiteral():
            return ["constant"]
        case ast.SizeOf() | ast.AlignOf() | ast.OffsetOf():
            return ["constant"]
        case ast.Unary():
            return [{"*": "Dereference", "&": "address"}.get(node.operator, "Unary")]
        case ast.Binary():
            return [_operator(node.operator)]
        case ast.Increment():
            return ["constant", "Update"]
        case ast.Assign():
            return ["Assign" if node.operator == "=" else "Update"]
        case ast.Index():
            return ["+", "Dereference"]
        case ast.Member():
            return ["Dereference", "Member"] if node.is_arrow else ["Member"]
    return [type(node).__name__]


def _key(node: typed.Expression) -> _Key:
    match node:
        case typed.Variable():
            return node.symbol
        case typed.IntegerConstant() | typed.FloatConstant():
            return "constant"
        case typed.Arithmetic() | typed.Compare() | typed.Logical():
            return _operator(node.operator)
        case typed.PointerAdd() | typed.PointerDifference():
            return "+"
        case typed.Comma():
            return ","
        case typed.Convert():
            return "Cast" if node.is_cast else None
        case typed.AddressOf():
            return None if isinstance(node.operand.type, (ArrayType, FunctionType)) else "address"
    return type(node).__name__


def _operator(operator: str) -> str:
    """A PointerAdd may stand for either sign."""
    return "+" if operator == "-" else operator
