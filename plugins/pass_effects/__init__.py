"""The pass `effects`: calls learn that their callee writes nothing, and always returns."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import ModulePassAnswer, ModulePassRequest
from c89.plugins.pass_effects.inference import infer_effects


@hookimpl
def c89_module_pass(request: ModulePassRequest, host: Host) -> ModulePassAnswer:
    infer_effects(request, host)
    return ModulePassAnswer(request.module)
