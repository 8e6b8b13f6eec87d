"""A function's code as rows of text, each with its source line.

The text forms number values and blocks afresh each time, so that one deleted instruction would
change every row after it. Here a value keeps the number that it has in memory, and a block or a
stack object keeps the name of the one that it most resembles in the listing before.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from c89.contracts.ir import NO_VALUE, Function
from c89.contracts.machine import MachineFunction, RegisterFile
from c89.contracts.regalloc import Allocation
from c89.contracts.text import ir, machine
from c89.core.explore.sources import NO_LINE, LineFinder
from c89.core.kit.ir_editing import block_targets

Row = tuple[str, int]

_VALUE = re.compile(r'"[^"]*"|%(\d+)')
_LABEL = re.compile(r'"[^"]*"|(?<![\w@.$])b(\d+)\b')
_STACK_OBJECT = re.compile(r'"[^"]*"|(?<![\w@.$])\$(\d+)')
_BLOCK_START = re.compile(r"b\d+[:(]")
_PHI_INPUTS = re.compile(r"(?<= = phi \[).*(?=\])")
_MOVE_INDENT = "    "


@dataclass
class Listing:
    """Each of `blocks` starts with its label's row. `targets` index them."""

    heading: list[Row]
    blocks: list[list[Row]]
    targets: list[list[int]]

    def rows(self) -> list[Row]:
        return self.heading + [row for block in self.blocks for row in block]


def ir_listing(function: Function, lines: LineFinder) -> Listing:
    defined = function.parameters.copy()
    locations = []
    for block in function.blocks:
        defined += [phi.result for phi in block.phis]
        defined += [step.result for step in block.instructions if step.result != NO_VALUE]
        own = [step.location for step in block.instructions] + [block.terminator.location]
        locations.append([0] * len(block.phis) + own)
    text = _VALUE.sub(
        lambda found: found[0] if found[1] is None else f"%{defined[int(found[1])]}",
        ir.render_function(function).removesuffix("}\n").replace(" {\n", "\n", 1),
    )
    return _listing(text, function, locations, block_targets(function), lines)


def machine_listing(
    function: MachineFunction,
    registers: RegisterFile,
    lines: LineFinder,
    allocation: Allocation | None = None,
) -> Listing:
    text = machine.render_function(function, registers, allocation)
    locations = [[step.location for step in block.instructions] for block in function.blocks]
    targets = [block.successors.copy() for block in function.blocks]
    return _listing(text, function, locations, targets, lines)


def is_move(text: str) -> bool:
    """Whether a row of allocated code is one that the allocator added."""
    return text.startswith(_MOVE_INDENT)


def _listing(
    text: str,
    function: Function | MachineFunction,
    locations: list[list[int]],
    targets: list[list[int]],
    lines: LineFinder,
) -> Listing:
    title, *rest = text.removesuffix("\n").split("\n")
    heading = [(title, lines.of_location(function.location, function))]
    blocks: list[list[Row]] = []
    remaining: Iterator[int] = iter(())
    for row in rest:
        if _BLOCK_START.match(row):
            remaining = iter(locations[len(blocks)])
            blocks.append([(row, NO_LINE)])
        elif not blocks:
            heading.append((row, NO_LINE))
        else:
            location = 0 if is_move(row) else next(remaining, 0)
            blocks[-1].append((row, lines.of_location(location, function)))
    return Listing(heading, blocks, targets)


class Labeller:
    """Carries the names of blocks and stack objects from one listing of a function to the next."""

    def __init__(self) -> None:
        self._labels_of: dict[Row, list[int]] = {}
        self._unused = 0
        self._objects_like: dict[str, list[int]] = {}
        self._unused_objects = count()

    def relabel(self, listing: Listing) -> Listing:
        marks = [[_mark(row) for row in block[1:]] for block in listing.blocks]
        labels = self._choose(marks)
        self._labels_of = {}
        for label, block in zip(labels, marks):
            for mark in block:
                self._labels_of.setdefault(mark, []).append(label)
        objects = self._number_objects(listing.heading)
        heading, *blocks = (
            [(_with_labels(_with_objects(text, objects), labels), line) for text, line in rows]
            for rows in [listing.heading, *listing.blocks]
        )
        return Listing(heading, blocks, listing.targets)

    def _number_objects(self, heading: list[Row]) -> list[int]:
        earlier, self._objects_like = self._objects_like, {}
        numbers = []
        for text, _ in heading:
            if text.startswith("  $"):
                description = text.partition(" = ")[2]
                alike = earlier.get(description)
                numbers.append(alike.pop(0) if alike else next(self._unused_objects))
                self._objects_like.setdefault(description, []).append(numbers[-1])
        return numbers

    def _choose(self, marks: list[list[Row]]) -> list[int]:
        votes: Counter[tuple[int, int]] = Counter()
        for number, block in enumerate(marks):
            # Of rows that are alike, such as bare jumps, each is taken for the next in order.
            for mark in block:
                earlier = self._labels_of.get(mark)
                if earlier:
                    votes[number, earlier.pop(0)] += 1 if mark[0].startswith("  jump") else 2
        chosen, taken = {0: 0}, {0}
        for (number, label), _ in votes.most_common():
            if number not in chosen and label not in taken:
                chosen[number] = label
                taken.add(label)
        for number in range(len(marks)):
            if number not in chosen:
                self._unused += 1
                chosen[number] = self._unused
        return [chosen[number] for number in range(len(marks))]


def _mark(row: Row) -> Row:
    """What stays of a row while its operands change: its result, or else its operation."""
    text, line = row
    end = text.find(" ", 2)
    return (text if end < 0 else text[:end]), line


def _with_objects(text: str, numbers: list[int]) -> str:
    if "$" not in text:
        return text
    return _STACK_OBJECT.sub(
        lambda found: found[0] if found[1] is None else f"${numbers[int(found[1])]}", text
    )


def _with_labels(text: str, labels: list[int]) -> str:
    if "b" not in text:
        return text
    text = _LABEL.sub(
        lambda found: found[0] if found[1] is None else f"b{labels[int(found[1])]}", text
    )
    return _PHI_INPUTS.sub(_in_order_of_labels, text) if " = phi " in text else text


def _in_order_of_labels(inputs: re.Match[str]) -> str:
    return ", ".join(sorted(inputs[0].split(", "), key=lambda each: (each.find(":"), each)))
