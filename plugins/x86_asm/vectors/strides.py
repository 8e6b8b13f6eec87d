"""The values that are the same in every turn of a nest, or change by a constant stride.

Scalar code can work such a value out for any one turn. All other values are *varying*.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Instruction
from c89.core.kit.addresses import Addresses
from c89.core.kit.ir_editing import wrap
from c89.plugins.x86_asm.vectors.nests import Nest, Recurrence

_LONGEST_STRIDE: Final = 1 << 20


@final
class Form:
    """`constant + stride * turn`, plus what each of `terms` is in the first turn times its factor.

    An i32 stands for its sign extension if the form `is_exact`, and else only modulo 2**32. The
    stride holds only while the arguments of `extensions` do not wrap round. A form that `is_inner`
    also moves with the inner loop. `origin` is the pointer whose object a pointer keeps.
    """

    def __init__(self, terms: dict[int, int], constant: int, stride: int, origin: int) -> None:
        self.terms = terms
        self.constant = constant
        self.stride = stride
        self.origin = origin
        self.is_exact = True
        self.is_inner = False
        self.needs_load = False
        self.extensions: list[Instruction] = []

    def is_invariant(self) -> bool:
        return self.stride == 0 and not self.is_inner

    def distance_to(self, other: Form) -> int | None:
        """How much greater the other is, if that is the same in every turn."""
        if self.terms == other.terms and self.stride == other.stride:
            return wrap(other.constant - self.constant, "i64")
        return None

    def inherit(self, source: Form) -> Form:
        self.is_inner = self.is_inner or source.is_inner
        self.needs_load = self.needs_load or source.needs_load
        self.extensions += [each for each in source.extensions if each not in self.extensions]
        return self


@final
class Strides:
    """`counters` and `inner_counters` are the recurrences that have a form.

    A load from an address without a stride has none itself, which holds if no store reaches it.
    """

    def __init__(self, nest: Nest, addresses: Addresses) -> None:
        self._nest = nest
        self._addresses = addresses
        self._types = nest.function.value_types
        self._forms: dict[int, Form] = {}
        self.counters = [each for each in nest.recurrences if self._add_counter(each)]
        self.inner_counters: list[Recurrence] = []
        for index, stage in enumerate(nest.stages):
            if index == 1:
                inner = nest.inner_recurrences
                self.inner_counters = [each for each in inner if self._add_inner_counter(each)]
            for instruction in stage:
                form = None if instruction.result == NO_VALUE else self._derive(instruction)
                if form is not None and abs(form.stride) < _LONGEST_STRIDE:
                    self._forms[instruction.result] = form

    def of(self, value: int) -> Form | None:
        if value in self._nest.definitions:
            return self._forms.get(value)
        number = self._nest.number(value)
        if number is not None:
            return Form({}, number, 0, NO_VALUE)
        addresses = self._addresses
        if self._types[value] != "ptr" or value >= len(addresses.base):
            return Form({value: 1}, 0, 0, NO_VALUE)
        terms = {addresses.base[value]: 1}
        return Form(terms, addresses.displacement[value], 0, addresses.origin[value])

    def _update_of(self, recurrence: Recurrence) -> Instruction | None:
        update = self._nest.definitions.get(recurrence.following)
        if update is None or (update.op != "add" and update.op != "offset"):
            return None
        return update if update.arguments[0] == recurrence.value else None

    def _add_counter(self, recurrence: Recurrence) -> bool:
        update, start = self._update_of(recurrence), self.of(recurrence.start)
        if update is None or start is None:
            return False
        step = self._nest.number(update.arguments[1])
        if not step or abs(step) >= _LONGEST_STRIDE:
            return False
        form = self._forms[recurrence.value] = Form(start.terms, start.constant, step, start.origin)
        form.is_exact = self._cannot_wrap(update)
        return True

    def _add_inner_counter(self, recurrence: Recurrence) -> bool:
        update, start = self._update_of(recurrence), self.of(recurrence.start)
        if update is None or start is None or update.arguments[1] in self._nest.definitions:
            return False
        form = Form({recurrence.value: 1}, 0, start.stride, start.origin).inherit(start)
        form.is_exact = start.stride == 0 or (start.is_exact and self._cannot_wrap(update))
        form.is_inner = True
        self._forms[recurrence.value] = form
        return True

    def _cannot_wrap(self, instruction: Instruction) -> bool:
        """Wrapping round in 64 bits does no harm, since addresses do the same."""
        return instruction.no_wrap or self._types[instruction.result] != "i32"

    def _derive(self, instruction: Instruction) -> Form | None:
        if instruction.op == "select" and self._types[instruction.result][0] == "f":
            # Flattening makes these, but the scalar IR has no such operation.
            return None
        operands: list[Form] = []
        for value in instruction.arguments:
            operand = self.of(value)
            if operand is None:
                return None
            operands.append(operand)
        form = self._linear(instruction, operands)
        if any(operand.stride for operand in operands):
            # Strides that cancel out may do so only until one of them wraps round.
            form = form if form is not None and form.stride else None
        elif form is None or not form.is_exact:
            form = Form({instruction.result: 1}, 0, 0, NO_VALUE)
            form.needs_load = instruction.op == "load"
        if form is not None:
            for operand in operands:
                form.inherit(operand)
        return form

    def _linear(self, instruction: Instruction, operands: list[Form]) -> Form | None:
        op, left, right = instruction.op, operands[0], operands[-1]
        if op == "sext" or op == "zext":
            return _extended(instruction, left)
        number = self._nest.number(instruction.arguments[-1])
        if op == "add" or op == "offset" or op == "sub":
            form = _sum(left, 1, right, -1 if op == "sub" else 1)
        elif op == "mul" and number is not None:
            form = _sum(left, number, right, 0)
        elif op == "shl" and number is not None and 0 <= number < 31:
            form = _sum(left, 1 << number, right, 0)
        elif op == "neg" or op == "trunc":
            form = _sum(left, -1 if op == "neg" else 1, right, 0)
        else:
            return None
        form.is_exact = left.is_exact and right.is_exact and self._cannot_wrap(instruction)
        return form


def _sum(left: Form, left_factor: int, right: Form, right_factor: int) -> Form:
    terms = {value: factor * left_factor for value, factor in left.terms.items()}
    if right_factor:
        for value, factor in right.terms.items():
            terms[value] = terms.get(value, 0) + factor * right_factor
    constant = left.constant * left_factor + right.constant * right_factor
    stride = left.stride * left_factor + right.stride * right_factor
    return Form(terms, constant, stride, left.origin)


def _extended(extension: Instruction, source: Form) -> Form | None:
    is_never_negative = not source.terms and source.constant >= 0 and source.stride >= 0
    if source.is_exact and (extension.op == "sext" or is_never_negative):
        return Form(source.terms, source.constant, source.stride, NO_VALUE)
    if source.stride == 0 or source.is_inner:
        return None
    form = Form({extension.result: 1}, 0, source.stride, NO_VALUE)
    form.extensions.append(extension)
    return form
