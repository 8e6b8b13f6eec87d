"""The pass `pack_structs`: small structs are put together in words to be passed or returned."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_pack_structs.packing import pack_structs


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    pack_structs(request.function, request.flow)
    return FunctionPassAnswer(request.function, ["cfg"])
