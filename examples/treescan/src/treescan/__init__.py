"""A register allocator that stays in SSA form: spill first, then colour down the dominator tree.

In SSA form, a function needs only as many registers as it has values live at once, and one greedy
walk finds them without going back. So the problem comes apart into two halves:

1. `spilling` sends values to memory until few enough are live at every point.
2. `colouring` gives each of the rest a register where it is defined.

Both go by the prices in `costs`. The kit's `apply_plan` writes the loads, stores and moves.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.regalloc import Allocation, RegallocRequest
from c89.core.kit.interference import Interference
from c89.core.kit.liveness import Liveness
from c89.core.kit.move_counts import count_moves
from c89.core.kit.rewriting.blocks import apply_plan
from c89.core.kit.rewriting.state import Plan

from treescan.colouring import TreeScan
from treescan.costs import Costs
from treescan.spilling import choose_spills

contract_versions = {"regalloc": 1}


@hookimpl
def c89_regalloc(request: RegallocRequest, host: Host) -> Allocation:
    liveness = Liveness(request.function, request.flow)
    graph = Interference(request.function, liveness)
    costs = Costs(request, liveness)
    scan = TreeScan(request, graph, costs)
    scan.run(choose_spills(request, liveness, costs))
    share_places(graph, costs, scan.chosen)
    allocation = apply_plan(request, liveness, graph, Plan(scan.chosen))
    count_moves(request.function, allocation, host)
    return allocation


def share_places(graph: Interference, costs: Costs, registers: list[int]) -> None:
    """Merge partners that were placed alike, so that they have one slot and need no move in it."""
    for affinity in costs.affinities:
        first, second = graph.web_of(affinity.source), graph.web_of(affinity.destination)
        is_free = first != second and second not in graph.neighbours[first]
        if is_free and registers[first] == registers[second]:
            graph.merge(first, second)
