"""The pass `switch_tables`: a switch that only chooses constants becomes a load from a table."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import ModulePassAnswer, ModulePassRequest
from c89.plugins.pass_switch_tables.tables import tabulate_switches


@hookimpl
def c89_module_pass(request: ModulePassRequest, host: Host) -> ModulePassAnswer:
    tabulate_switches(request.module)
    return ModulePassAnswer(request.module)
