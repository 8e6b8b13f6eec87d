"""A path on which a read misses its value.

`values` knows only that there is one. To find it, the question "is this value in this location?" is
carried backwards from the read, nearest blocks first, until some step answers no.
"""

from __future__ import annotations

from collections import deque
from typing import final

from c89.contracts.checkers.regalloc.steps import Step
from c89.contracts.machine import NONE, MachineFunction
from c89.contracts.regalloc import Allocation, Location, Move


@final
class Write:
    """`step` puts `value` in `location`, or with NONE clobbers it. A move or copy has a source."""

    def __init__(
        self, step: Step, value: int, location: Location, source: Location | None = None
    ) -> None:
        self.step = step
        self.value = value
        self.location = location
        self.source = source


@final
class _Question:
    """Is `value` in `location` at the start of `block`? `later` is the question that led to it."""

    def __init__(self, block: int, value: int, location: Location, later: _Question | None) -> None:
        self.block = block
        self.value = value
        self.location = location
        self.later = later
        self.answer: bool | None = None


@final
class History:
    """What happened before a step, in an allocation that has passed `FormCheck`."""

    def __init__(
        self, function: MachineFunction, allocation: Allocation, steps: list[list[Step]]
    ) -> None:
        self.function = function
        self.allocation = allocation
        self.steps = steps
        # Breadth first, so that each block's first predecessor leads back to the entry.
        self.predecessors: list[list[int]] = [[] for _ in function.blocks]
        pending = deque([0])
        while pending:
            block = pending.popleft()
            for successor in function.blocks[block].successors:
                if not self.predecessors[successor]:
                    pending.append(successor)
                self.predecessors[successor].append(block)

    def failing_path(self, read: Step, value: int, location: Location) -> list[int]:
        """Its blocks, from the read's back to the entry; or none, if the value is never missing."""
        first = _Question(read.block, value, location, None)
        self._carry_back(first, self.leading_to(read))
        pending = deque([first])
        seen: set[tuple[int, int, int, int]] = set()
        while pending:
            question = pending.popleft()
            if question.answer:
                continue
            if question.answer is not None or question.block == 0:
                return self._path_through(question)
            for block in self.predecessors[question.block]:
                name = self.argument_for(question.value, block, question.block)
                key = (block, question.block, name, question.location)
                if key not in seen:
                    seen.add(key)
                    earlier = _Question(block, name, question.location, question)
                    self._carry_back(earlier, self.leaving_for(block, question.block))
                    pending.append(earlier)
        return []

    def leading_to(self, step: Step) -> list[Step]:
        """The steps of its block that run before it, latest first."""
        steps = self.leaving_for(step.block, step.target)
        return steps[[each.is_same(step) for each in steps].index(True) + 1 :]

    def leaving_for(self, block: int, target: int) -> list[Step]:
        """The steps from the start of `block` to the start of `target`, latest first."""
        return [step for step in reversed(self.steps[block]) if step.target in (NONE, target)]

    def argument_for(self, value: int, block: int, target: int) -> int:
        """The name in `block` of what is called `value` in `target`."""
        parameters = self.function.blocks[target].parameters
        if value not in parameters:
            return value
        return self.function.blocks[block].arguments[parameters.index(value)]

    def writes(self, step: Step) -> list[Write]:
        """Its definitions or its moves."""
        moves: list[Move] | None = step.moves
        if moves is not None:
            return [Write(step, move.value, move.destination, move.source) for move in moves]
        instruction = self.function.blocks[step.block].instructions[step.index]
        row = self.allocation.locations[step.block][step.index]
        if instruction.is_copy:
            return [Write(step, instruction.operands[0].value, row[0], row[1])]
        return [
            Write(step, operand.value, location)
            for operand, location in zip(instruction.operands, row)
            if operand.is_definition
        ]

    def write_to(self, step: Step, location: Location) -> Write | None:
        for write in self.writes(step):
            if write.location == location:
                return write
        if step.moves is None and location >= 0:
            instruction = self.function.blocks[step.block].instructions[step.index]
            if instruction.clobbers >> location & 1:
                return Write(step, NONE, location)
        return None

    def _carry_back(self, question: _Question, steps: list[Step]) -> None:
        for step in steps:
            write = self.write_to(step, question.location)
            if write is not None and write.value == question.value:
                question.answer = True
            elif write is not None:
                self._carry_through(question, write)
            if question.answer is None and step.moves is None:
                self._carry_past_definition(question, step)
            if question.answer is not None:
                return

    def _carry_through(self, question: _Question, write: Write) -> None:
        """A move of one value takes along any other name for the same bytes."""
        values = self.function.values
        source = write.source
        if source is None:
            question.answer = False
            return
        width = values[write.value].width
        if write.step.moves is None:
            if source == write.location:
                return
            copy = self.function.blocks[write.step.block].instructions[write.step.index]
            width = min(width, values[copy.operands[1].value].width)
        if values[question.value].width <= width:
            question.location = source
        else:
            question.answer = False

    def _carry_past_definition(self, question: _Question, step: Step) -> None:
        """A value that is defined elsewhere is also in its home, and wherever its original is."""
        if all(write.value != question.value for write in self.writes(step)):
            return
        values = self.function.values
        value = values[question.value]
        instruction = self.function.blocks[step.block].instructions[step.index]
        home = self.allocation.slots[~question.location].home if question.location < 0 else NONE
        if home != NONE and home == value.home:
            question.answer = True
        elif instruction.is_copy and value.width <= values[instruction.operands[1].value].width:
            question.value = instruction.operands[1].value
        else:
            question.answer = False

    def _path_through(self, question: _Question) -> list[int]:
        path: list[int] = []
        current: _Question | None = question
        while current is not None:
            path.append(current.block)
            current = current.later
        path.reverse()
        while path[-1] != 0:
            path.append(self.predecessors[path[-1]][0])
        return path
