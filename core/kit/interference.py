"""The interference graph, and the way out of SSA form.

A *web* is a set of values that are never live together, and so can share one place, like a variable
of a program that is not in SSA form. Every value starts as a web of its own, and one member names
each web. `rewriting` is the way back.
"""

from __future__ import annotations

from typing import final

from c89.contracts.machine import MachineBlock, MachineFunction, MachineInstruction
from c89.core.kit.liveness import Liveness


class OverBudget(Exception):
    """The work has taken more steps than its `Budget` allows."""


@final
class Budget:
    """A limit on work, in steps and not in seconds, so that output never depends on the machine."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise OverBudget


@final
class Affinity:
    """A move that is saved `weight` times if two values share a place."""

    def __init__(self, source: int, destination: int, weight: float, is_argument: bool) -> None:
        self.source = source
        self.destination = destination
        self.weight = weight
        self.is_argument = is_argument


def affinities_of(function: MachineFunction, block: MachineBlock, weight: float) -> list[Affinity]:
    """Those of one block's copies, reused operands and arguments."""
    found: list[Affinity] = []
    for instruction in block.instructions:
        operands = instruction.operands
        if instruction.is_copy:
            found.append(Affinity(operands[1].value, operands[0].value, weight, False))
            continue
        for operand in operands:
            if operand.is_definition and operand.constraint == "reuse":
                found.append(Affinity(operands[operand.which].value, operand.value, weight, False))
    if block.arguments:
        parameters = function.blocks[block.successors[0]].parameters
        for argument, parameter in zip(block.arguments, parameters):
            found.append(Affinity(argument, parameter, weight, True))
    return found


@final
class Interference:
    """`neighbours` holds, for each web, the webs of its class that it cannot share a place with.

    Clobbers and fixed operands are not in the graph. Building it spends a step for each edge.
    """

    def __init__(
        self, function: MachineFunction, liveness: Liveness, budget: Budget | None = None
    ) -> None:
        self.neighbours: list[set[int]] = [set() for _ in function.values]
        self._leader = list(range(len(function.values)))
        self._class_of = [value.register_class for value in function.values]
        self._budget = budget
        class_count = max(self._class_of, default=0) + 1
        for block, live_out in zip(function.blocks, liveness.live_out):
            live: list[set[int]] = [set() for _ in range(class_count)]
            for value in live_out:
                live[self._class_of[value]].add(value)
            if budget is not None:
                budget.spend(len(live_out))
            for instruction in reversed(block.instructions):
                self._step_back(instruction, live)
            for value in block.parameters:
                if liveness.is_used[value]:
                    self._define(value, live[self._class_of[value]])

    def web_of(self, value: int) -> int:
        leader = self._leader
        while leader[value] != value:
            leader[value] = leader[leader[value]]
            value = leader[value]
        return value

    def merge(self, first: int, second: int) -> int:
        """Join two webs that are not neighbours, and return the name of the result."""
        neighbours = self.neighbours
        if len(neighbours[first]) < len(neighbours[second]):
            first, second = second, first
        self._leader[second] = first
        for other in neighbours[second]:
            neighbours[other].remove(second)
            neighbours[other].add(first)
        neighbours[first].update(neighbours[second])
        neighbours[second].clear()
        return first

    def _step_back(self, instruction: MachineInstruction, live: list[set[int]]) -> None:
        class_of = self._class_of
        operands = instruction.operands
        for operand in operands:
            if operand.is_definition or operand.is_late:
                live[class_of[operand.value]].add(operand.value)
        for operand in operands:
            if not operand.is_definition:
                continue
            value = operand.value
            self._define(value, live[class_of[value]])
            reuses = operand.constraint == "reuse"
            if reuses or not operand.is_late:
                spared = operands[operand.which].value if reuses else value
                for use in operands:
                    other = use.value
                    if other != spared and other != value and class_of[other] == class_of[value]:
                        self.neighbours[value].add(other)
                        self.neighbours[other].add(value)
        for operand in operands:
            if not operand.is_definition:
                live[class_of[operand.value]].add(operand.value)

    def _define(self, value: int, live: set[int]) -> None:
        live.discard(value)
        if self._budget is not None:
            self._budget.spend(len(live) + 1)
        neighbours = self.neighbours
        neighbours[value].update(live)
        for other in live:
            neighbours[other].add(value)


def leave_ssa(function: MachineFunction, frequencies: list[float], graph: Interference) -> None:
    """Merge each block parameter with those of its arguments that it can, hottest first."""
    affinities: list[Affinity] = []
    for block, frequency in zip(function.blocks, frequencies):
        affinities.extend(affinities_of(function, block, frequency))
    for affinity in sorted(affinities, key=lambda affinity: -affinity.weight):
        first = graph.web_of(affinity.source)
        second = graph.web_of(affinity.destination)
        if affinity.is_argument and first != second and second not in graph.neighbours[first]:
            graph.merge(first, second)
