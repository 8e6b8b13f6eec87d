"""The pass `induction`: counted loops are done away with, or their addresses get cheaper."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_induction.reduction import reduce_strength


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    changed_edges = reduce_strength(request, host)
    return FunctionPassAnswer(request.function, [] if changed_edges else ["cfg"])
