"""The pass `licm`: loop-invariant code moves out of its loop."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_licm.hoisting import hoist_invariants


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    changed_edges = hoist_invariants(request.function, request.flow, request.data_sizes or {})
    return FunctionPassAnswer(request.function, [] if changed_edges else ["cfg"])
