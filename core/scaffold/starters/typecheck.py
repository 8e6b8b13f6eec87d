"""A type checker that takes the built-in one's answer, and points out floating `==` and `!=`.

It is a service, asked once for each full expression or initialiser. So you can take over one kind
of `request.subject` at a time, and leave the rest to `ask_default`.
"""

from c89.contracts import typed
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.typecheck import TypecheckAnswer, TypecheckRequest
from c89.contracts.types import FloatType

contract_versions = {"typecheck": 1}


@hookimpl
def c89_typecheck(request: TypecheckRequest, host: Host) -> TypecheckAnswer:
    answer = host.ask_default(request)
    for expression in expressions_of(answer):
        for node in typed.nodes_in(expression):
            inspect(node, host)
    return answer


def inspect(node: typed.Expression, host: Host) -> None:
    """This is the part to change. Advice is shown under -Wall."""
    if not isinstance(node, typed.Compare):
        return
    host.count("comparisons")
    # Every conversion is explicit by now, so both operands have one type.
    if node.operator in ("==", "!=") and isinstance(node.left.type, FloatType):
        message = f"rounding may upset this '{node.operator}' on {node.left.type.name} values"
        host.report(Diagnostic("advice", "float-equal", message, node.position))


def expressions_of(answer: TypecheckAnswer) -> list[typed.Expression]:
    """There are none after an error."""
    if answer.initializer is not None:
        return [part.value for part in answer.initializer.values]
    return [] if answer.expression is None else [answer.expression]
