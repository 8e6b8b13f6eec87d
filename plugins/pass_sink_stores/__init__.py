"""The pass `sink_stores`: memory that a loop keeps updating lives in a value meanwhile."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_sink_stores.sinking import sink_stores


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    changed_edges = sink_stores(request.function, request.flow)
    return FunctionPassAnswer(request.function, [] if changed_edges else ["cfg"])
