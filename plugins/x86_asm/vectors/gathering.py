"""The vector code of a reduction: one vector of subtotals, in lanes as narrow as will do."""

from __future__ import annotations

from typing import final

from c89.contracts.ir import Instruction
from c89.plugins.x86_asm.isel.facts import EXTENDED_SIZES
from c89.plugins.x86_asm.vectors import packed
from c89.plugins.x86_asm.vectors.lanes import Lanes
from c89.plugins.x86_asm.vectors.nests import Nest
from c89.plugins.x86_asm.vectors.ranges import Ranges, whole_range
from c89.plugins.x86_asm.vectors.reductions import ORDERS, Reduction


@final
class Gathering:
    """Making one ends a turn's code with the gathering of its term."""

    def __init__(self, nest: Nest, ranges: Ranges, lanes: Lanes, reduction: Reduction) -> None:
        self._nest = nest
        self._ranges = ranges
        self._lanes = lanes
        self._reduction = reduction
        kind, term = reduction.kind, reduction.term
        width = ranges.size(term) if kind == "add" else ranges.natural_width(term)
        if reduction.narrowing is not None:
            width = min(width, EXTENDED_SIZES[reduction.narrowing])
        self._width = width = max(width, lanes.narrowest)
        self._is_signed = kind[0] == "s" and ranges.fits(term, width, True)
        nothing = -1 if kind == "and" else 0
        if kind in ORDERS:
            nothing = whole_range(width, self._is_signed)[kind[1] == "l"]
        carried = lanes.code.carry(lanes.code.constant([nothing], width), False)
        vectors = self._subtotals() if kind == "add" and width >= 4 else []
        self._total = carried.vector
        for vector in vectors or lanes.parts(term, width):
            self._total = self._join(self._total, vector)
        carried.following = self._total

    def finish(self) -> None:
        code, reduction, width = self._lanes.code, self._reduction, self._width
        vector, half = self._total, 8
        while half >= width:
            vector = self._join(vector, packed.second_lane(code, vector, half))
            half //= 2
        size = self._ranges.size(reduction.gathered)
        while width < size:
            vector = packed.extend(
                code, vector, width, False, self._ranges.is_negative(reduction.term)
            )
            width *= 2
        code.to_scalar(f"vector_to_int{8 * size}", vector, reduction.gathered)

    def _join(self, total: int, vector: int) -> int:
        code, kind = self._lanes.code, self._reduction.kind
        if kind in ORDERS:
            return packed.extreme(code, kind[1] == "g", total, vector, self._width, self._is_signed)
        return packed.combine(code, kind, total, vector, self._width)

    def _subtotals(self) -> list[int]:
        """Fewer vectors with the term's sum, if an instruction can add neighbouring lanes."""
        lanes, ranges, term = self._lanes, self._ranges, self._reduction.term
        code = lanes.code
        if lanes.narrowest == 1:
            sides = self._sides_of_distance(term)
            if sides and all(ranges.fits(each, 1, False) for each in sides):
                return [code.compute("psadbw", [lanes.part(each, 1, 0) for each in sides])]
            if ranges.natural_width(term) == 1 and not ranges.is_negative(term):
                return [code.compute("psadbw", [lanes.part(term, 1, 0), code.constant([0], 1)])]
        product = self._made_by(term, "mul")
        factors = product.arguments if product else [term, self._nest.pool.integer("i32", 1)]
        if self._width != 4 or lanes.narrowest > 2:
            return []
        if not all(ranges.fits(each, 2, True) for each in factors):
            return []
        pairs = zip(lanes.parts(factors[0], 2), lanes.parts(factors[1], 2))
        return [code.compute("pmaddwd", [one, other]) for one, other in pairs]

    def _sides_of_distance(self, value: int) -> list[int]:
        """The `a` and `b` of `abs(a - b)`."""
        choice = self._made_by(value, "select")
        if choice is None:
            return []
        condition, negated, plain = choice.arguments
        test, negation = self._made_by(condition, "slt"), self._made_by(negated, "neg")
        difference = self._made_by(plain, "sub")
        if test is None or negation is None or difference is None:
            return []
        is_of_sign = test.arguments[0] == plain and self._nest.number(test.arguments[1]) == 0
        return difference.arguments if is_of_sign and negation.arguments == [plain] else []

    def _made_by(self, value: int, op: str) -> Instruction | None:
        definition = self._nest.definitions.get(value)
        return definition if definition is not None and definition.op == op else None
