"""Graph colouring with coalescing and biased selection: the default `regalloc` at -O2.

After Preston Briggs, Keith Cooper and Linda Torczon, "Improvements to Graph Coloring Register
Allocation" (TOPLAS 1994). Loops are coloured again on their own costs, as in David Callahan and
Brian Koblenz, "Register Allocation via Hierarchical Graph Coloring" (PLDI 1991).

- web: values that are to share one place; a node of the graph. Its *colour* is its register.
- interference: two webs are live together. They are *neighbours*; a web's *degree* counts them.
- affinity: a move that vanishes if two webs share a colour. *Coalescing* merges the two.
- demand: what a web would cost in memory, and in each register.
- crossing: a web lives across an instruction that fixes or clobbers a register. It may still have
  that colour, at the price of stepping aside there.
- simplify, select: take webs out of the graph, those sure of a colour first; then put them back in
  the opposite order, each in the cheapest place that its neighbours leave.
- region: the blocks that are coloured together: the function, or one loop.

The graph is built once. The kit's rewriter finds registers for the operands of uncoloured webs.
"""

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.regalloc import Allocation, RegallocRequest
from c89.core.kit.interference import Budget, OverBudget
from c89.core.kit.move_counts import count_moves
from c89.plugins.regalloc_color.regions import allocate

options = {"budget": "2000000"}


@hookimpl
def c89_regalloc(request: RegallocRequest, host: Host) -> Allocation:
    limit = host.option("budget")
    if not limit.isdecimal():
        message = f"regalloc_color's option 'budget' takes a number of steps, not '{limit}'"
        host.report(Diagnostic("error", "bad-plugin-option", message))
        return Allocation([], [], [], [])
    try:
        allocation = allocate(request, Budget(int(limit)))
    except OverBudget:
        host.decline(f"colouring would take more than {limit} steps")
    count_moves(request.function, allocation, host)
    return allocation
