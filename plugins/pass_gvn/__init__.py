"""The pass `gvn`: repeated computations and loads are removed."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_gvn.numbering import number_values


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    number_values(request.function, request.flow)
    return FunctionPassAnswer(request.function, ["cfg"])
