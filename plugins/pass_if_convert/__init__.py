"""The pass `if_convert`: short branches become selects."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_if_convert.conversion import convert_branches


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    changed_edges = convert_branches(request.function, request.flow)
    return FunctionPassAnswer(request.function, [] if changed_edges else ["cfg"])
