"""The default `consteval`: the constant expressions of 6.4, and what gcc folds beyond them."""

from c89.contracts.consteval import ConstevalAnswer, ConstevalRequest
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.plugins.consteval_std.evaluator import evaluate


@hookimpl
def c89_consteval(request: ConstevalRequest, host: Host) -> ConstevalAnswer:
    return evaluate(request.expression, request.symbols, request.known)
