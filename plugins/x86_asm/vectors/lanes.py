"""Makes the vectors of a nest's values, on demand.

One vector holds all the turns' lanes of the narrowest width, so a value in wider lanes has several
*parts*. A lane holds the low bytes of its value. Most operations need no more of their operands
than is wanted of their result, so C's promotions to `int` mostly cost nothing.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Instruction
from c89.plugins.x86_asm.isel.facts import COMPARISONS, EXTENDED_SIZES
from c89.plugins.x86_asm.vectors import packed
from c89.plugins.x86_asm.vectors.code import VECTOR_SIZE, Carried, Code
from c89.plugins.x86_asm.vectors.guards import Reference
from c89.plugins.x86_asm.vectors.nests import Nest, Unfit
from c89.plugins.x86_asm.vectors.packed import FLOATING_KINDS, Mask
from c89.plugins.x86_asm.vectors.ranges import Ranges
from c89.plugins.x86_asm.vectors.strides import Strides

_COMBINING: Final = {"offset": "add", **{op: op for op in "add sub and or xor".split()}}
_FLOATING: Final = frozenset("fadd fsub fmul fdiv fneg fabs".split())
_FLOATING_TESTS: Final = {"eq": "eq", "ne": "neq", "lt": "lt", "le": "le", "gt": "lt", "ge": "le"}


@final
class Lanes:
    """Lanes are in the order of memory, so the first turn has the last if most addresses fall.

    `computed` are the values that have cost an operation.
    """

    def __init__(
        self,
        nest: Nest,
        strides: Strides,
        ranges: Ranges,
        references: list[Reference],
        narrowest: int,
    ) -> None:
        self.code = Code()
        self.count = VECTOR_SIZE // narrowest
        self.computed: set[int] = set()
        self._nest = nest
        self._strides = strides
        self._ranges = ranges
        self.narrowest = narrowest
        self._types = nest.function.value_types
        self._references = {each.instruction: each for each in references}
        self._goes_down = sum([each.form.stride for each in references]) < 0
        self._parts: dict[tuple[int, int, int], int] = {}
        self._masks: dict[tuple[int, int, int], Mask] = {}
        self._counters: list[tuple[Carried, int, int]] = []

    def parts(self, value: int, width: int) -> list[int]:
        if width < self.narrowest:
            raise Unfit
        return [self.part(value, width, index) for index in range(width // self.narrowest)]

    def part(self, value: int, width: int, index: int) -> int:
        key = (value, width, index)
        if key not in self._parts:
            self._parts[key] = self._make(value, width, index)
        return self._parts[key]

    def carry(self, value: int, index: int, start: int) -> Carried:
        """Give a recurrence of the inner loop one of its parts."""
        carried = self.code.carry(start, True)
        self._parts[value, self._ranges.size(value), index] = carried.vector
        return carried

    def store(self, reference: Reference, vectors: list[int]) -> None:
        for index, vector in enumerate(vectors):
            turned = self._in_order_of(reference, vector)
            self.code.store(turned, reference.pointer, self._displacement(reference, index))

    def step_counters(self) -> None:
        for carried, distance, width in self._counters:
            carried.following = packed.with_number(
                self.code, "add", carried.vector, distance, width
            )

    def _lowest_lane(self, value: int, width: int) -> int:
        """A vector that starts with a value that is the same in all lanes' turns."""
        form = self._strides.of(value)
        assert form is not None
        opcode = "int64_to_vector" if width == 8 else "int32_to_vector"
        return self.code.from_scalar(opcode, value, form.is_invariant())

    def _in_order_of(self, reference: Reference, vector: int) -> int:
        if (reference.form.stride < 0) == self._goes_down:
            return vector
        return packed.reverse(self.code, vector, reference.size)

    def _displacement(self, reference: Reference, index: int) -> int:
        """From the first turn's element to a part."""
        goes_down, size = reference.form.stride < 0, reference.size
        if goes_down != self._goes_down:
            index = size // self.narrowest - 1 - index
        if reference.skips:
            return 2 * index * VECTOR_SIZE
        return index * VECTOR_SIZE - (size * (self.count - 1) if goes_down else 0)

    def _is_uniform(self, value: int) -> bool:
        form = self._strides.of(value)
        return form is not None and form.stride == 0

    def _definition(self, value: int) -> Instruction | None:
        """That of a value that differs from lane to lane."""
        return None if self._is_uniform(value) else self._nest.definitions.get(value)

    def _make(self, value: int, width: int, index: int) -> int:
        ranges = self._ranges
        if not width <= ranges.size(value) <= 8:
            raise Unfit
        if self._is_uniform(value):
            return self._spread(value, width)
        definition = self._nest.definitions[value]
        if definition is not None and definition.op in COMPARISONS:
            mask, is_inverted = self._mask(value, width, index)
            one = self.code.constant([1], width)
            return self.code.compute("pandn" if is_inverted else "pand", [mask, one])
        if definition is None and self._strides.of(value) is not None:
            return self._counter(value, width, index)
        least = ranges.size(value) if definition is None else self._least_width(definition)
        if width > max(self.narrowest, least, ranges.natural_width(value)):
            half = self.part(value, width // 2, index // 2)
            is_signed = ranges.is_negative(value)
            return packed.extend(self.code, half, width // 2, index % 2 == 1, is_signed)
        if width < least:
            return self._truncate(value, width, index)
        assert definition is not None
        outer, self.code.location = self.code.location, definition.location
        vector = self._compute(definition, width, index)
        self.code.location = outer
        return vector

    def _spread(self, value: int, width: int) -> int:
        constant, form = self._nest.function.constants.get(value), self._strides.of(value)
        if constant is not None and constant.kind != "global" and constant.kind != "stack":
            return self.code.constant([constant.number], width)
        if self._types[value][0] == "f" and form is not None:
            opcode = "spreadss" if width == 4 else "spreadsd"
            return self.code.from_scalar(opcode, value, form.is_invariant())
        return packed.spread(self.code, self._lowest_lane(value, width), width)

    def _counter(self, value: int, width: int, index: int) -> int:
        code, form = self.code, self._strides.of(value)
        counter = next((each for each in self._strides.counters if each.value == value), None)
        if counter is None or form is None:
            raise Unfit
        count = VECTOR_SIZE // width
        if index:
            distance = index * count * (-form.stride if self._goes_down else form.stride)
            return packed.with_number(code, "add", self.part(value, width, 0), distance, width)
        turns = [self.count - 1 - lane if self._goes_down else lane for lane in range(count)]
        number = self._nest.number(counter.start)
        start = code.constant([(number or 0) + turn * form.stride for turn in turns], width)
        if number is None:
            start = packed.combine(code, "add", start, self._spread(counter.start, width), width)
        carried = code.carry(start, False)
        self._counters.append((carried, self.count * form.stride, width))
        return carried.vector

    def _least_width(self, instruction: Instruction) -> int:
        """The narrowest lanes in which it can be done."""
        op, ranges = instruction.op, self._ranges
        size = ranges.size(instruction.result)
        if instruction.access is not None:
            return instruction.access.size
        if self._types[instruction.result][0] == "f" or op == "ftosi":
            return size
        if op == "shl" or op == "lshr" or op == "ashr":
            source, places = instruction.arguments
            if self._high_product(instruction) is not None:
                return 2
            if self._nest.number(places) is None or (op == "lshr" and ranges.is_negative(source)):
                return size
            return 1 if op == "shl" else ranges.natural_width(source)
        return 2 if op == "mul" else 1

    def _truncate(self, value: int, width: int, index: int) -> int:
        code, wide = self.code, 2 * width
        low, high = self.part(value, wide, 2 * index), self.part(value, wide, 2 * index + 1)
        if width == 4 or self._ranges.fits(value, width, True):
            return packed.pack(code, low, high, wide)
        if width == 2 or not self._ranges.fits(value, 1, False):
            low = packed.extend_in_place(code, low, width, wide, width == 2)
            high = packed.extend_in_place(code, high, width, wide, width == 2)
        return code.compute("packssdw" if width == 2 else "packuswb", [low, high])

    def _compute(self, instruction: Instruction, width: int, index: int) -> int:
        code, op, source = self.code, instruction.op, instruction.arguments[0]
        if op == "copy" or op == "trunc" or op == "bitcast":
            return self.part(source, width, index)
        if op in EXTENDED_SIZES:
            vector, size = self.part(source, width, index), EXTENDED_SIZES[op]
            if width <= size or self._ranges.fits(source, size, op[0] == "s"):
                return vector
            return packed.extend_in_place(code, vector, size, width, op[0] == "s")
        self.computed.add(instruction.result)
        if op == "load":
            return self._load(self._references[instruction], index)
        if op in _COMBINING:
            return self._combine(instruction, width, index)
        if op in _FLOATING:
            return self._floating(instruction, width, index)
        if op == "mul":
            return self._multiply(instruction, width, index)
        if op == "shl" or op == "lshr" or op == "ashr":
            return self._shift(instruction, width, index)
        if op == "select":
            return self._select(instruction, width, index)
        if op == "neg":
            zero = code.constant([0], width)
            return packed.combine(code, "sub", zero, self.part(source, width, index), width)
        if op == "not":
            return packed.with_number(code, "xor", self.part(source, width, index), -1, width)
        return self._convert(instruction, width, index)

    def _load(self, reference: Reference, index: int) -> int:
        code, displacement = self.code, self._displacement(reference, index)
        vector = code.load(reference.pointer, displacement)
        if reference.skips:
            # This ends with the last element that is wanted, which may end its array.
            rest = code.load(reference.pointer, displacement + VECTOR_SIZE - reference.size)
            vector = packed.evens_then_odds(code, vector, rest)
        return self._in_order_of(reference, vector)

    def _combine(self, instruction: Instruction, width: int, index: int) -> int:
        code, op = self.code, _COMBINING[instruction.op]
        left, right = instruction.arguments
        vector = self.part(left, width, index)
        definition = self._definition(right)
        if op == "add" and definition is not None and definition.op in COMPARISONS:
            mask, is_inverted = self._mask(right, width, index)
            if not is_inverted:
                return packed.combine(code, "sub", vector, mask, width)
        return packed.combine(code, op, vector, self.part(right, width, index), width)

    def _multiply(self, instruction: Instruction, width: int, index: int) -> int:
        code, ranges = self.code, self._ranges
        left, right = instruction.arguments
        one, number = self.part(left, width, index), self._nest.number(right)
        if number is not None and width > 2:
            product = packed.multiply_by_shifts(code, one, number, width)
            if product is not None:
                return product
        other = self.part(right, width, index)
        if width == 8 and ranges.fits(left, 4, False) and ranges.fits(right, 4, False):
            return code.compute("pmuludq", [one, other])
        if width == 4 and ranges.fits(left, 2, True) and ranges.fits(right, 2, True):
            if ranges.is_negative(left) and ranges.is_negative(right):
                other = packed.extend_in_place(code, other, 2, 4, False)
            return code.compute("pmaddwd", [one, other])
        return packed.multiply(code, one, other, width)

    def _high_product(self, shift: Instruction) -> tuple[int, int, int] | None:
        """The shift as `value * factor >> 16 >> places` on 16 bits, like a small division."""
        product, places = (
            self._definition(shift.arguments[0]),
            self._nest.number(shift.arguments[1]),
        )
        if shift.op == "shl" or product is None or product.op != "mul" or places is None:
            return None
        value, factor = product.arguments[0], self._nest.number(product.arguments[1])
        if factor is None or self.narrowest > 2 or not 0 < places < 32:
            return None
        factor <<= max(0, 16 - places)
        if not 0 < factor <= 0xFFFF or not self._ranges.fits(value, 2, False):
            return None
        if self._ranges.is_negative(product.result) or self._ranges.natural_width(value) > 2:
            return None
        return value, factor, max(0, places - 16)

    def _shift(self, instruction: Instruction, width: int, index: int) -> int:
        high_product = self._high_product(instruction) if width == 2 else None
        if high_product is not None:
            value, factor, rest = high_product
            factors = [self.part(value, 2, index), self.code.constant([factor], 2)]
            return packed.shift(self.code, "lshr", self.code.compute("pmulhuw", factors), rest, 2)
        source, places = instruction.arguments
        op: str = instruction.op
        if op == "ashr" and not self._ranges.is_negative(source):
            op = "lshr"
        vector, number = self.part(source, width, index), self._nest.number(places)
        if number is not None:
            bits = 8 * self._ranges.size(source)
            return packed.shift(self.code, op, vector, number % bits, width)
        if not self._is_uniform(places):
            raise Unfit
        count = self._lowest_lane(places, 4)
        return packed.shift_by_vector(self.code, op, vector, count, width)

    def _floating(self, instruction: Instruction, width: int, index: int) -> int:
        op, sign = instruction.op, 1 << 8 * width - 1
        operands = [self.part(each, width, index) for each in instruction.arguments]
        if op == "fneg":
            return packed.with_number(self.code, "xor", operands[0], sign, width)
        if op == "fabs":
            return packed.with_number(self.code, "and", operands[0], sign - 1, width)
        if (op == "fadd" or op == "fmul") and self.code.is_invariant[operands[0]]:
            operands.reverse()
        return self.code.compute(op[1:] + FLOATING_KINDS[width], operands)

    def _convert(self, instruction: Instruction, width: int, index: int) -> int:
        code, op, source = self.code, instruction.op, instruction.arguments[0]
        if op == "sitof" or op == "uitof":
            if not self._ranges.fits(source, 4, True) or self.narrowest > 4:
                raise Unfit
            if op == "uitof" and self._ranges.is_negative(source):
                raise Unfit
            if width == 4:
                return code.compute("cvtdq2ps", [self.part(source, 4, index)])
            return self._to_doubles("cvtdq2pd", source, index)
        if op == "fconvert" and self._types[source] == "f32" and self.narrowest <= 4:
            return self._to_doubles("cvtps2pd", source, index)
        if (op != "fconvert" and op != "ftosi") or width != 4:
            raise Unfit
        if self._types[source] == "f32":
            return code.compute("cvttps2dq", [self.part(source, 4, index)])
        opcode = "cvttpd2dq" if op == "ftosi" else "cvtpd2ps"
        halves = [code.compute(opcode, [self.part(source, 8, 2 * index + each)]) for each in (0, 1)]
        return code.compute("punpcklqdq", halves)

    def _to_doubles(self, opcode: str, source: int, index: int) -> int:
        vector = self.part(source, 4, index // 2)
        half = packed.second_lane(self.code, vector, 8) if index % 2 else vector
        return self.code.compute(opcode, [half])

    def _select(self, instruction: Instruction, width: int, index: int) -> int:
        condition, taken, other = instruction.arguments
        arms = [self.part(taken, width, index), self.part(other, width, index)]
        test = self._definition(condition)
        if test and test.op in ("fgt", "flt") and self._ranges.size(test.arguments[0]) == width:
            # With a NaN or two zeros these give their second operand, as the select does.
            sides = [self.part(each, width, index) for each in test.arguments]
            if arms in (sides, sides[::-1]):
                name = "max" if (test.op == "fgt") == (arms == sides) else "min"
                return self.code.compute(name + FLOATING_KINDS[width], arms)
        mask, is_inverted = self._mask(condition, width, index)
        return packed.blend(self.code, mask, arms[is_inverted], arms[not is_inverted])

    def _mask(self, value: int, width: int, index: int) -> Mask:
        ranges, test = self._ranges, self._definition(value)
        if test is None or test.op not in COMPARISONS:
            if test and test.op in ("and", "or") and all(map(ranges.is_truth, test.arguments)):
                return self._joined_masks(test, width, index)
            zero = self._nest.pool.integer(self._types[value], 0)
            return self._compare("ne", value, zero, width, index)
        left, right = test.arguments
        if (test.op == "eq" or test.op == "ne") and self._nest.number(right) == 0:
            mask, is_inverted = self._mask(left, width, index)
            return mask, is_inverted != (test.op == "eq")
        self.computed.add(value)
        return self._compare(test.op, left, right, width, index)

    def _joined_masks(self, test: Instruction, width: int, index: int) -> Mask:
        key = (test.result, width, index)
        if key not in self._masks:
            one, other = [self._mask(each, width, index) for each in test.arguments]
            self._masks[key] = packed.join_masks(self.code, test.op == "and", one, other)
            self.computed.add(test.result)
        return self._masks[key]

    def _compare(self, op: str, left: int, right: int, width: int, index: int) -> Mask:
        code, own = self.code, self._comparing_width(op, left, right)
        if width > own:
            half, is_inverted = self._compare(op, left, right, width // 2, index // 2)
            return packed.interleave(code, half, half, width // 2, index % 2 == 1), is_inverted
        if width < own:
            low, is_inverted = self._compare(op, left, right, 2 * width, 2 * index)
            high, _ = self._compare(op, left, right, 2 * width, 2 * index + 1)
            return packed.pack(code, low, high, 2 * width), is_inverted
        one, other = self.part(left, width, index), self.part(right, width, index)
        if op == "eq" or op == "ne":
            return packed.equal(code, one, other, width), op == "ne"
        relation = op[1:]
        if op[0] == "f":
            opcode = f"cmp{_FLOATING_TESTS[relation]}{FLOATING_KINDS[width]}"
            return code.compute(opcode, [other, one] if op[1] == "g" else [one, other]), False
        is_signed = all(
            self._ranges.fits(each, width, True)
            and (op[0] == "s" or not self._ranges.is_negative(each))
            for each in (left, right)
        )
        if relation == "lt" or relation == "ge":
            one, other = other, one
        return packed.greater(code, one, other, width, is_signed), relation[1] == "e"

    def _comparing_width(self, op: str, left: int, right: int) -> int:
        """Lanes that hold both sides whole, and with the same kind of sign."""
        ranges = self._ranges
        if op[0] == "f":
            width = ranges.size(left)
        else:
            width = min(4, max(ranges.natural_width(left), ranges.natural_width(right)))
            is_signed = ranges.is_negative(left) or ranges.is_negative(right)
            while not all(ranges.fits(each, width, is_signed) for each in (left, right)):
                width *= 2
        return max(width, self.narrowest)
