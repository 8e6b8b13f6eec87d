"""Requests for the passes and the back end, made from random IR."""

from __future__ import annotations

from random import Random

from c89.contracts.backend import BackendRequest
from c89.contracts.base import Dialect, Target
from c89.contracts.emit import EmitRequest
from c89.contracts.ir import Module
from c89.contracts.isel import IselRequest
from c89.contracts.passes import (
    AllocatedPassRequest,
    FunctionPassRequest,
    MachinePassRequest,
    ModulePassRequest,
)
from c89.contracts.text.ir_parser import parse_module
from c89.core.conformance.generated.defaults import (
    after_allocation,
    after_passes,
    default_answer,
    flow_of,
)
from c89.core.conformance.generated.ir_text import random_module
from c89.core.kit.ir_editing import block_targets


def module_pass_request(chance: Random) -> ModulePassRequest:
    return ModulePassRequest(Target(), Dialect(), _module(chance))


def backend_request(chance: Random) -> BackendRequest:
    return BackendRequest(Target(), Dialect(), _module(chance), chance.randrange(3))


def function_pass_request(chance: Random) -> FunctionPassRequest:
    module = _module(chance)
    function = chance.choice(module.functions)
    named = {constant.symbol for constant in function.constants.values()}
    sizes = {data.name: data.size for data in module.data if data.name in named}
    flow = flow_of(block_targets(function))
    return FunctionPassRequest(Target(), Dialect(), function, flow, sizes)


def isel_request(chance: Random) -> IselRequest:
    module = _module(chance)
    function = chance.choice(module.functions)
    is_shared = chance.random() < 0.3
    own = {each.name for each in module.functions if each.linkage == "internal"}
    if not is_shared:
        own.update(data.name for data in module.data)
    named = {constant.symbol for constant in function.constants.values()}
    flow = flow_of(block_targets(function))
    target = Target(shared_code=is_shared)
    return IselRequest(target, Dialect(), function, flow, sorted(own & named), chance.randrange(3))


def machine_pass_request(chance: Random) -> MachinePassRequest:
    request = isel_request(chance)
    answer = default_answer(request)
    flow = flow_of([block.successors for block in answer.function.blocks])
    return MachinePassRequest(request.target, Dialect(), answer.function, answer.registers, flow)


def allocated_pass_request(chance: Random) -> AllocatedPassRequest:
    return after_allocation(machine_pass_request(chance))


def emit_request(chance: Random) -> EmitRequest:
    request = allocated_pass_request(chance)
    return EmitRequest(request.target, request.dialect, [request.allocated], [], False)


def _module(chance: Random) -> Module:
    """As written, variables are in memory. Promoting them makes phis."""
    module = parse_module("ir 1\n" + random_module(chance))
    return after_passes(module, "promote") if chance.random() < 0.7 else module
