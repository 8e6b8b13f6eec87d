"""The shapes of loop whose turns can run side by side, each brought to straight code.

One shape is an inner loop that is left only from its end; branches inside it become selects. The
other is a loop round one such loop, as in a matrix product. Its turns go through that one in step.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Function, Instruction, Phi
from c89.contracts.ir_ops import OPERATIONS, Op, ValueType
from c89.core.kit.ir_editing import ConstantPool

MOST_BLOCKS: Final = 12
_MOST_INSTRUCTIONS: Final = 120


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

    def append(self, op: Op, type: ValueType, operands: list[int]) -> int:
        """Add an instruction to the end of the turn."""
        instruction = Instruction(op, self.function.new_value(type), operands, self.branch.location)
        self.stages[-1].append(instruction)
        self.instructions.append(instruction)
        self.definitions[instruction.result] = instruction
        return instruction.result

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
        nest.add_stage(list(block.instructions))
