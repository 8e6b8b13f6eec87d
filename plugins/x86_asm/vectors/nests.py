"""The shapes of loop whose turns can run side by side, each brought to straight code.

One shape is an inner loop that is left only from its end; branches inside it become selects. The
other is a loop round one such loop, as in a matrix product. Its turns go through that one in step.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import NO_LOCATION, NO_VALUE, Function, Instruction, Phi
from c89.contracts.ir_ops import OPERATIONS, Op, ValueType
from c89.core.kit.ir_editing import ConstantPool

MOST_BLOCKS: Final = 12
_MOST_INSTRUCTIONS: Final = 120
_ALWAYS: Final = NO_VALUE


@final
class Unfit(Exception):
    """The loop stays as it is."""


@final
class Recurrence:
    """A phi of a loop's header: `value` is `start` in the first turn, and then `following`."""

    def __init__(self, phi: Phi, latch: int) -> None:
        self.value = phi.result
        self.following = phi.incoming[latch]
        self.start = next(value for source, value in phi.incoming.items() if source != latch)


@final
class Nest:
    """`stages` is the code of a turn: one list, or those before, in and after the inner loop.

    `definitions` has the values that a turn defines, with None for a recurrence. `guessed` are the
    loads that some turns would not have made.
    """

    def __init__(
        self, function: Function, pool: ConstantPool, blocks: list[int], entry: int
    ) -> None:
        self.function = function
        self.pool = pool
        self.blocks = blocks
        self.entry = entry
        self.header = blocks[0]
        self.latch = blocks[-1]
        self.branch = function.blocks[self.latch].terminator
        self.inner_branch = self.branch
        if self.branch.op != "branch" or self.branch.targets.count(self.header) != 1:
            raise Unfit
        self.repeats_if_true = self.branch.targets[0] == self.header
        self.recurrences = [Recurrence(phi, self.latch) for phi in function.blocks[blocks[0]].phis]
        self.inner_recurrences: list[Recurrence] = []
        self.stages: list[list[Instruction]] = []
        self.instructions: list[Instruction] = []
        self.definitions: dict[int, Instruction | None] = {}
        self.guessed: list[Instruction] = []

    def add_stage(self, code: list[Instruction]) -> None:
        self.stages.append(code)
        self.instructions += code
        for each in self.recurrences + self.inner_recurrences:
            self.definitions[each.value] = None
        for instruction in code:
            if instruction.result != NO_VALUE:
                self.definitions[instruction.result] = instruction

    def number(self, value: int) -> int | None:
        constant = self.function.constants.get(value)
        return constant.number if constant is not None and constant.kind == "integer" else None


def is_plain(function: Function, blocks: list[int]) -> bool:
    """Whether the code is short, and only computes, loads and stores, with no risk of a trap."""
    count = 0
    for number in blocks:
        code = function.blocks[number].instructions
        count += len(code)
        if count > _MOST_INSTRUCTIONS:
            return False
        for instruction in code:
            access = instruction.access
            if instruction.op == "load" or instruction.op == "store":
                if access is None or access.is_volatile or access.type == "f80":
                    return False
            elif OPERATIONS[instruction.op].effect != "pure":
                return False
    return True


def add_nested_stages(nest: Nest) -> None:
    """For a loop of three blocks, of which the second is a loop by itself."""
    before, inner, after = [nest.function.blocks[number] for number in nest.blocks]
    targets = inner.terminator.targets
    if before.terminator.op != "jump" or inner.terminator.op != "branch" or after.phis:
        raise Unfit
    if targets != nest.blocks[1:]:
        raise Unfit
    nest.inner_branch = inner.terminator
    nest.inner_recurrences = [Recurrence(phi, nest.blocks[1]) for phi in inner.phis]
    for block in before, inner, after:
        nest.add_stage(block.instructions)


@final
class Flattening:
    """Gives an inner loop its one stage. Each edge has a condition, which is 0 or 1."""

    def __init__(self, nest: Nest, flow: ControlFlow) -> None:
        self._nest = nest
        self._flow = flow
        self._code: list[Instruction] = []
        self._edges: dict[tuple[int, int], int] = {}

    def run(self) -> None:
        nest = self._nest
        sure = [nest.latch]
        while sure[-1] != nest.header:
            sure.append(self._flow.dominator[sure[-1]])
        for number in nest.blocks:
            block = nest.function.blocks[number]
            if number != nest.header:
                for phi in block.phis:
                    self._choose(phi, number)
            self._code += block.instructions
            if number not in sure:
                if any(instruction.op == "store" for instruction in block.instructions):
                    raise Unfit
                nest.guessed += [each for each in block.instructions if each.op == "load"]
            if number != nest.latch:
                self._leave(number, _ALWAYS if number in sure else self._reaches(number))
        nest.add_stage(self._code)

    def _choose(self, phi: Phi, block: int) -> None:
        type = self._nest.function.value_types[phi.result]
        sources = list(phi.incoming)
        value = phi.incoming[sources.pop()]
        for source in sources:
            operands = [self._edges[source, block], phi.incoming[source], value]
            value = self._add("select", type, operands)
        self._code.append(Instruction("copy", phi.result, [value]))

    def _reaches(self, block: int) -> int:
        conditions = [self._edges[source, block] for source in self._flow.predecessors[block]]
        either = conditions.pop()
        for condition in conditions:
            either = self._add("or", "i32", [either, condition])
        return either

    def _leave(self, block: int, condition: int) -> None:
        terminator = self._nest.function.blocks[block].terminator
        targets = terminator.targets
        if not targets or any(target not in self._nest.blocks for target in targets):
            raise Unfit
        if terminator.op == "jump":
            self._edges[block, targets[0]] = condition
            return
        if terminator.op != "branch" or targets[0] == targets[1]:
            raise Unfit
        operands = [terminator.arguments[0], self._nest.pool.integer("i32", 0)]
        for target in targets:
            taken = self._add("ne" if target == targets[0] else "eq", "i32", operands)
            if condition != _ALWAYS:
                taken = self._add("and", "i32", [condition, taken])
            self._edges[block, target] = taken

    def _add(self, op: Op, type: ValueType, operands: list[int]) -> int:
        result = self._nest.function.new_value(type)
        location = self._code[-1].location if self._code else NO_LOCATION
        self._code.append(Instruction(op, result, operands, location))
        return result
