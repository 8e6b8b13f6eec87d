"""The signed range in which an integer value must lie, and the bits that it may have set.

Both are worked out on demand, from the definitions a few steps back. The range `of` a value holds
wherever it is used; the guards of the block in hand may narrow it `here`.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Function, Instruction, Phi
from c89.contracts.ir_ops import ValueType
from c89.core.kit.folding import FLOAT_COMPARISONS, SWAPPED, width_of
from c89.plugins.pass_simplify.guards import Guard, Guards

Range = tuple[int, int]

NARROW_RANGES: Final[dict[str, Range]] = {
    "s8": (-0x80, 0x7F),
    "u8": (0, 0xFF),
    "s16": (-0x8000, 0x7FFF),
    "u16": (0, 0xFFFF),
    "sext8": (-0x80, 0x7F),
    "zext8": (0, 0xFF),
    "sext16": (-0x8000, 0x7FFF),
    "zext16": (0, 0xFFFF),
}
"""What each narrow load and each narrow extension can give."""

_I32: Final = (-(1 << 31), (1 << 31) - 1)
_I64: Final = (-(1 << 63), (1 << 63) - 1)
_DEEPEST: Final = 6
_MOST_PHI_INPUTS: Final = 8


def whole_range(type: ValueType) -> Range:
    return _I32 if type == "i32" else _I64


def _ones_up_to(number: int) -> int:
    return (1 << number.bit_length()) - 1


@final
class Ranges:
    """`definitions` may grow. `divisions` has the division that each expansion stands for."""

    def __init__(
        self, function: Function, flow: ControlFlow, definitions: list[Instruction | None]
    ) -> None:
        self.guards = Guards(function, flow, definitions)
        self.block = 0
        self._types = function.value_types
        self._constants = function.constants
        self._definitions = definitions
        self._phis = {
            phi.result: (phi, number)
            for number, block in enumerate(function.blocks)
            for phi in block.phis
        }
        self._known: dict[int, Range] = {}
        self.divisions: dict[int, Instruction] = {}

    def number(self, value: int) -> int | None:
        """The value, if it is an integer constant."""
        constant = self._constants.get(value)
        return constant.number if constant is not None and constant.kind == "integer" else None

    def lies_within(self, value: int, low: int, high: int) -> bool:
        least, most = self.here(value)
        return low <= least and most <= high

    def is_non_negative(self, value: int) -> bool:
        return self.here(value)[0] >= 0

    def is_boolean(self, value: int) -> bool:
        return self.lies_within(value, 0, 1)

    def here(self, value: int) -> Range:
        if not self.guards.has_any(value):
            return self.of(value)
        return self._narrow(self.of(value), self.guards.in_block(value, self.block), 0)

    def is_multiple(self, value: int, power: int) -> bool:
        """Whether a guard has shown that a power of two divides the value."""
        for guard in self.guards.in_block(value, self.block):
            if guard.op == "and" and ~(self.number(guard.other) or 0) & power - 1 == 0:
                return True
        return False

    def possible_bits(self, value: int, depth: int = 0) -> int:
        """A mask, extended by its sign, of the bits that may be 1."""
        number = self.number(value)
        if number is not None:
            return number
        low, high = self.of(value)
        bits = _ones_up_to(high) if low >= 0 else -1
        definition = self._definitions[value]
        if definition is None or depth == _DEEPEST // 2:
            return bits
        left, right = definition.arguments[0], definition.arguments[-1]
        if definition.op == "and":
            return self.possible_bits(left, depth + 1) & self.possible_bits(right, depth + 1)
        if definition.op == "or" or definition.op == "xor":
            return self.possible_bits(left, depth + 1) | self.possible_bits(right, depth + 1)
        count = self.number(right)
        if definition.op == "shl" and count is not None:
            return bits & (-1 << count % width_of(self._types[value]))
        return bits

    def of(self, value: int, depth: int = 0) -> Range:
        known = self._known.get(value)
        if known is not None:
            return known
        number = self.number(value)
        if number is not None:
            return number, number
        whole = whole_range(self._types[value])
        if depth == _DEEPEST or self._types[value] == "ptr":
            return whole
        # A cycle of phis finds this entry, and so ends.
        found = self._known[value] = whole
        definition = self.divisions.get(value) or self._definitions[value]
        if definition is not None:
            found = self.of_instruction(definition, depth + 1)
        elif value in self._phis:
            phi, block = self._phis[value]
            found = self._of_phi(phi, block, whole, depth + 1)
        self._known[value] = found
        return found

    def of_instruction(self, instruction: Instruction, depth: int = 0) -> Range:
        whole = whole_range(self._types[instruction.result])
        exact = self._before_wrapping(instruction, depth)
        if exact is None:
            return whole
        low, high = max(exact[0], whole[0]), min(exact[1], whole[1])
        fits = low == exact[0] and high == exact[1]
        return (low, high) if fits or (instruction.no_wrap and low <= high) else whole

    def _of_phi(self, phi: Phi, block: int, whole: Range, depth: int) -> Range:
        if len(phi.incoming) > _MOST_PHI_INPUTS:
            return whole
        low, high = whole[1], whole[0]
        for source, value in phi.incoming.items():
            guards = self.guards.on_edge(value, source, block)
            step = self._step(phi.result, value)
            if step is None:
                least, most = self._narrow(self.of(value, depth), guards, depth)
                low, high = min(low, least), max(high, most)
            elif step > 0:
                high = max(high, self._narrow(whole, guards, depth)[1])
            elif step < 0:
                low = min(low, self._narrow(whole, guards, depth)[0])
        return (low, high) if low <= high else whole

    def _narrow(self, known: Range, guards: list[Guard], depth: int) -> Range:
        low, high = known
        for guard in guards:
            op = guard.op
            if op == "and":
                continue
            least, most = self.of(guard.other, depth)
            margin = 1 if op.endswith("t") else 0
            if op == "eq":
                low, high = max(low, least), min(high, most)
            elif op == "ne":
                if least == most:
                    low, high = low + (low == least), high - (high == least)
            elif op == "slt" or op == "sle":
                high = min(high, most - margin)
            elif op == "sgt" or op == "sge":
                low = max(low, least + margin)
            elif (op == "ult" or op == "ule") and least >= 0:
                low, high = max(low, 0), min(high, most - margin)
        return (low, high) if low <= high else known

    def _step(self, counter: int, value: int) -> int | None:
        """How far `value` is from `counter`, if it is a constant step that cannot wrap."""
        if value == counter:
            return 0
        step = self._definitions[value]
        if step is None or step.op != "add" or not step.no_wrap or step.arguments[0] != counter:
            return None
        return self.number(step.arguments[1])

    def _before_wrapping(self, instruction: Instruction, depth: int) -> Range | None:
        op, arguments = instruction.op, instruction.arguments
        if instruction.access is not None:
            return NARROW_RANGES.get(instruction.access.type)
        if op in SWAPPED or op in FLOAT_COMPARISONS:
            return 0, 1
        if op in NARROW_RANGES:
            return NARROW_RANGES[op]
        if op == "select":
            first, second = self.of(arguments[1], depth), self.of(arguments[2], depth)
            return min(first[0], second[0]), max(first[1], second[1])
        source = self._types[arguments[0]]
        if source != "i32" and source != "i64":
            return None
        left = self.of(arguments[0], depth)
        if op == "sext" or op == "trunc" or op == "copy":
            return left
        if op == "zext":
            return left if left[0] >= 0 else (0, 0xFFFF_FFFF)
        if len(arguments) != 2:
            return None
        right = self.of(arguments[1], depth)
        if op == "shl" or op == "lshr" or op == "ashr":
            return _of_shift(op, left, right, width_of(source))
        return _of_binary(op, left, right)


def _of_shift(op: str, left: Range, count: Range, width: int) -> Range | None:
    low, high = left
    if count[0] != count[1]:
        return (0, high) if op != "shl" and low >= 0 else None
    places = count[0] % width
    if op == "shl":
        return low << places, high << places
    if op == "ashr" or low >= 0:
        return low >> places, high >> places
    return 0, (1 << width - places) - 1


def _of_binary(op: str, left: Range, right: Range) -> Range | None:
    low, high = left
    least, most = right
    if op == "add":
        return low + least, high + most
    if op == "sub":
        return low - most, high - least
    if op == "mul":
        corners = [low * least, low * most, high * least, high * most]
        return min(corners), max(corners)
    if op == "and" and (low >= 0 or least >= 0):
        return 0, most if low < 0 else high if least < 0 else min(high, most)
    if (op == "or" or op == "xor") and low >= 0 and least >= 0:
        return 0, _ones_up_to(max(high, most))
    if (op == "urem" or op == "srem") and least > 0:
        return 0 if op == "urem" or low >= 0 else 1 - most, most - 1
    if (op == "udiv" or op == "sdiv") and least > 0 and low >= 0:
        return 0, high // least
    return None
