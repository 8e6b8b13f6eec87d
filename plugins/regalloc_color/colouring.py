"""Simplify and select, for the webs of one region."""

from __future__ import annotations

from heapq import heapify, heappop, heappush
from typing import Final, final

from c89.contracts.machine import NONE, RegisterFile
from c89.core.kit.constraints import class_masks
from c89.core.kit.interference import Budget
from c89.plugins.regalloc_color.demands import Demand

# How much a web heeds the wishes of webs that have no colour yet.
_COURTESY: Final = 0.4
# The first web to take a register pays this share of its save cost, since others will follow.
_FIRST_SHARE: Final = 0.5


@final
class Colourer:
    """Remembers, from one region to the next, which registers have had their save cost paid."""

    def __init__(self, registers: RegisterFile, neighbours: list[set[int]], budget: Budget) -> None:
        self.unpaid = [register.save_cost * _FIRST_SHARE for register in registers.registers]
        self._orders = [register_class.order for register_class in registers.classes]
        self._masks = class_masks(registers)
        self._all_neighbours = neighbours
        self._budget = budget
        self._demands: dict[int, Demand] = {}
        self._neighbours: dict[int, set[int]] = {}
        self._colours: dict[int, int] = {}

    def colour(self, demands: dict[int, Demand]) -> dict[int, int]:
        """A register, or NONE, for each web of `demands`."""
        self._demands = demands
        self._colours = {web: NONE for web, demand in demands.items() if demand.in_memory <= 0.0}
        webs = {web for web in demands if web not in self._colours}
        self._neighbours = {web: self._all_neighbours[web] & webs for web in sorted(webs)}
        self._budget.spend(sum([len(row) for row in self._neighbours.values()]) // 2)
        for web in reversed(self._simplify()):
            self._colours[web] = self._select(web)
        return self._colours

    def _good_colours(self, demand: Demand) -> int:
        """How many registers a web can have without stepping aside; or else all of them."""
        mask = self._masks[demand.register_class]
        good = mask
        for crossed in demand.crossings:
            good &= ~crossed
        return (good or mask).bit_count()

    def _simplify(self) -> list[int]:
        """Webs leave cheapest first, so that the dearest have the first choice."""
        demands = self._demands
        degree: dict[int, int] = {}
        enough: dict[int, int] = {}
        easy: list[tuple[float, int]] = []
        hard: list[tuple[float, int]] = []
        for web, row in self._neighbours.items():
            degree[web] = len(row)
            enough[web] = self._good_colours(demands[web])
            if len(row) < enough[web]:
                easy.append((demands[web].in_memory, web))
            else:
                hard.append((demands[web].in_memory / len(row), web))
        heapify(easy)
        heapify(hard)
        removed: list[int] = []
        while degree:
            if easy:
                web = heappop(easy)[1]
            else:
                # Optimistic: the likeliest spill leaves, and may yet find a colour.
                recorded, web = heappop(hard)
                if web not in degree:
                    continue
                current = demands[web].in_memory / degree[web]
                if current > recorded:
                    heappush(hard, (current, web))
                    continue
            removed.append(web)
            del degree[web]
            for other in self._neighbours[web]:
                if other in degree:
                    left = degree[other]
                    degree[other] = left - 1
                    if left == enough[other]:
                        heappush(easy, (demands[other].in_memory, other))
        return removed

    def _select(self, web: int) -> int:
        demand = self._demands[web]
        taken = 0
        bias = [0.0] * len(self.unpaid)
        for other in sorted(self._neighbours[web]):
            colour = self._colours.get(other)
            if colour is None:
                for register, saved in self._demands[other].preferences.items():
                    bias[register] += saved * _COURTESY
            elif colour != NONE:
                taken |= 1 << colour
        for other, saved in demand.partners.items():
            colour = self._colours.get(other)
            if colour is not None:
                if colour != NONE:
                    bias[colour] -= saved
            elif other not in self._neighbours[web]:
                for register, wish in self._demands[other].preferences.items():
                    bias[register] -= min(saved, wish) * _COURTESY
        is_plain = not demand.crossings and not demand.preferences
        best = NONE
        lowest = 0.0
        for register in self._orders[demand.register_class]:
            if taken >> register & 1:
                continue
            cost = 0.0 if is_plain else demand.in_register(register)
            # A web that crosses nothing is too short for memory to be any cheaper.
            if demand.crossings and cost + self.unpaid[register] > demand.in_memory:
                continue
            cost += self.unpaid[register] + bias[register]
            if best == NONE or cost < lowest:
                best = register
                lowest = cost
        if best != NONE:
            self.unpaid[best] = 0.0
        return best


def cost_of(demands: dict[int, Demand], colours: dict[int, int]) -> float:
    total = 0.0
    for web, demand in demands.items():
        colour = colours[web]
        if colour == NONE:
            total += demand.in_memory
            continue
        total += demand.in_register(colour)
        for other, saved in demand.partners.items():
            if colours[other] != colour:
                total += saved / 2
    return total
