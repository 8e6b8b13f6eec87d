"""The pass `unroll`: a small loop with a fixed number of turns becomes straight code."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_unroll.unrolling import unroll_loops


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    changed_edges = unroll_loops(request.function, request.flow)
    return FunctionPassAnswer(request.function, [] if changed_edges else ["cfg"])
