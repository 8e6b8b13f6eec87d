"""Innermost loops of a plain shape, and the counters that step through them."""

from __future__ import annotations

from typing import final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.ir import NO_VALUE, Function, Instruction, Phi


@final
class Counter:
    """A phi of the header. It begins as `start`, and `update` adds the invariant `step` to it."""

    def __init__(self, phi: Phi, start: int, update: Instruction, step: int) -> None:
        self.phi = phi
        self.start = start
        self.update = update
        self.step = step


@final
class InnerLoop:
    """A loop with no cycle inside, entered from the block `entry` and repeated from `latch`.

    `index` is its place in `ControlFlow.loops`. `blocks` are in reverse postorder, so the header is
    first and the latch last. `definitions` has the values that it defines, with None for a phi.
    `counters` are integers and `cursors` are pointers.
    """

    def __init__(self, function: Function, index: int, blocks: list[int], entry: int) -> None:
        self.index = index
        self.blocks = blocks
        self.entry = entry
        self.header = blocks[0]
        self.latch = blocks[-1]
        self.instructions: list[Instruction] = []
        self.definitions: dict[int, Instruction | None] = {}
        for number in blocks:
            self.instructions += function.blocks[number].instructions
            for phi in function.blocks[number].phis:
                self.definitions[phi.result] = None
        for instruction in self.instructions:
            if instruction.result != NO_VALUE:
                self.definitions[instruction.result] = instruction
        self.has_call = any(instruction.op == "call" for instruction in self.instructions)
        self.counters: dict[int, Counter] = {}
        self.cursors: dict[int, Counter] = {}
        for phi in function.blocks[self.header].phis:
            self._add_counter(phi)

    def _add_counter(self, phi: Phi) -> None:
        update = self.definitions.get(phi.incoming[self.latch])
        if (
            update is None
            or update.op not in ("add", "offset")
            or phi.result not in update.arguments
        ):
            return
        step = update.arguments[1 if update.arguments[0] == phi.result else 0]
        if step not in self.definitions:
            found = self.counters if update.op == "add" else self.cursors
            found[phi.result] = Counter(phi, phi.incoming[self.entry], update, step)


def find_inner_loops(function: Function, flow: ControlFlow) -> list[InnerLoop]:
    """None are found in a function that calls `setjmp`, since it has edges that do not show."""
    if not flow.loops or function.calls_setjmp:
        return []
    members: list[list[int]] = [[] for _ in flow.loops]
    unfit = {loop.parent for loop in flow.loops}
    is_seen = [False] * len(flow.order)
    for number in flow.order:
        index = flow.loop_of[number]
        if index != NO_LOOP:
            if members[index] and not all(is_seen[block] for block in flow.predecessors[number]):
                unfit.add(index)
            members[index].append(number)
        is_seen[number] = True
    found: list[InnerLoop] = []
    for index, blocks in enumerate(members):
        sources = flow.predecessors[blocks[0]]
        if index not in unfit and len(sources) == 2 and blocks[-1] in sources:
            entry = sources[1 if sources[0] == blocks[-1] else 0]
            found.append(InnerLoop(function, index, blocks, entry))
    return found
