"""What each web would cost in one region, in memory and in each register.

Costs are in loads or stores, weighted by how often their blocks run.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.machine import NONE, MachineInstruction, Operand
from c89.contracts.regalloc import RegallocRequest
from c89.core.kit.interference import Budget, affinities_of
from c89.core.kit.liveness import Liveness

MOVE: Final = 0.5
_REMAKE: Final = 0.5
_MEMORY_OPERAND: Final = 0.7


@final
class Demand:
    """One web's costs.

    - in_memory: with no register at all.
    - saving: of storing it at each of its definitions.
    - crossings: by mask of registers, how often it must step aside from one of them.
    - preferences: by register, the moves saved by having it.
    - partners: by web, the moves saved by having the same colour.
    """

    def __init__(self, register_class: int, reload: float) -> None:
        self.register_class = register_class
        self.reload = reload
        self.in_memory = 0.0
        self.saving = 0.0
        self.crossings: dict[int, float] = {}
        self.preferences: dict[int, float] = {}
        self.partners: dict[int, float] = {}

    def in_register(self, register: int) -> float:
        """Leaving aside its partners."""
        crossed = 0.0
        for mask, frequency in self.crossings.items():
            if mask >> register & 1:
                crossed += frequency
        stepping_aside = crossed * self.reload + min(crossed, self.saving)
        return stepping_aside - self.preferences.get(register, 0.0)

    def cross(self, mask: int, frequency: float) -> None:
        self.crossings[mask] = self.crossings.get(mask, 0.0) + frequency

    def prefer(self, register: int, saved: float) -> None:
        self.preferences[register] = self.preferences.get(register, 0.0) + saved


@final
class Survey:
    """`demands` has an entry for each web that the blocks mention or that crosses something."""

    def __init__(
        self,
        request: RegallocRequest,
        liveness: Liveness,
        webs: list[int],
        blocks: list[int],
        budget: Budget,
    ) -> None:
        self.demands: dict[int, Demand] = {}
        self._values = request.function.values
        self._webs = webs
        self._budget = budget
        for number in blocks:
            block = request.function.blocks[number]
            frequency = request.frequencies[number]
            budget.spend(len(block.instructions) + len(liveness.live_out[number]))
            # Each live value, with the registers that it has crossed since it was last read.
            live = dict.fromkeys(liveness.live_out[number], 0)
            for instruction in reversed(block.instructions):
                self._step_back(instruction, live, frequency)
            for value in block.parameters:
                if liveness.is_used[value]:
                    self.demand(value).saving += frequency
            for affinity in affinities_of(request.function, block, frequency * MOVE):
                if liveness.is_used[affinity.destination]:
                    self._pair(affinity.source, affinity.destination, affinity.weight)

    def demand(self, value: int) -> Demand:
        web = self._webs[value]
        demand = self.demands.get(web)
        if demand is None:
            details = self._values[value]
            demand = Demand(details.register_class, _REMAKE if details.can_remake else 1.0)
            self.demands[web] = demand
        return demand

    def _pair(self, source: int, destination: int, saved: float) -> None:
        first = self._webs[source]
        second = self._webs[destination]
        if first == second or self._values[source].can_remake:
            return
        for value, other in (source, second), (destination, first):
            demand = self.demand(value)
            demand.partners[other] = demand.partners.get(other, 0.0) + saved
            # In memory, the move becomes a load or a store.
            demand.in_memory += saved

    def _step_back(
        self, instruction: MachineInstruction, live: dict[int, int], frequency: float
    ) -> None:
        operands = instruction.operands
        fixed_reads = 0
        destroyed = instruction.clobbers
        for operand in operands:
            demand = self.demand(operand.value)
            if operand.constraint == "fixed":
                if operand.is_definition:
                    destroyed |= 1 << operand.which
                else:
                    fixed_reads |= 1 << operand.which
                if not self._values[operand.value].can_remake:
                    demand.prefer(operand.which, frequency * MOVE)
            if operand.is_definition:
                live.pop(operand.value, 0)
                self._define(operand.value, demand, frequency)
            else:
                demand.in_memory += frequency * self._reading_cost(instruction, operand)
        if fixed_reads or destroyed:
            self._cross(operands, live, fixed_reads, destroyed, frequency)
        for operand in operands:
            if not operand.is_definition:
                live[operand.value] = 0

    def _define(self, value: int, demand: Demand, frequency: float) -> None:
        details = self._values[value]
        if details.can_remake:
            # Not quite all is saved: a value made just where it is used must keep its register.
            demand.in_memory -= frequency * _REMAKE * 0.9
        elif details.home == NONE:
            demand.in_memory += frequency
            demand.saving += frequency

    def _reading_cost(self, instruction: MachineInstruction, operand: Operand) -> float:
        if not self._values[operand.value].can_remake:
            is_direct = operand.constraint == "any" and instruction.memory_limit > 0
            return _MEMORY_OPERAND if is_direct else 1.0
        if operand.constraint == "fixed":
            return 0.0
        for other in instruction.operands:
            if other.constraint == "reuse" and instruction.operands[other.which] is operand:
                return 0.0
        return _REMAKE

    def _cross(
        self,
        operands: list[Operand],
        live: dict[int, int],
        fixed_reads: int,
        destroyed: int,
        frequency: float,
    ) -> None:
        self._budget.spend(len(live))
        own: dict[int, int] = {}
        for operand in operands:
            if operand.constraint == "fixed":
                own[operand.value] = own.get(operand.value, 0) | 1 << operand.which
        for value, crossed in live.items():
            mask = destroyed | fixed_reads & ~own.get(value, 0)
            if mask & ~crossed:
                self.demand(value).cross(mask, frequency)
                live[value] = crossed | mask
        for operand in operands:
            if operand.constraint == "fixed" or operand.value in live:
                continue
            mask = fixed_reads & ~own.get(operand.value, 0)
            if operand.is_definition != operand.is_late:
                mask |= destroyed
            elif operand.is_definition and operand.constraint != "reuse":
                continue
            if mask:
                self.demand(operand.value).cross(mask, frequency * MOVE)
