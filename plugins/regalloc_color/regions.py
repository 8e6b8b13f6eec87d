"""The allocator from end to end: colour the function, then each loop that could do better.

A loop's new colours hold inside it alone, and the rewriter puts the moves on its edges. So a value
can be in memory in one loop and in a register in the next. The blocks on the way to an early
return are coloured again too, so that `emit` can leave them without a frame.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.machine import NONE
from c89.contracts.regalloc import Allocation, RegallocRequest
from c89.core.kit.interference import Budget, Interference
from c89.core.kit.liveness import Liveness
from c89.core.kit.rewriting.blocks import apply_plan
from c89.core.kit.rewriting.state import Plan
from c89.plugins.regalloc_color.coalescing import coalesce
from c89.plugins.regalloc_color.colouring import Colourer, cost_of
from c89.plugins.regalloc_color.demands import MOVE, Demand, Survey
from c89.plugins.regalloc_color.early_exits import early_blocks

# Only this many levels of loops, counted from the innermost, are coloured again.
_LEVELS: Final = 3
_PROHIBITIVE: Final = 1e9


def allocate(request: RegallocRequest, budget: Budget) -> Allocation:
    liveness = Liveness(request.function, request.flow)
    graph = Interference(request.function, liveness, budget)
    coalesce(request, graph, budget)
    return apply_plan(request, liveness, graph, _Planner(request, liveness, graph, budget).plan())


@final
class _Planner:
    def __init__(
        self, request: RegallocRequest, liveness: Liveness, graph: Interference, budget: Budget
    ) -> None:
        self.request = request
        self.liveness = liveness
        self.budget = budget
        self.webs = [graph.web_of(value) for value in range(len(request.function.values))]
        self.colourer = Colourer(request.registers, graph.neighbours, budget)
        self.registers = [NONE] * len(self.webs)

    def plan(self) -> Plan:
        flow = self.request.flow
        demands = Survey(self.request, self.liveness, self.webs, flow.order, self.budget).demands
        colours = self.colourer.colour(demands)
        for web, colour in colours.items():
            self.registers[web] = colour
        changes = self._colour_loops(_touches_memory(demands, colours))
        early = early_blocks(self.request)
        if early:
            self._colour_early(early, changes)
        return Plan(self.registers, changes)

    def _colour_loops(self, is_worth_it: bool) -> list[dict[int, int]]:
        """The changes for each block."""
        flow = self.request.flow
        unchanged: dict[int, int] = {}
        if not flow.loops or not is_worth_it:
            return [unchanged] * len(flow.order)
        changes: list[dict[int, int]] = []
        for number, blocks in enumerate(_blocks_of_inner_loops(flow)):
            parent = flow.loops[number].parent
            outside = unchanged if parent == NO_LOOP else changes[parent]
            changes.append(self._colour_loop(number, blocks, outside) if blocks else outside)
        return [unchanged if loop == NO_LOOP else changes[loop] for loop in flow.loop_of]

    def _colour_early(self, blocks: list[int], changes: list[dict[int, int]]) -> None:
        """Keep the blocks to registers that need no saving, if there are enough."""
        demands = Survey(self.request, self.liveness, self.webs, blocks, self.budget).demands
        costs = [register.save_cost for register in self.request.registers.registers]
        for web, demand in demands.items():
            colour = self.registers[web]
            if colour != NONE and not costs[colour]:
                demand.prefer(colour, MOVE * MOVE)
        if _needs_frame(demands, {web: self.registers[web] for web in demands}, costs):
            self.colourer.unpaid = [_PROHIBITIVE * cost for cost in costs]
            colours = self.colourer.colour(demands)
            if not _needs_frame(demands, colours, costs):
                for block in blocks:
                    changes[block] = colours

    def _colour_loop(self, loop: int, blocks: list[int], outside: dict[int, int]) -> dict[int, int]:
        request = self.request
        header = request.flow.loops[loop].header
        survey = Survey(request, self.liveness, self.webs, blocks, self.budget)
        inside = set(blocks)
        entries = 0.0
        for predecessor in request.flow.predecessors[header]:
            if predecessor not in inside:
                entries += request.frequencies[predecessor]
        for value in request.function.blocks[header].parameters + self.liveness.live_in[header]:
            web = self.webs[value]
            colour = outside.get(web, self.registers[web])
            demand = survey.demand(value)
            if colour == NONE:
                demand.in_memory -= entries * demand.reload
            else:
                demand.prefer(colour, 2 * MOVE * entries)
                demand.in_memory += entries * demand.reload
        demands = survey.demands
        before = {web: outside.get(web, self.registers[web]) for web in demands}
        if not _touches_memory(demands, before):
            return outside
        unpaid = self.colourer.unpaid.copy()
        after = self.colourer.colour(demands)
        saves = sum(unpaid, 0.0) - sum(self.colourer.unpaid, 0.0)
        if cost_of(demands, after) + saves + entries < cost_of(demands, before):
            return after
        self.colourer.unpaid = unpaid
        return outside


def _needs_frame(demands: dict[int, Demand], colours: dict[int, int], costs: list[int]) -> bool:
    for web, colour in colours.items():
        if demands[web].in_memory > 0.0 if colour == NONE else costs[colour] > 0:
            return True
    return False


def _touches_memory(demands: dict[int, Demand], colours: dict[int, int]) -> bool:
    for web, demand in demands.items():
        colour = colours[web]
        if (demand.in_memory if colour == NONE else demand.in_register(colour)) > 0.0:
            return True
    return False


def _blocks_of_inner_loops(flow: ControlFlow) -> list[list[int]]:
    """Each loop's blocks, with those of the loops in it; but none for one of too many levels."""
    levels = [1] * len(flow.loops)
    for loop in range(len(flow.loops) - 1, -1, -1):
        parent = flow.loops[loop].parent
        if parent != NO_LOOP:
            levels[parent] = max(levels[parent], levels[loop] + 1)
    blocks: list[list[int]] = [[] for _ in flow.loops]
    for block, loop in enumerate(flow.loop_of):
        while loop != NO_LOOP and levels[loop] <= _LEVELS:
            blocks[loop].append(block)
            loop = flow.loops[loop].parent
    return blocks
