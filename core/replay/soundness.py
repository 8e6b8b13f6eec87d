"""Whether a request could have come from a compile.

There, a request is made of answers that have been checked, so the same checkers serve here. Trees
and tokens can only be checked against what they were made from, which a request does not hold.
Their tables are checked all the same, since a cycle in one would keep a plugin busy for ever.
"""

from __future__ import annotations

import math

from c89.contracts import x86
from c89.contracts.backend import BackendRequest
from c89.contracts.base import Request
from c89.contracts.breach import Breach
from c89.contracts.cfg import CfgRequest, ControlFlow
from c89.contracts.checkers import cfg, ir, machine
from c89.contracts.checkers.dominators import immediate_dominators
from c89.contracts.checkers.preprocess import check_expansions
from c89.contracts.checkers.regalloc import check_allocation
from c89.contracts.checkers.symbols.tables import check_records
from c89.contracts.declarator import DeclaratorRequest
from c89.contracts.emit import AllocatedFunction, EmitRequest
from c89.contracts.irgen import IrgenRequest
from c89.contracts.isel import IselRequest
from c89.contracts.machine import RegisterFile
from c89.contracts.passes import (
    AllocatedPassRequest,
    FunctionPassRequest,
    MachinePassRequest,
    ModulePassRequest,
)
from c89.contracts.regalloc import RegallocRequest
from c89.contracts.typecheck import TypecheckRequest
from c89.core.host.field_types import find_mistyped
from c89.core.host.pass_table import PASSES_AT_LEVEL
from c89.core.kit.ir_editing import block_targets


def check_request(request: Request[object]) -> None:
    """Raises Breach, or whatever an index that is out of range leads to."""
    mistyped = find_mistyped(request)
    if mistyped is not None:
        raise Breach("field-type", mistyped)
    level = getattr(request, "level", 0)
    if level not in PASSES_AT_LEVEL:
        raise Breach("level", f"there is no optimisation level {level}")
    if isinstance(request, TypecheckRequest | DeclaratorRequest):
        check_records(request.records)
    elif isinstance(request, IrgenRequest):
        check_records(request.unit.records)
        check_expansions(request.source_map)
    elif isinstance(request, CfgRequest):
        _check_edges(request.targets)
    elif isinstance(request, FunctionPassRequest | IselRequest):
        ir.check_function(request.function)
        _check_flow(request, block_targets(request.function), request.flow)
    elif isinstance(request, ModulePassRequest | BackendRequest):
        ir.check_module(request.module)
    elif isinstance(request, MachinePassRequest | RegallocRequest):
        machine.check_function(request.function, request.registers)
        _check_flow(request, [block.successors for block in request.function.blocks], request.flow)
        if isinstance(request, RegallocRequest):
            _check_frequencies(request)
    elif isinstance(request, AllocatedPassRequest):
        _check_allocated(request.allocated, request.registers)
    elif isinstance(request, EmitRequest):
        for allocated in request.functions:
            _check_allocated(allocated, x86.REGISTER_FILE)


def _check_edges(targets: list[list[int]]) -> None:
    if not targets:
        raise Breach("edges", "there is no entry block")
    for block, row in enumerate(targets):
        for target in row:
            if not 0 <= target < len(targets):
                raise Breach("edges", f"an edge leads from b{block} to b{target}, which is absent")
    for block, dominator in enumerate(immediate_dominators(targets)):
        if block and dominator < 0:
            raise Breach("reachable", f"the entry does not reach b{block}")


def _check_flow(request: Request[object], targets: list[list[int]], flow: ControlFlow) -> None:
    """A pass that keeps the flow may still swap a block's successors."""
    if [set(row) for row in targets] != [set(row) for row in flow.successors]:
        raise Breach("edges", "the edges of its `flow` are not those of its function")
    cfg.check(CfgRequest(request.target, request.dialect, "", flow.successors), flow)


def _check_frequencies(request: RegallocRequest) -> None:
    frequencies = request.frequencies
    if len(frequencies) != len(request.function.blocks) or not all(
        0 <= frequency < math.inf for frequency in frequencies
    ):
        raise Breach("frequencies", "each block needs one, which is 0 or more")


def _check_allocated(allocated: AllocatedFunction, registers: RegisterFile) -> None:
    machine.check_function(allocated.function, registers)
    check_allocation(allocated.function, registers, allocated.allocation)
