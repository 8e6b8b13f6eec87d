"""Recurrences that only gather integers, so that each lane may gather a share of its own.

Floating ones never qualify, because another order would round differently.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Instruction
from c89.contracts.ir_ops import Op
from c89.core.kit.folding import SWAPPED
from c89.plugins.x86_asm.isel.facts import EXTENDED_SIZES
from c89.plugins.x86_asm.vectors.nests import Nest, Recurrence, Unfit
from c89.plugins.x86_asm.vectors.scalars import Scalars

ORDERS: Final = frozenset("slt sle sgt sge ult ule ugt uge".split())
_KINDS: Final[dict[Op, Op]] = {"add": "add", "sub": "add", "and": "and", "or": "or", "xor": "xor"}
_NARROWINGS: Final = frozenset("sext8 zext8 sext16 zext16".split())


@final
class Reduction:
    """Each turn brings a `term`, whatever the turns before it have gathered.

    `kind` is add, and, or or xor, or else the comparison that the term to keep wins. `chain` has
    the values that depend on what was gathered, and nothing else reads them. With a `narrowing`,
    only the low bytes are kept. `gathered` is a new value, for what all the lanes come to.
    """

    def __init__(self, nest: Nest, recurrence: Recurrence) -> None:
        self._nest = nest
        self._type = nest.function.value_types[recurrence.value]
        self.recurrence = recurrence
        self.gathered = nest.function.new_value(self._type)
        self.chain = {recurrence.value}
        links: list[Instruction] = []
        for instruction in nest.instructions:
            if not self.chain.isdisjoint(instruction.arguments):
                self.chain.add(instruction.result)
                links.append(instruction)
        if self._type[0] != "i" or not links or links[-1].result != recurrence.following:
            raise Unfit
        for inner in nest.inner_recurrences:
            if inner.start in self.chain or inner.following in self.chain:
                raise Unfit
        self.narrowing: Op | None = links[-1].op if links[-1].op in _NARROWINGS else None
        self.kind: Op = "add"
        self.term = NO_VALUE
        if links[0].op in ORDERS:
            self._take_extreme(links)
        else:
            self._take_operation(links)

    def result(self, scalars: Scalars) -> int:
        """The recurrence's value after the vector loop."""
        sides = [self.gathered, self.recurrence.start]
        if self.kind in ORDERS:
            wins = scalars.emit(self.kind, "i32", sides)
            return scalars.emit("select", self._type, [wins, *sides])
        total = scalars.emit(self.kind, self._type, sides)
        return total if self.narrowing is None else scalars.emit(self.narrowing, "i32", [total])

    def _take_extreme(self, links: list[Instruction]) -> None:
        test, choice = links[0], links[-1]
        if len(links) != 2 or choice.op != "select" or choice.arguments[0] != test.result:
            raise Unfit
        terms = [value for value in test.arguments if value != self.recurrence.value]
        if not terms or sorted(choice.arguments[1:]) != sorted(test.arguments):
            raise Unfit
        self.kind = test.op if choice.arguments[1:] == test.arguments else SWAPPED[test.op]
        self.term = terms[0]

    def _take_operation(self, links: list[Instruction]) -> None:
        """Redo the chain as if nothing had been gathered yet."""
        kinds = {_KINDS[link.op] for link in links if link.op in _KINDS}
        if len(kinds) != 1:
            raise Unfit
        self.kind = kinds.pop()
        nothing = self._nest.pool.integer(self._type, -1 if self.kind == "and" else 0)
        terms = {self.recurrence.value: nothing}
        kept = 8 if self.narrowing is None else EXTENDED_SIZES[self.narrowing]
        for link in links:
            op, pattern = link.op, [value in self.chain for value in link.arguments]
            operands = [terms.get(value, value) for value in link.arguments]
            if op == "copy" or (op in _NARROWINGS and EXTENDED_SIZES[op] >= kept):
                terms[link.result] = operands[0]
            elif op == self.kind and pattern.count(True) == 1 and nothing in operands:
                terms[link.result] = operands[operands[0] == nothing]
            elif (
                (op == self.kind and pattern.count(True) == 1)
                or (op == "sub" and pattern == [True, False])
                or (op == "select" and pattern == [False, True, True])
            ):
                terms[link.result] = self._nest.append(op, self._type, operands)
            else:
                raise Unfit
        self.term = terms[self.recurrence.following]


def find_reductions(nest: Nest, counters: list[Recurrence]) -> list[Reduction]:
    """Every recurrence but the counters must be one, apart from the others."""
    reductions: list[Reduction] = []
    for recurrence in nest.recurrences:
        if recurrence not in counters:
            reduction = Reduction(nest, recurrence)
            if any(not reduction.chain.isdisjoint(other.chain) for other in reductions):
                raise Unfit
            reductions.append(reduction)
    return reductions
