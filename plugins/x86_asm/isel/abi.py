"""Where arguments and results go: section 3.2.3 of the System V AMD64 ABI."""

from __future__ import annotations

from typing import Final, Literal, final

from c89.contracts.ir import Aggregate, Passed, Signature
from c89.contracts.ir_ops import VALUE_SIZES
from c89.contracts.machine import NONE
from c89.contracts.x86 import RAX, RCX, RDI, RDX, RSI, XMM0

Class = Literal["none", "integer", "sse", "x87", "x87up", "memory"]

INTEGER_ARGUMENTS: Final = [RDI, RSI, RDX, RCX, 8, 9]
SSE_ARGUMENT_COUNT: Final = 8


@final
class Part:
    """One eightbyte of a value, or what there is of it, and its register."""

    def __init__(self, offset: int, size: int, register: int) -> None:
        self.offset = offset
        self.size = size
        self.register = register

    def is_sse(self) -> bool:
        return self.register >= XMM0


@final
class Placement:
    """In the registers of `parts`, unless it has a `stack_offset`."""

    def __init__(self, parts: list[Part], stack_offset: int = NONE) -> None:
        self.parts = parts
        self.stack_offset = stack_offset


@final
class Convention:
    """The placements for one signature, and how many registers and bytes of stack they take."""

    def __init__(self, signature: Signature) -> None:
        result = signature.result
        classes: list[Class] = [] if result is None else classify(result)
        self.returns_in_memory = "memory" in classes
        self.returns_in_x87 = "x87" in classes
        self.result_parts: list[Part] = []
        if result is not None:
            self.result_parts = assign(result, classes, [RAX, RDX], XMM0)
        self.integer_count = 1 if self.returns_in_memory else 0
        self.sse_count = 0
        self.stack_size = 0
        self.stack_alignment = 1
        self.arguments = [self._place(passed) for passed in signature.parameters]

    def _place(self, passed: Passed) -> Placement:
        classes = classify(passed)
        integers = self.integer_count + classes.count("integer")
        sses = self.sse_count + classes.count("sse")
        fits = integers <= len(INTEGER_ARGUMENTS) and sses <= SSE_ARGUMENT_COUNT
        if fits and not is_passed_in_memory(classes):
            free = INTEGER_ARGUMENTS[self.integer_count :]
            parts = assign(passed, classes, free, XMM0 + self.sse_count)
            self.integer_count, self.sse_count = integers, sses
            return Placement(parts)
        offset = round_up(self.stack_size, stack_alignment(passed))
        self.stack_alignment = max(self.stack_alignment, stack_alignment(passed))
        self.stack_size = offset + round_up(size_of(passed), 8)
        return Placement([], offset)


def round_up(size: int, alignment: int) -> int:
    return (size + alignment - 1) // alignment * alignment


def size_of(passed: Passed) -> int:
    return VALUE_SIZES[passed.type] if passed.aggregate is None else passed.aggregate.size


def stack_alignment(passed: Passed) -> int:
    return max(8, size_of(passed) if passed.aggregate is None else passed.aggregate.alignment)


def is_passed_in_memory(classes: list[Class]) -> bool:
    return "memory" in classes or "x87" in classes


def assign(passed: Passed, classes: list[Class], integers: list[int], sse: int) -> list[Part]:
    """Hand out `integers` in order, and the xmm registers from `sse` on."""
    parts: list[Part] = []
    used = 0
    for index, each in enumerate(classes):
        size = min(8, size_of(passed) - 8 * index)
        if each == "integer":
            parts.append(Part(8 * index, size, integers[used]))
            used += 1
        elif each == "sse":
            parts.append(Part(8 * index, size, sse))
            sse += 1
    return parts


def classify(passed: Passed) -> list[Class]:
    """The class of each eightbyte, or just "memory"."""
    if passed.aggregate is not None:
        return _classify_aggregate(passed.aggregate)
    if passed.type == "f80":
        return ["x87", "x87up"]
    return ["sse"] if passed.type[0] == "f" else ["integer"]


def _classify_aggregate(aggregate: Aggregate) -> list[Class]:
    if aggregate.size > 16 or aggregate.in_memory:
        return ["memory"]
    classes: list[Class] = ["none" for _ in range(0, aggregate.size, 8)]
    for scalar in aggregate.scalars:
        index = scalar.offset // 8
        if scalar.type == "f80":
            classes[index] = _merge(classes[index], "x87")
            classes[index + 1] = _merge(classes[index + 1], "x87up")
        else:
            classes[index] = _merge(classes[index], "sse" if scalar.type[0] == "f" else "integer")
    if "memory" in classes or ("x87up" in classes) != ("x87" in classes):
        return ["memory"]
    return classes


def _merge(old: Class, new: Class) -> Class:
    if old == "none" or old == new:
        return new
    if old != "memory" and (old == "integer" or new == "integer"):
        return "integer"
    return "memory"
