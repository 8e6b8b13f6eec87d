"""The pass `statics`: what the whole module shows about its static objects reaches their uses."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import ModulePassAnswer, ModulePassRequest
from c89.plugins.pass_statics.objects import refine_accesses


@hookimpl
def c89_module_pass(request: ModulePassRequest, host: Host) -> ModulePassAnswer:
    refine_accesses(request.module, request.target)
    return ModulePassAnswer(request.module)
