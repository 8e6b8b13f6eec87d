"""The first half: choose values to keep in memory, until the rest fit at every point."""

from collections.abc import Iterator

from c89.contracts.regalloc import RegallocRequest
from c89.core.kit.liveness import Liveness, live_across

from treescan.costs import Costs


def choose_spills(request: RegallocRequest, liveness: Liveness, costs: Costs) -> set[int]:
    """Whole families are spilled, the cheapest first, so that no loop copies one in and out."""
    values = request.function.values
    spilled: set[int] = set()
    for live, clobbers in points_of(request, liveness):
        for number, register_class in enumerate(request.registers.classes):
            rivals = [value for value in live - spilled if values[value].register_class == number]
            rivals.sort(key=lambda value: (-costs.family[value].in_memory, value))
            spared = [each for each in register_class.order if not clobbers >> each & 1]
            for rank in range(len(spared), len(rivals)):
                family = costs.family[rivals[rank]]
                # At a call that seldom runs, it is cheaper to step aside than to stay in memory.
                if rank >= len(register_class.order) or family.in_memory < family.losses[clobbers]:
                    spilled.update(family.members)
    return spilled


def points_of(request: RegallocRequest, liveness: Liveness) -> Iterator[tuple[set[int], int]]:
    """Values that are live together, and the registers clobbered there. Hot blocks come first."""
    blocks = request.function.blocks
    for number in sorted(range(len(blocks)), key=lambda number: -request.frequencies[number]):
        block = blocks[number]
        yield {*liveness.live_in[number], *block.parameters}, 0
        across = live_across(block, liveness.live_out[number])
        for instruction, live in zip(block.instructions, across):
            if instruction.clobbers:
                yield live, instruction.clobbers
            yield live | {each.value for each in instruction.operands if each.is_definition}, 0
