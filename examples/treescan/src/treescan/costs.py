"""What each value would cost in each place, in loads and stores for one run of the function."""

from collections import defaultdict

from c89.contracts.machine import MachineInstruction, VirtualValue
from c89.contracts.regalloc import RegallocRequest
from c89.core.kit.interference import Affinity, affinities_of
from c89.core.kit.liveness import Liveness, live_across

MOVE = 0.5
REMAKE = 0.5
LOAD_OR_STORE = 1.0


class Family:
    """Values that are passed to each other as block arguments, like those of a loop's counter.

    - in_memory: the cost of having no register.
    - losses: by mask of registers, the cost of stepping aside when those are overwritten.
    - likes: by register, the cost of the moves that being there would save.
    """

    def __init__(self, value: int) -> None:
        self.members = [value]
        self.in_memory = 0.0
        self.losses: defaultdict[int, float] = defaultdict(float)
        self.likes: defaultdict[int, float] = defaultdict(float)

    def loss_in(self, register: int) -> float:
        return sum(cost for mask, cost in self.losses.items() if mask >> register & 1)


class Costs:
    """The `family` of each value, and the `affinities` between values, hottest first."""

    def __init__(self, request: RegallocRequest, liveness: Liveness) -> None:
        function = request.function
        self._values = function.values
        self.family = [Family(value) for value in range(len(function.values))]
        self.affinities: list[Affinity] = []
        for block, frequency in zip(function.blocks, request.frequencies):
            self.affinities += affinities_of(function, block, frequency * MOVE)
        self.affinities.sort(key=lambda affinity: -affinity.weight)
        for affinity in self.affinities:
            if affinity.is_argument:
                self._join(self.family[affinity.source], self.family[affinity.destination])
        for number, block in enumerate(function.blocks):
            across = live_across(block, liveness.live_out[number])
            for instruction, live in zip(block.instructions, across):
                self._add(instruction, live, request.frequencies[number])

    def _join(self, first: Family, second: Family) -> None:
        if first is not second:
            small, large = sorted([first, second], key=lambda family: len(family.members))
            large.members += small.members
            for value in small.members:
                self.family[value] = large

    def _add(self, instruction: MachineInstruction, live: set[int], frequency: float) -> None:
        overwritten = instruction.clobbers
        for operand in instruction.operands:
            family = self.family[operand.value]
            family.in_memory += frequency * access_cost(self._values[operand.value])
            if operand.constraint == "fixed":
                family.likes[operand.which] += frequency * MOVE
                if operand.is_definition:
                    overwritten |= 1 << operand.which
        if overwritten:
            for value in live:
                out_and_back = 2 * access_cost(self._values[value])
                self.family[value].losses[overwritten] += frequency * out_and_back


def access_cost(value: VirtualValue) -> float:
    """A constant in no register needs no slot: it is made again where it is used."""
    return REMAKE if value.can_remake else LOAD_OR_STORE
