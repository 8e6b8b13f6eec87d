"""The pass `thread_jumps`: an edge that decides the next test gets its own copy of that block."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_thread_jumps.copying import thread_jumps


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    changed_edges = thread_jumps(request.function, request.flow)
    return FunctionPassAnswer(request.function, [] if changed_edges else ["cfg"])
