"""The pass `tail_recursion`: a function that ends by calling itself loops instead."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_tail_recursion.looping import loop_tail_calls


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    changed_edges = loop_tail_calls(request.function, request.target)
    return FunctionPassAnswer(request.function, [] if changed_edges else ["cfg"])
