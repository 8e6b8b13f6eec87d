"""Sparse conditional constant propagation (Wegman and Zadeck, 1991).

Blocks are visited as they are found to run, so a value has a state before any instruction uses it.
The state only falls: from a constant to VARYING. A use is looked at again only if it relied on a
constant, and a phi meets one input at a time, so the work is linear even at a huge join.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Constant, Function, Instruction
from c89.contracts.ir_ops import OPERATIONS
from c89.core.kit.folding import chosen_target, fold
from c89.core.kit.ir_editing import ConstantPool, end_with_jump, remove_unreachable_blocks
from c89.core.kit.ir_values import replace_values

# Any other state is the value of a constant.
_UNSEEN: Final = -1
_VARYING: Final = -2

_FOLDABLE: Final = frozenset(
    [op for op in OPERATIONS if OPERATIONS[op].effect in ("pure", "traps")]
)


def propagate_constants(function: Function) -> bool:
    """Returns whether any edge went."""
    solver = _Solver(function)
    solver.solve()
    states = solver.states
    replacements: dict[int, int] = {}
    changed_edges = False
    for number, block in enumerate(function.blocks):
        for phi in block.phis:
            if states[phi.result] >= 0:
                replacements[phi.result] = states[phi.result]
        for instruction in block.instructions:
            if instruction.result != NO_VALUE and states[instruction.result] >= 0:
                replacements[instruction.result] = states[instruction.result]
        if replacements:
            block.phis = [phi for phi in block.phis if phi.result not in replacements]
            block.instructions = [
                item for item in block.instructions if item.result not in replacements
            ]
        target = solver.only_target(number)
        if target is not None:
            end_with_jump(function, number, target)
            changed_edges = True
    if changed_edges:
        remove_unreachable_blocks(function)
    replace_values(function, replacements)
    return changed_edges


@final
class _Uses:
    """What relied on one value's being a constant."""

    def __init__(self) -> None:
        self.phis: list[int] = []
        self.instructions: list[Instruction] = []
        self.terminators: list[int] = []


@final
class _Solver:
    def __init__(self, function: Function) -> None:
        self._blocks = function.blocks
        self._types = function.value_types
        self._constants = function.constants
        self._pool = ConstantPool(function)
        self.states = [_UNSEEN] * len(function.value_types)
        for value in function.parameters:
            self.states[value] = _VARYING
        for value, constant in function.constants.items():
            self.states[value] = self._intern(value, constant)
        self._runs = [False] * len(function.blocks)
        self._blocks_to_visit = [0]
        self._fallen: list[int] = []
        self._uses: dict[int, _Uses] = {}

    def solve(self) -> None:
        while self._blocks_to_visit or self._fallen:
            if self._fallen:
                self._revisit_uses(self._fallen.pop())
                continue
            number = self._blocks_to_visit.pop()
            for instruction in self._blocks[number].instructions:
                if instruction.result != NO_VALUE:
                    self._visit_instruction(instruction)
            self._visit_terminator(number)

    def only_target(self, number: int) -> int | None:
        """Where the block goes, if it ends in a branch or a switch on a known integer."""
        terminator = self._blocks[number].terminator
        if not terminator.arguments or not terminator.targets:
            return None
        constant = self._constants.get(self.states[terminator.arguments[0]])
        if constant is None or constant.kind != "integer":
            return None
        return chosen_target(terminator, constant.number)

    def _intern(self, like: int, constant: Constant) -> int:
        return self._pool.get(self._types[like], constant.kind, constant.number, constant.symbol)

    def _uses_of(self, value: int) -> _Uses:
        uses = self._uses.get(value)
        if uses is None:
            uses = self._uses[value] = _Uses()
        return uses

    def _revisit_uses(self, value: int) -> None:
        uses = self._uses.pop(value, None)
        if uses is None:
            return
        for phi in uses.phis:
            self._meet(phi, value)
        for instruction in uses.instructions:
            self._visit_instruction(instruction)
        for number in uses.terminators:
            self._visit_terminator(number)

    def _lower(self, value: int, state: int) -> None:
        old = self.states[value]
        if old in (state, _VARYING):
            return
        if old == _UNSEEN:
            self.states[value] = state
        elif not self._is_undefined(state):
            self.states[value] = state if self._is_undefined(old) else _VARYING
            self._fallen.append(value)

    def _is_undefined(self, state: int) -> bool:
        """An undefined value may be taken to equal any constant that it meets."""
        return state >= 0 and self._constants[state].kind == "undefined"

    def _meet(self, phi: int, value: int) -> None:
        self._lower(phi, self.states[value])
        if self.states[phi] != _VARYING and value not in self._constants:
            self._uses_of(value).phis.append(phi)

    def _visit_instruction(self, instruction: Instruction) -> None:
        result = instruction.result
        self._lower(result, self._evaluate(instruction))
        if self.states[result] != _VARYING:
            for value in instruction.arguments:
                if value not in self._constants:
                    self._uses_of(value).instructions.append(instruction)

    def _evaluate(self, instruction: Instruction) -> int:
        if instruction.op not in _FOLDABLE:
            return _VARYING
        arguments = instruction.arguments
        for value in arguments:
            if self.states[value] == _VARYING:
                return _VARYING
        operands = [self._constants[self.states[value]] for value in arguments]
        types = self._types
        folded = fold(instruction.op, types[instruction.result], types[arguments[0]], operands)
        return _VARYING if folded is None else self._intern(instruction.result, folded)

    def _visit_terminator(self, number: int) -> None:
        terminator = self._blocks[number].terminator
        only = self.only_target(number)
        if only is not None:
            self._uses_of(terminator.arguments[0]).terminators.append(number)
            self._follow_edge(number, only)
            return
        for target in dict.fromkeys(terminator.targets):
            self._follow_edge(number, target)

    def _follow_edge(self, source: int, target: int) -> None:
        for phi in self._blocks[target].phis:
            self._meet(phi.result, phi.incoming[source])
        if not self._runs[target]:
            self._runs[target] = True
            self._blocks_to_visit.append(target)
