"""Shrinks the requests that hold an allocated function. Each smaller one is allocated afresh."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from c89.contracts import wire, x86
from c89.contracts.base import Request
from c89.contracts.emit import EmitRequest
from c89.contracts.machine import MachineFunction, Register, RegisterClass, RegisterFile
from c89.contracts.passes import AllocatedPassRequest, MachinePassRequest
from c89.core.conformance.generated.defaults import after_allocation, flow_of
from c89.core.conformance.shrinking.machine import FOR_PASSES
from c89.core.conformance.shrinking.search import Search


def shrink_allocated(
    request: AllocatedPassRequest | EmitRequest,
    still_fails: Callable[[Request[Any]], bool],
    attempts: int,
) -> Request[Any]:
    if isinstance(request, AllocatedPassRequest):
        function, registers = request.allocated.function, request.registers
    elif len(request.functions) == 1:
        function = request.functions[0].function
        registers = _x86_registers(function)
    else:
        return request
    target, dialect = request.target, request.dialect

    def rebuilt(smaller: MachinePassRequest) -> Request[Any]:
        new = after_allocation(smaller)
        if isinstance(request, AllocatedPassRequest):
            return new
        data, is_last, files = request.data, request.is_last, request.files
        return EmitRequest(target, dialect, [new.allocated], data, is_last, files)

    flow = flow_of([block.successors for block in function.blocks])
    start = MachinePassRequest(target, dialect, function, registers, flow)
    search = Search[Any](start, lambda each: still_fails(rebuilt(each)), attempts, wire.encode)
    best = search.run(FOR_PASSES)
    return request if best is start else rebuilt(best)


def _x86_registers(function: MachineFunction) -> RegisterFile:
    """All that the vocabulary lets this function have, since `emit` is not told of the file."""
    reserved = {x86.RSP, *x86.SCRATCH_REGISTERS, *x86.frame_registers(function)}
    free = [number for number in range(len(x86.REGISTER_NAMES)) if number not in reserved]
    classes = [
        RegisterClass("general", [number for number in free if number < x86.XMM0]),
        RegisterClass("floating", [number for number in free if number >= x86.XMM0]),
    ]
    return RegisterFile([Register(name, 0) for name in x86.REGISTER_NAMES], classes)
