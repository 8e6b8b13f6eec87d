"""A register allocator: greedy colouring of the interference graph.

A *web* is a set of values that share one place, and one of them names it. `choose_registers` gives
each web a register, or leaves it in memory. The kit's `apply_plan` then deals with fixed registers,
calls, spills and reloads, so a poor choice makes slow code and never wrong code.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.machine import NONE
from c89.contracts.regalloc import Allocation, RegallocRequest
from c89.core.kit.interference import Interference, leave_ssa
from c89.core.kit.liveness import Liveness
from c89.core.kit.move_counts import count_moves
from c89.core.kit.rewriting.blocks import apply_plan
from c89.core.kit.rewriting.state import Plan

contract_versions = {"regalloc": 1}


@hookimpl
def c89_regalloc(request: RegallocRequest, host: Host) -> Allocation:
    function = request.function
    liveness = Liveness(function, request.flow)
    graph = Interference(function, liveness)
    leave_ssa(function, request.frequencies, graph)
    plan = Plan(choose_registers(request, liveness, graph))
    allocation = apply_plan(request, liveness, graph, plan)
    count_moves(function, allocation, host)
    return allocation


def choose_registers(
    request: RegallocRequest, liveness: Liveness, graph: Interference
) -> list[int]:
    """The register of each web, or NONE for memory. This is the part to change."""
    values = request.function.values
    webs = [value for value in range(len(values)) if graph.web_of(value) == value]
    chosen = [NONE] * len(values)
    for web in webs:
        taken = {chosen[neighbour] for neighbour in graph.neighbours[web]}
        order = request.registers.classes[values[web].register_class].order
        free = [register for register in order if register not in taken]
        if free:
            chosen[web] = free[0]
    return chosen
