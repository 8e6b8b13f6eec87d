"""Turns a fault into a message: one line that says it all, and then the code, with marks."""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.checkers.regalloc.excerpt import Mark, excerpt
from c89.contracts.checkers.regalloc.history import History, Write
from c89.contracts.checkers.regalloc.steps import Fault, Step, steps_by_block
from c89.contracts.machine import NONE, MachineFunction, RegisterFile
from c89.contracts.regalloc import Allocation, Location
from c89.contracts.text.machine import location_name, render_function

_LONGEST_PATH: Final = 8


@final
class Explanation:
    """For one fault. The `marks` are gathered latest first."""

    def __init__(
        self,
        function: MachineFunction,
        registers: RegisterFile,
        allocation: Allocation,
        fault: Fault,
    ) -> None:
        self.function = function
        self.registers = registers
        self.allocation = allocation
        self.fault = fault
        self.steps = steps_by_block(function, allocation)
        self.marks: list[Mark] = []
        self.blocks: list[int] = []

    def of_form(self) -> str:
        fault = self.fault
        self._mark(fault.step, fault.value, fault.location, "")
        return self._message(fault.detail)

    def of_read(self) -> str:
        """The fault's `detail` says where the value is instead, if that is known."""
        fault = self.fault
        read = f"v{fault.value} is read from {self._name(fault.location)}"
        self._mark(fault.step, fault.value, fault.location, read)
        history = History(self.function, self.allocation, self.steps)
        path = history.failing_path(fault.step, fault.value, fault.location)
        content = self._content(self._retrace(history, path)) if path else "may not hold it"
        if len(self.marks) > 1:
            for number, mark in enumerate(reversed(self.marks)):
                mark.note = f"({number + 1}) {mark.note}"
        elsewhere = f"; {fault.detail}" if fault.detail else ""
        return self._message(f"{read}, which {content}{elsewhere}")

    def _retrace(self, history: History, path: list[int]) -> Write | None:
        """Mark where the value was last put, and the location's last write, which is returned."""
        value = self.fault.value
        is_placed = False
        culprit: Write | None = None
        for position, block in enumerate(path):
            self.blocks.append(block)
            if position == 0:
                steps = history.leading_to(self.fault.step)
            else:
                steps = history.leaving_for(block, path[position - 1])
                if not is_placed:
                    value = self._follow_argument(history, value, block, path[position - 1])
            for step in steps:
                if culprit is None:
                    culprit = history.write_to(step, self.fault.location)
                    if culprit is not None:
                        self._mark_write(culprit)
                is_placed = is_placed or self._mark_placing(history, step, value)
                if is_placed and culprit is not None:
                    return culprit
        return culprit

    def _follow_argument(self, history: History, value: int, block: int, target: int) -> int:
        argument = history.argument_for(value, block, target)
        if argument != value and len(self.marks) < 4:
            last = Step(block, len(self.function.blocks[block].instructions) - 1)
            self.marks.append(Mark(last, rf"\bv{argument}\b", f"v{argument} becomes v{value}"))
        return argument

    def _mark_placing(self, history: History, step: Step, value: int) -> bool:
        """Mark the step if it defines or moves the value."""
        for write in history.writes(step):
            if write.value == value:
                self._mark_write(write)
                return True
        if step.moves is None and not self.allocation.locations[step.block][step.index]:
            operands = self.function.blocks[step.block].instructions[step.index].operands
            if operands and operands[0].value == value:
                self.marks.append(Mark(step, r"\(dropped\)", f"v{value} is not made"))
                return True
        return False

    def _mark_write(self, write: Write) -> None:
        name = self._name(write.location)
        if write.value == NONE:
            self.marks.append(Mark(write.step, r"clobbers(?=\()", f"{name} is clobbered"))
        else:
            self._mark(write.step, write.value, write.location, f"v{write.value} is put in {name}")

    def _mark(self, step: Step, value: int, location: Location, note: str) -> None:
        """Under the operand or the move that has this value in this location."""
        name = re.escape(self._name(location))
        pattern = rf"\bv{value}(@{name}| {name} -> \S*\w| \S+ -> {name})(?!\w)"
        self.marks.append(Mark(step, "" if value == NONE else pattern, note))

    def _content(self, culprit: Write | None) -> str:
        if culprit is None:
            return "nothing has written"
        place = culprit.step.describe(self.function)
        if culprit.value == NONE:
            return f"was clobbered at {place}"
        age = "an earlier " if culprit.value == self.fault.value else ""
        cause = "" if culprit.step.moves is None else "a move at "
        return f"holds {age}v{culprit.value}, put there by {cause}{place}"

    def _message(self, detail: str) -> str:
        lines = [f"{self.fault.step.describe(self.function)}: {detail}"]
        if len(self.blocks) > 1:
            names = [f"b{block}" for block in reversed(self.blocks)]
            if len(names) > _LONGEST_PATH:
                names = [*names[: _LONGEST_PATH // 2], "...", *names[-_LONGEST_PATH // 2 :]]
            lines.append(f"  on the path {' -> '.join(names)}:")
        text = render_function(self.function, self.registers, self.allocation)
        return "\n".join(lines + excerpt(text, self.steps, self.marks[::-1]))

    def _name(self, location: Location) -> str:
        return location_name(location, self.registers)
