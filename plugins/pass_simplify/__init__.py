"""The pass `simplify`: algebraic rewrites."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_simplify.walk import simplify


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    simplify(request.function, request.flow)
    return FunctionPassAnswer(request.function, ["cfg"])
