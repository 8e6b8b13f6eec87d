"""The pass `inline`: calls give way to the callee's body, and what is then unused goes."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import ModulePassAnswer, ModulePassRequest
from c89.plugins.pass_inline.choosing import inline_calls


@hookimpl
def c89_module_pass(request: ModulePassRequest, host: Host) -> ModulePassAnswer:
    inline_calls(request, host)
    return ModulePassAnswer(request.module)
