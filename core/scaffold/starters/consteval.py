"""A constant evaluator that does simple integer arithmetic, and asks the built-in one for the rest.

Every conversion in the expression is explicit, so an operator's operands have its own type.
"""

import operator
from collections.abc import Callable

from c89.contracts import typed
from c89.contracts.consteval import ConstevalAnswer, ConstevalRequest, IntegerValue
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.type_rules import wrap_integer
from c89.contracts.types import IntegerType

contract_versions = {"consteval": 1}

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}


@hookimpl
def c89_consteval(request: ConstevalRequest, host: Host) -> ConstevalAnswer:
    value = evaluate(request.expression)
    if value is None:
        host.count("passed_on")
        return host.ask_default(request)
    host.count("evaluated")
    return ConstevalAnswer("integral", IntegerValue(value))


def evaluate(node: typed.Expression) -> int | None:
    """The value, or None for what this cannot do yet. This is the part to grow."""
    if isinstance(node, typed.IntegerConstant):
        return node.value
    if not isinstance(node, typed.Arithmetic) or not isinstance(node.type, IntegerType):
        return None
    left, right = evaluate(node.left), evaluate(node.right)
    if left is None or right is None or node.operator not in OPERATIONS:
        return None
    exact = OPERATIONS[node.operator](left, right)
    wrapped = wrap_integer(exact, node.type)
    # Unsigned arithmetic wraps round. A signed overflow would have to be flagged in the answer.
    return None if node.type.is_signed and wrapped != exact else wrapped
