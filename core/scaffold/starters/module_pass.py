"""A pass over the whole IR module: it drops the static functions that nothing can reach.

The pass owns the module in its request, and changes it in place. A function names another by a
constant of the kind "global", and static data names one by a `DataAddress`.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.ir import DataAddress, Module
from c89.contracts.passes import ModulePassAnswer, ModulePassRequest
from c89.core.kit.ir_values import count_uses, drop_unused_constants

contract_versions = {"module_pass": 1}


@hookimpl
def c89_module_pass(request: ModulePassRequest, host: Host) -> ModulePassAnswer:
    module = request.module
    # An earlier pass may have dropped a call and left its constant behind.
    for function in module.functions:
        drop_unused_constants(function, count_uses(function))
    reached = reachable_symbols(module)
    kept = [function for function in module.functions if function.name in reached]
    host.count("dropped", len(module.functions) - len(kept))
    module.functions = kept
    return ModulePassAnswer(module)


def reachable_symbols(module: Module) -> set[str]:
    """This is the part to change. So far it takes all static data to be in use."""
    functions = {function.name: function for function in module.functions}
    pending = [each.name for each in module.functions if each.linkage == "external" or each.is_kept]
    for data in module.data:
        pending += [piece.symbol for piece in data.pieces if isinstance(piece, DataAddress)]
    reached = set()
    while pending:
        name = pending.pop()
        if name in functions and name not in reached:
            reached.add(name)
            constants = functions[name].constants.values()
            pending += [constant.symbol for constant in constants if constant.kind == "global"]
    return reached
