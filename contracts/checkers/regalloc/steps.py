"""Places in allocated code, and the faults that point at them. Only a refusal needs these."""

from __future__ import annotations

from typing import final

from c89.contracts.machine import NONE, MachineFunction
from c89.contracts.regalloc import Allocation, Location, Move


@final
class Step:
    """Instruction `index` of `block`; or `moves`, before it or on the edge to `target`."""

    def __init__(
        self, block: int, index: int, moves: list[Move] | None = None, target: int = NONE
    ) -> None:
        self.block = block
        self.index = index
        self.moves = moves
        self.target = target

    def is_same(self, other: Step) -> bool:
        place = (self.block, self.index, self.target)
        return place == (other.block, other.index, other.target) and self.moves is other.moves

    def describe(self, function: MachineFunction) -> str:
        if self.target != NONE:
            return f"edge b{self.block} -> b{self.target}"
        if self.moves is not None:
            return f"b{self.block}, before instruction {self.index}"
        opcode = function.blocks[self.block].instructions[self.index].opcode
        return f"b{self.block}, instruction {self.index} ({opcode})"


class Fault(Exception):
    """A breach of `rule` at one `step`, and the `value` and `location` concerned, if any."""

    def __init__(self, rule: str, detail: str, value: int = NONE, location: Location = 0) -> None:
        super().__init__(detail)
        self.rule = rule
        self.detail = detail
        self.value = value
        self.location = location
        self.step = Step(0, 0)

    def at(self, step: Step) -> Fault:
        self.step = step
        return self


def steps_by_block(function: MachineFunction, allocation: Allocation) -> list[list[Step]]:
    """Each block's steps and then those of its edges, as they run and as the text form has them."""
    before: dict[tuple[int, int], list[Step]] = {}
    for edit in allocation.edits:
        step = Step(edit.block, edit.index, edit.moves)
        before.setdefault((edit.block, edit.index), []).append(step)
    leaving: dict[int, list[Step]] = {}
    for edge in allocation.edge_edits:
        step = Step(edge.source, NONE, edge.moves, edge.target)
        leaving.setdefault(edge.source, []).append(step)
    found: list[list[Step]] = []
    for number, block in enumerate(function.blocks):
        steps: list[Step] = []
        for index in range(len(block.instructions)):
            steps.extend(before.get((number, index), []))
            steps.append(Step(number, index))
        found.append(steps + leaving.get(number, []))
    return found
