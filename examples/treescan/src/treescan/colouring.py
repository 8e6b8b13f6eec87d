"""The second half: give each value a register, in an order that has dominators first.

The neighbours that a value finds already coloured are those that are live at its definition.
After spilling they are too few to take every register, so any free one will do, and the only
question is which saves most moves.
"""

from collections.abc import Iterator

from c89.contracts.machine import NONE
from c89.contracts.regalloc import RegallocRequest
from c89.core.kit.interference import Interference

from treescan.costs import Costs

# What a neighbour likes counts for less than what the value itself does: it may not get it anyway.
COURTESY = 0.5


class TreeScan:
    """After `run`, `chosen` has the register of each value, or NONE."""

    def __init__(self, request: RegallocRequest, graph: Interference, costs: Costs) -> None:
        self.request = request
        self.graph = graph
        self.family = costs.family
        self.chosen = [NONE] * len(request.function.values)
        self.unpaid = [register.save_cost for register in request.registers.registers]
        self.partners: list[list[tuple[int, float]]] = [[] for _ in self.chosen]
        for affinity in costs.affinities:
            self.partners[affinity.source].append((affinity.destination, affinity.weight))
            self.partners[affinity.destination].append((affinity.source, affinity.weight))

    def run(self, spilled: set[int]) -> None:
        for value in self.definitions():
            if value in spilled:
                continue
            prices = self.prices(value, spilled)
            if prices:
                self.take(value, min(prices, key=prices.__getitem__))

    def definitions(self) -> Iterator[int]:
        """Every value, after all those whose definitions dominate its own."""
        for number in self.request.flow.order:
            block = self.request.function.blocks[number]
            yield from block.parameters
            for instruction in block.instructions:
                yield from (each.value for each in instruction.operands if each.is_definition)

    def prices(self, value: int, spilled: set[int]) -> dict[int, float]:
        """Of the free registers that are better than memory, in the order of the value's class."""
        family = self.family[value]
        neighbours = self.graph.neighbours[value] - spilled
        taken = {self.chosen[other] for other in neighbours}
        register_class = self.request.function.values[value].register_class
        prices = {}
        for register in self.request.registers.classes[register_class].order:
            if register not in taken:
                price = family.loss_in(register) + self.unpaid[register]
                if price <= family.in_memory:
                    prices[register] = price - family.likes.get(register, 0.0)
        for other in neighbours:
            if self.chosen[other] == NONE and self.family[other] is not family:
                for register, saving in self.family[other].likes.items():
                    if register in prices:
                        prices[register] += saving * COURTESY
        return prices

    def take(self, value: int, register: int) -> None:
        self.chosen[value] = register
        self.unpaid[register] = 0
        for partner, saving in self.partners[value]:
            self.family[partner].likes[register] += saving
