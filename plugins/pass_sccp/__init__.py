"""The pass `sccp`: sparse conditional constant propagation."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_sccp.propagation import propagate_constants


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    changed_edges = propagate_constants(request.function)
    return FunctionPassAnswer(request.function, [] if changed_edges else ["cfg"])
