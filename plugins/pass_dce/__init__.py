"""The pass `dce`: dead code is removed."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_dce.sweep import remove_dead_code


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    remove_dead_code(request.function, request.flow)
    return FunctionPassAnswer(request.function, ["cfg"])
