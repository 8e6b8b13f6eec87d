"""What the end of one turn of a loop has at hand, the next turn takes from a phi.

That is a load of what the turn stored or tested, or a product that its test worked out. The way
into the loop must have the value too, or be able to get it without a new trap.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.ir import NO_VALUE, Constant, Function, Instruction, Phi
from c89.core.kit.addresses import Addresses, is_writer
from c89.core.kit.ir_editing import wrap
from c89.core.kit.loop_writes import is_within
from c89.plugins.pass_gvn.memory import Memory

_DEAR: Final = frozenset(["mul", "fmul", "fdiv"])
_MOST_CARRIED: Final = 3
_MOST_WRITERS: Final = 4


@final
class Carrier:
    """`find` gives the value, if any, that an instruction would have at the end of a block."""

    def __init__(
        self,
        function: Function,
        flow: ControlFlow,
        addresses: Addresses,
        memory: Memory,
        find: Callable[[Instruction, int], int],
    ) -> None:
        self._function = function
        self._flow = flow
        self._addresses = addresses
        self._memory = memory
        self._find = find
        self._homes = [NO_LOOP] * len(function.value_types)
        self._members: list[list[int]] = [[] for _ in flow.loops]
        self.replacements: dict[int, int] = {}

    def run(self) -> None:
        flow = self._flow
        for number in flow.order:
            loop, block = flow.loop_of[number], self._function.blocks[number]
            if loop == NO_LOOP:
                continue
            self._members[loop].append(number)
            for phi in block.phis:
                self._homes[phi.result] = loop
            for instruction in block.instructions:
                if instruction.result != NO_VALUE:
                    self._homes[instruction.result] = loop
        outer = {loop.parent for loop in flow.loops}
        for loop, members in enumerate(self._members):
            if loop not in outer and len(flow.predecessors[members[0]]) == 2:
                self._visit_loop(loop, members)

    def _visit_loop(self, loop: int, members: list[int]) -> None:
        """Follows the header, and the blocks that only one path from it reaches."""
        header, room = members[0], _MOST_CARRIED
        phis = {phi.result: phi for phi in self._function.blocks[header].phis}
        written: dict[int, list[Instruction]] = {}
        for number in members:
            sources = self._flow.predecessors[number]
            if number != header and (len(sources) > 1 or sources[0] not in written):
                continue
            writers = [] if number == header else list(written[sources[0]])
            for instruction in self._function.blocks[number].instructions:
                if is_writer(instruction):
                    writers.append(instruction)
                if not room or len(writers) > _MOST_WRITERS:
                    break
                if self._is_repeat(instruction, writers):
                    will_run = number == header and all(item.op == "store" for item in writers)
                    room -= self._carry(instruction, loop, phis, will_run)
            else:
                written[number] = writers

    def _is_repeat(self, instruction: Instruction, writers: list[Instruction]) -> bool:
        """Whether it is worth carrying, and would give the same at the top of the turn."""
        access = instruction.access
        if instruction.op != "load" or access is None:
            return instruction.op in _DEAR
        pointer = instruction.arguments[0]
        return not access.is_volatile and not any(
            self._addresses.may_change(writer, pointer, access) for writer in writers
        )

    def _carry(self, item: Instruction, loop: int, phis: dict[int, Phi], will_run: bool) -> bool:
        function, flow = self._function, self._flow
        header = flow.loops[loop].header
        operands = (
            item.arguments if item.access is None else [self._addresses.base[item.arguments[0]]]
        )
        if any(value not in phis and self._is_inside(value, loop) for value in operands):
            return False
        entry, latch = flow.predecessors[header]
        if flow.loop_of[entry] == loop:
            entry, latch = latch, entry
        first, later = [
            [phis[value].incoming[source] if value in phis else value for value in operands]
            for source in (entry, latch)
        ]
        carried = self._at_end(item, later, latch)
        if carried == NO_VALUE or carried == item.result:
            return False
        start = self._at_end(item, first, entry)
        if start == NO_VALUE:
            is_jump = function.blocks[entry].terminator.op == "jump"
            if not is_jump and flow.loop_of[entry] != flow.loops[loop].parent:
                return False
            if item.access is not None and not (will_run and is_jump):
                return False
            start = self._append(item, first, entry)
        phi = Phi(
            function.new_value(function.value_types[item.result]), {entry: start, latch: carried}
        )
        function.blocks[header].phis.append(phi)
        self.replacements[item.result] = phi.result
        return True

    def _is_inside(self, value: int, loop: int) -> bool:
        return is_within(self._flow, self._homes[value], loop)

    def _at_end(self, item: Instruction, operands: list[int], block: int) -> int:
        if item.access is None:
            return self._find(
                Instruction(item.op, item.result, operands, no_wrap=item.no_wrap), block
            )
        return self._memory.held(block, operands[0], self._distance(item), item.access)

    def _distance(self, load: Instruction) -> int:
        """From the base of its pointer, which may be a symbol plus a constant."""
        displacement, pointer = self._addresses.displacement, load.arguments[0]
        return displacement[pointer] - displacement[self._addresses.base[pointer]]

    def _append(self, item: Instruction, operands: list[int], block: int) -> int:
        function, code = self._function, self._function.blocks[block].instructions
        if item.access is not None and self._distance(item):
            step = function.new_value("i64")
            function.constants[step] = Constant("integer", wrap(self._distance(item), "i64"))
            code.append(Instruction("offset", function.new_value("ptr"), [operands[0], step]))
            operands = [code[-1].result]
        result = function.new_value(function.value_types[item.result])
        code.append(Instruction(item.op, result, operands, access=item.access))
        return result
