"""The pass `promote`: stack objects become SSA values."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_promote.promotion import promote


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    promote(request.function, request.flow)
    return FunctionPassAnswer(request.function, ["cfg"])
