"""Bounds on a nest's integers, which say how narrow a lane can hold each one whole.

They do not trust `no_wrap`, since a lane may compute what its turn would have skipped.
"""

from __future__ import annotations

from typing import final

from c89.contracts.ir import Instruction
from c89.contracts.ir_ops import VALUE_SIZES
from c89.plugins.x86_asm.isel.facts import COMPARISONS, EXTENDED_SIZES
from c89.plugins.x86_asm.vectors.nests import Nest
from c89.plugins.x86_asm.vectors.strides import Strides

Range = tuple[int, int]


def whole_range(size: int, is_signed: bool) -> Range:
    count = 1 << 8 * size
    return (-count // 2, count // 2 - 1) if is_signed else (0, count - 1)


def _is_within(inner: Range, outer: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


@final
class Ranges:
    """`turns` is how many the nest makes, if that is known."""

    def __init__(
        self,
        nest: Nest,
        strides: Strides,
        definitions: list[Instruction | None],
        turns: int | None,
    ) -> None:
        self._nest = nest
        self._known: dict[int, Range] = {}
        self._sources: dict[int, int] = {}
        for counter in strides.counters:
            start, form = nest.number(counter.start), strides.of(counter.value)
            if start is not None and form is not None:
                if turns is not None:
                    last = start + form.stride * (turns - 1)
                    self._note(counter.value, (min(start, last), max(start, last)))
                elif form.is_exact and form.stride > 0 and self.size(counter.value) == 4:
                    self._note(counter.value, (start, whole_range(4, True)[1]))
        for instruction in nest.instructions:
            for value in instruction.arguments:
                if value not in nest.definitions and value < len(definitions):
                    self._define(definitions[value])
            if instruction.op != "store":
                self._define(instruction)
                self._sources[instruction.result] = self._find_source(instruction)

    def size(self, value: int) -> int:
        return VALUE_SIZES[self._nest.function.value_types[value]]

    def of(self, value: int) -> Range:
        number = self._nest.number(value)
        if number is not None:
            return number, number
        return self._known.get(value) or whole_range(self.size(value), True)

    def fits(self, value: int, width: int, is_signed: bool) -> bool:
        return _is_within(self.of(value), whole_range(width, is_signed))

    def is_negative(self, value: int) -> bool:
        """Whether it may be."""
        return self.of(value)[0] < 0

    def is_truth(self, value: int) -> bool:
        return _is_within(self.of(value), (0, 1))

    def natural_width(self, value: int) -> int:
        """The narrowest lane that holds it whole, and is no narrower than what it is made from."""
        width = self._sources.get(value, 1)
        while not self.fits(value, width, self.is_negative(value)):
            width *= 2
        return width

    def _find_source(self, instruction: Instruction) -> int:
        if instruction.access is not None:
            return instruction.access.size
        widest = max([self._sources.get(value, 1) for value in instruction.arguments])
        return min(widest, self.size(instruction.result))

    def _note(self, value: int, bounds: Range) -> None:
        if _is_within(bounds, whole_range(self.size(value), True)):
            self._known[value] = bounds

    def _define(self, instruction: Instruction | None) -> None:
        if (
            instruction is not None
            and self._nest.function.value_types[instruction.result][0] == "i"
        ):
            bounds = self._derive(instruction)
            if bounds is not None:
                self._note(instruction.result, bounds)

    def _derive(self, instruction: Instruction) -> Range | None:
        op, access = instruction.op, instruction.access
        if access is not None:
            return whole_range(access.size, access.type[0] != "u")
        if op in COMPARISONS:
            return 0, 1
        left, right = self.of(instruction.arguments[0]), self.of(instruction.arguments[-1])
        if op in EXTENDED_SIZES:
            whole = whole_range(EXTENDED_SIZES[op], op[0] == "s")
            return left if _is_within(left, whole) else whole
        if op == "copy" or op == "trunc":
            return left
        if op == "select":
            left = self.of(instruction.arguments[1])
            return min(left[0], right[0]), max(left[1], right[1])
        if op == "shl" or op == "lshr" or op == "ashr":
            return _shifted(op, left, right, self.size(instruction.result))
        return _arithmetic(op, left, right)


def _shifted(op: str, value: Range, places: Range, size: int) -> Range | None:
    if places[0] != places[1]:
        return None
    count = places[0] % (8 * size)
    if op == "shl":
        return value[0] << count, value[1] << count
    if op == "lshr" and value[0] < 0:
        value = whole_range(size, False)
    return value[0] >> count, value[1] >> count


def _arithmetic(op: str, left: Range, right: Range) -> Range | None:
    if op == "add":
        return left[0] + right[0], left[1] + right[1]
    if op == "sub":
        return left[0] - right[1], left[1] - right[0]
    if op == "neg":
        return -left[1], -left[0]
    if op == "not":
        return ~left[1], ~left[0]
    if op == "mul":
        corners = [one * other for one in left for other in right]
        return min(corners), max(corners)
    if op == "and" and (left[0] >= 0 or right[0] >= 0):
        return 0, min([high for low, high in (left, right) if low >= 0])
    if op == "and" or op == "or" or op == "xor":
        limit = 1 << max(left[1], right[1], ~left[0], ~right[0]).bit_length()
        return -limit if left[0] < 0 or right[0] < 0 else 0, limit - 1
    return None
