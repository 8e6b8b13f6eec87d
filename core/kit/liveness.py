"""Which values of a machine function are live at the ends of each block.

Each value is followed back from its uses to its definition, which SSA form allows (Brandner and
others, "Computing Liveness Sets for SSA-Form Programs"). The time is that of writing the answer.
"""

from __future__ import annotations

from typing import final

from c89.contracts.cfg import ControlFlow
from c89.contracts.machine import NONE, MachineBlock, MachineFunction


@final
class Liveness:
    """`live_in` and `live_out` list values by block, without repeats.

    A block's parameters are not in its `live_in`, and its arguments are in its `live_out`.
    `defined_in` gives each value's block, and `is_used` whether anything reads it.
    """

    def __init__(self, function: MachineFunction, flow: ControlFlow) -> None:
        blocks = function.blocks
        self.live_in: list[list[int]] = [[] for _ in blocks]
        self.live_out: list[list[int]] = [[] for _ in blocks]
        self.defined_in = [NONE] * len(function.values)
        self.is_used = [False] * len(function.values)
        last_in = [NONE] * len(blocks)
        last_out = [NONE] * len(blocks)
        for value, pending in self._distant_uses(function, flow).items():
            origin = self.defined_in[value]
            while pending:
                block = pending.pop()
                if block < 0:
                    block = ~block
                    if last_out[block] == value:
                        continue
                    last_out[block] = value
                    self.live_out[block].append(value)
                if block != origin and last_in[block] != value:
                    last_in[block] = value
                    self.live_in[block].append(value)
                    for predecessor in flow.predecessors[block]:
                        pending.append(~predecessor)

    def _distant_uses(self, function: MachineFunction, flow: ControlFlow) -> dict[int, list[int]]:
        """For each value that leaves its block, where it is used: `~n` is the end of block n."""
        defined_in = self.defined_in
        is_used = self.is_used
        uses: dict[int, list[int]] = {}
        for number in flow.order:
            block = function.blocks[number]
            for value in block.parameters:
                defined_in[value] = number
            for instruction in block.instructions:
                for operand in instruction.operands:
                    value = operand.value
                    if operand.is_definition:
                        defined_in[value] = number
                    else:
                        is_used[value] = True
                        if defined_in[value] != number:
                            uses.setdefault(value, []).append(number)
            for value in block.arguments:
                is_used[value] = True
                uses.setdefault(value, []).append(~number)
        return uses


def live_across(block: MachineBlock, live_out: list[int]) -> list[set[int]]:
    """For each instruction, the values that are live both before and after it."""
    live = set(live_out)
    found: list[set[int]] = []
    for instruction in reversed(block.instructions):
        for operand in instruction.operands:
            if operand.is_definition:
                live.discard(operand.value)
        found.append(live.copy())
        for operand in instruction.operands:
            if not operand.is_definition:
                live.add(operand.value)
    found.reverse()
    return found
