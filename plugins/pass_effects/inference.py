"""Which functions write only their own stack objects, and always return.

A call of one `reads`, or merely `traps` if it reads no other memory either. So it can be dropped,
merged with its like, or hoisted. None is called `pure`, since it may be too slow to run on a guess.
A function is judged once all its callees have been, which never happens to a recursive one.
"""

from __future__ import annotations

from c89.contracts.cfg import CfgRequest
from c89.contracts.host import Host
from c89.contracts.ir import NO_VALUE, Function, Instruction, Signature
from c89.contracts.ir_ops import Effect
from c89.contracts.passes import ModulePassRequest
from c89.core.kit.addresses import NO_OBJECT, Addresses, effect_of
from c89.core.kit.calls import direct_callee, fits_callee, may_be_replaced
from c89.core.kit.ir_editing import block_targets
from c89.core.kit.ir_values import count_uses
from c89.plugins.pass_effects.termination import always_ends


def infer_effects(request: ModulePassRequest, host: Host) -> None:
    functions = {function.name: function for function in request.module.functions}
    sites: dict[str, list[tuple[Function, Instruction]]] = {}
    # How many of each function's calls may still write.
    waiting = dict.fromkeys(functions, 0)
    for function in functions.values():
        for block in function.blocks:
            for call in block.instructions:
                if call.op == "call" and effect_of(call) == "writes":
                    waiting[function.name] += 1
                    sites.setdefault(direct_callee(function, call), []).append((function, call))
    ready = [function for function in functions.values() if not waiting[function.name]]
    changed: dict[str, Function] = {}
    for callee in ready:
        effect = _effect(callee, request, host) if callee.name in sites else "writes"
        if effect == "writes":
            continue
        for caller, call in sites[callee.name]:
            if fits_callee(call, callee):
                _promise(call, effect)
                changed[caller.name] = caller
                waiting[caller.name] -= 1
                if not waiting[caller.name]:
                    ready.append(caller)
    for caller in changed.values():
        _drop_unused_calls(caller)


def _effect(function: Function, request: ModulePassRequest, host: Host) -> Effect:
    if may_be_replaced(function, request.target) or _passes_aggregates(function):
        return "writes"
    code = [instruction for block in function.blocks for instruction in block.instructions]
    if not function.stack_objects and any(effect_of(item) == "writes" for item in code):
        return "writes"
    flow = host.ask(
        CfgRequest(request.target, request.dialect, function.name, block_targets(function))
    )
    addresses = Addresses(function, flow.order)
    effect: Effect = "traps"
    for instruction in code:
        own = _outside_effect(instruction, addresses)
        if own == "writes":
            return own
        if own == "reads":
            effect = own
    return effect if always_ends(function, flow) else "writes"


def _passes_aggregates(function: Function) -> bool:
    passed = [*function.signature.parameters, function.signature.result]
    return any(item is not None and item.aggregate is not None for item in passed)


def _outside_effect(instruction: Instruction, addresses: Addresses) -> Effect:
    """What it does to memory other than the function's stack objects."""
    op, access, arguments = instruction.op, instruction.access, instruction.arguments
    if access is None:
        return "pure" if op in ("lifetime_start", "lifetime_end") else effect_of(instruction)
    if access.is_volatile:
        return "writes"
    if addresses.stack_object(arguments[0]) == NO_OBJECT:
        return effect_of(instruction)
    copies_in = op == "copy_memory" and addresses.stack_object(arguments[1]) == NO_OBJECT
    return "reads" if copies_in else "pure"


def _promise(call: Instruction, effect: Effect) -> None:
    old = call.signature
    assert old is not None
    call.signature = Signature(old.parameters, old.result, old.fixed_count, effect, old.is_cold)


def _drop_unused_calls(function: Function) -> None:
    """Once inlined, they would leave loops that are harder to remove."""
    uses = count_uses(function)
    for block in function.blocks:
        block.instructions = [
            item
            for item in block.instructions
            if item.op != "call"
            or effect_of(item) == "writes"
            or (item.result != NO_VALUE and uses[item.result])
        ]
