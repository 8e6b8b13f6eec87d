"""Merging webs that moves connect, hottest move first.

A block parameter takes any argument that it does not interfere with: that gives back the program's
variables, and a spilled one has a single slot. Copies and reused operands merge only when the graph
stays as colourable as it was, by the tests of George and of Briggs.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.regalloc import RegallocRequest
from c89.core.kit.interference import Affinity, Budget, Interference, affinities_of

# Briggs's test reads both webs' neighbours, and seldom passes when they are this many.
_MOST_NEIGHBOURS: Final = 200


def coalesce(request: RegallocRequest, graph: Interference, budget: Budget) -> None:
    function = request.function
    affinities: list[Affinity] = []
    for block, frequency in zip(function.blocks, request.frequencies):
        affinities.extend(affinities_of(function, block, frequency))
    affinities.sort(key=_coldness)
    neighbours = graph.neighbours
    for affinity in affinities:
        source = function.values[affinity.source]
        small = graph.web_of(affinity.source)
        large = graph.web_of(affinity.destination)
        # Making a value again in the right register costs no more than keeping it there.
        if source.can_remake or small == large or large in neighbours[small]:
            continue
        if len(neighbours[small]) > len(neighbours[large]):
            small, large = large, small
        budget.spend(len(neighbours[small]))
        colours = len(request.registers.classes[source.register_class].order)
        if affinity.is_argument or _is_safe(neighbours, small, large, colours):
            graph.merge(small, large)


def _coldness(affinity: Affinity) -> tuple[float, bool]:
    return -affinity.weight, not affinity.is_argument


def _is_safe(neighbours: list[set[int]], small: int, large: int, colours: int) -> bool:
    significant = 0
    for other in neighbours[small]:
        if len(neighbours[other]) >= colours and other not in neighbours[large]:
            significant += 1
    if significant == 0:
        return True
    if len(neighbours[large]) > _MOST_NEIGHBOURS:
        return False
    for other in neighbours[large]:
        if len(neighbours[other]) - (other in neighbours[small]) >= colours:
            significant += 1
    return significant < colours
