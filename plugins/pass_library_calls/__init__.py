"""The pass `library_calls`: calls of the C library give way to cheaper ones, or to plain code."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import ModulePassAnswer, ModulePassRequest
from c89.plugins.pass_library_calls.walk import improve_calls


@hookimpl
def c89_module_pass(request: ModulePassRequest, host: Host) -> ModulePassAnswer:
    if request.dialect.knows_library:
        improve_calls(request.module)
    return ModulePassAnswer(request.module)
