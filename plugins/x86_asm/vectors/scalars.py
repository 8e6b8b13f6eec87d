"""The scalar IR round a vector loop: new arithmetic, and a nest's values as in one chosen turn."""

from __future__ import annotations

from typing import final

from c89.contracts.ir import NO_VALUE, Instruction
from c89.contracts.ir_ops import Op, ValueType
from c89.core.kit.folding import fold
from c89.plugins.x86_asm.vectors.nests import Nest, Unfit
from c89.plugins.x86_asm.vectors.strides import Strides


@final
class Scalars:
    """Instructions go to the end of `code`, unless they fold."""

    def __init__(self, nest: Nest) -> None:
        self.nest = nest
        self.code: list[Instruction] = []
        self._types = nest.function.value_types
        self._sums: dict[int, tuple[int, int]] = {}

    def emit(self, op: Op, type: ValueType, operands: list[int]) -> int:
        nest, constants = self.nest, self.nest.function.constants
        if all(value in constants for value in operands):
            known = fold(op, type, self._types[operands[0]], [constants[each] for each in operands])
            if known is not None:
                return nest.pool.get(type, known.kind, known.number, known.symbol)
        if (op == "add" or op == "offset") and nest.number(operands[1]) == 0:
            return operands[0]
        if op == "add" and nest.number(operands[0]) == 0:
            return operands[1]
        result = nest.function.new_value(type)
        self.code.append(Instruction(op, result, operands, nest.branch.location))
        return result

    def with_number(self, op: Op, value: int, number: int) -> int:
        """Arithmetic on an integer."""
        type = self._types[value]
        if number == (1 if op == "mul" else 0) and op != "and":
            return value
        return self.emit(op, type, [value, self.nest.pool.integer(type, number)])

    def plus(self, value: int, number: int) -> int:
        """A sum that takes in any constant that the value already has from here."""
        value, earlier = self._sums.get(value, (value, 0))
        total = self.with_number("add", value, earlier + number)
        self._sums[total] = value, earlier + number
        return total

    def difference(self, left: int, right: int) -> int:
        left, right = self.as_integer(left), self.as_integer(right)
        number = self.nest.number(right)
        if number is not None:
            return self.plus(left, -number)
        return self.emit("sub", self._types[left], [left, right])

    def as_integer(self, value: int) -> int:
        return self.emit("bitcast", "i64", [value]) if self._types[value] == "ptr" else value

    def advanced(self, start: int, stride: int, turns: int) -> int:
        """`start + stride * turns`, in the type of `start`."""
        type = self._types[start]
        distance = self.with_number("mul", turns, stride)
        if type == "i32":
            distance = self.emit("trunc", type, [distance])
        return self.emit("offset" if type == "ptr" else "add", type, [start, distance])


@final
class Turn:
    """Copies the code of values that have a form, given what the counters are.

    Invariants come from the `first` turn, whose code must run before this one's.
    """

    def __init__(
        self, scalars: Scalars, strides: Strides, counters: dict[int, int], first: Turn | None
    ) -> None:
        self.scalars = scalars
        self.values = counters
        self._strides = strides
        self._first = first

    def value(self, original: int) -> int:
        nest = self.scalars.nest
        if original not in nest.definitions:
            return original
        copy = self.values.get(original, NO_VALUE)
        if copy != NO_VALUE:
            return copy
        definition, form = nest.definitions[original], self._strides.of(original)
        if definition is None:
            raise Unfit
        if self._first is not None and form is not None and form.is_invariant():
            return self._first.value(original)
        operands = [self.value(each) for each in definition.arguments]
        type = nest.function.value_types[original]
        if definition.op == "load":
            copy = nest.function.new_value(type)
            load = Instruction(
                "load", copy, operands, definition.location, False, definition.access
            )
            self.scalars.code.append(load)
        else:
            copy = self.scalars.emit(definition.op, type, operands)
        self.values[original] = copy
        return copy
