"""Loop-invariant code motion.

One walk in reverse postorder takes each instruction out of as many loops as it can leave. A hoisted
value holds a register throughout the loop, so each loop has a budget, and nothing leaves a path
that few of its turns take. What the back end folds into its user for nothing stays, and is copied
out only for a user that leaves.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.ir import NO_LOCATION, NO_VALUE, Access, Function, Instruction
from c89.core.kit.addresses import NO_OBJECT, Addresses, effect_of
from c89.core.kit.folding import FLOAT_COMPARISONS, SWAPPED
from c89.core.kit.frequencies import estimate_frequencies
from c89.core.kit.ir_values import count_uses
from c89.core.kit.loop_writes import LoopWrites, is_within
from c89.core.kit.loops import Loops, fill_preheaders

_BUDGET: Final = 12
_BUDGET_ACROSS_CALLS: Final = 3
_COLDEST_SHARE: Final = 0.2
_LONGEST_FREE_CHAIN: Final = 3


def hoist_invariants(function: Function, flow: ControlFlow, data_sizes: dict[str, int]) -> bool:
    """Returns whether it added blocks."""
    if not flow.loops or function.calls_setjmp:
        return False
    hoister = _Hoister(function, flow, data_sizes)
    for number in flow.order:
        if flow.loop_of[number] != NO_LOOP:
            hoister.visit_block(number)
    return fill_preheaders(function, flow, hoister.hoisted)


@final
class _Hoister:
    def __init__(self, function: Function, flow: ControlFlow, data_sizes: dict[str, int]) -> None:
        self._function = function
        self._flow = flow
        self._data_sizes = data_sizes
        self._loops = Loops(flow)
        self._addresses = Addresses(function, flow.order)
        self._addresses.find_escapes()
        self._writes = LoopWrites(function, flow, self._addresses)
        self._frequencies = estimate_frequencies(flow)
        self._uses = count_uses(function)
        self._budgets = [
            _BUDGET_ACROSS_CALLS if has_call else _BUDGET for has_call in self._writes.has_call
        ]
        # The innermost loop in which each value is now computed.
        self._homes = [NO_LOOP] * len(function.value_types)
        self._free: dict[int, Instruction] = {}
        self.hoisted: list[list[Instruction]] = [[] for _ in flow.loops]

    def visit_block(self, number: int) -> None:
        block, loop = self._function.blocks[number], self._flow.loop_of[number]
        for phi in block.phis:
            self._homes[phi.result] = loop
        kept: list[Instruction] = []
        for instruction in block.instructions:
            left = NO_LOOP
            if instruction.result != NO_VALUE:
                self._homes[instruction.result] = loop
                if self._is_free(instruction):
                    self._free[instruction.result] = instruction
                else:
                    left = self._leave_loops(instruction, number)
            if left == NO_LOOP:
                kept.append(instruction)
            else:
                self._homes[instruction.result] = self._flow.loops[left].parent
                self._hoist(instruction, left)
        block.instructions = kept

    def _is_free(self, instruction: Instruction) -> bool:
        op = instruction.op
        if op in SWAPPED or op in FLOAT_COMPARISONS or op == "trunc":
            return True
        constant = self._function.constants.get(instruction.arguments[-1])
        if constant is None:
            return False
        is_index = self._function.value_types[instruction.result] == "i64"
        return op == "offset" or (op == "shl" and is_index and 0 < constant.number <= 3)

    def _leave_loops(self, instruction: Instruction, block: int) -> int:
        """The outermost loop that the instruction should leave, or NO_LOOP. Budgets pay for it."""
        flow = self._flow
        left, loop = NO_LOOP, flow.loop_of[block]
        frequency = self._frequencies[block]
        while loop != NO_LOOP and self._has_invariant_operands(instruction, loop, 0):
            header = flow.loops[loop].header
            is_sure = self._loops.runs_every_turn(block, loop)
            if not is_sure and frequency < _COLDEST_SHARE * self._frequencies[header]:
                break
            cost = 0 if instruction.op == "call" or self._frees_a_register(instruction) else 1
            if cost > self._budgets[loop] or not self._is_safe(instruction, loop, is_sure):
                break
            self._budgets[loop] -= cost
            frequency = self._frequencies[flow.dominator[header]]
            left, loop = loop, flow.loops[loop].parent
        return left

    def _has_invariant_operands(self, instruction: Instruction, loop: int, depth: int) -> bool:
        for value in instruction.arguments:
            if is_within(self._flow, self._homes[value], loop):
                free = self._free.get(value)
                if free is None or depth == _LONGEST_FREE_CHAIN:
                    return False
                if not self._has_invariant_operands(free, loop, depth + 1):
                    return False
        return True

    def _frees_a_register(self, instruction: Instruction) -> bool:
        """Whether it is the only use of an operand, which then need not live through the loop."""
        for value in instruction.arguments:
            if self._uses[value] != 1 or value in self._function.constants:
                continue
            if value not in self._free or self._frees_a_register(self._free[value]):
                return True
        return False

    def _is_safe(self, instruction: Instruction, loop: int, is_sure: bool) -> bool:
        effect, access = effect_of(instruction), instruction.access
        # A call may never return, and so guard what follows it.
        will_run = is_sure and not self._writes.has_call[loop]
        if access is None:
            if effect == "reads":
                return will_run and self._writes.writes_only_private(loop)
            return effect == "pure" or (effect == "traps" and will_run)
        pointer = instruction.arguments[0]
        if access.is_volatile or self._writes.may_change(loop, pointer, access):
            return False
        return will_run or self._is_readable(pointer, access)

    def _is_readable(self, pointer: int, access: Access) -> bool:
        addresses = self._addresses
        if not addresses.is_named(pointer) or addresses.base[pointer] != addresses.origin[pointer]:
            return False
        index = addresses.stack_object(pointer)
        if index == NO_OBJECT:
            size = self._data_sizes.get(self._function.constants[addresses.base[pointer]].symbol, 0)
        else:
            size = self._function.stack_objects[index].size
        return 0 <= addresses.displacement[pointer] <= size - access.size

    def _hoist(self, instruction: Instruction, loop: int) -> None:
        function = self._function
        for position, value in enumerate(instruction.arguments):
            if is_within(self._flow, self._homes[value], loop):
                free = self._free[value]
                result = function.new_value(function.value_types[value])
                self._hoist(Instruction(free.op, result, list(free.arguments)), loop)
                instruction.arguments[position] = result
        # With its line, a debugger would seem to step into the loop and back out.
        instruction.location = NO_LOCATION
        self.hoisted[loop].append(instruction)
