"""Recurrences that only gather integers, so that each lane may gather a share of its own.

Floating ones never qualify, because another order would round differently.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Instruction
from c89.plugins.x86_asm.vectors.nests import Nest, Recurrence, Unfit

_KINDS: Final = {"add": "add", "sub": "add", "and": "and", "or": "or", "xor": "xor"}
_ORDERS: Final = frozenset("slt sle sgt sge ult ule ugt uge".split())


@final
class Reduction:
    """`kind` is add, and, or or xor, or else the comparison that the value to keep wins.

    `chain` has the values that depend on what was gathered so far. Nothing else reads them.
    `result` is a new value, for what all lanes have gathered at the end.
    """

    def __init__(self, nest: Nest, recurrence: Recurrence) -> None:
        type = nest.function.value_types[recurrence.value]
        self.recurrence = recurrence
        self.result = nest.function.new_value(type)
        self.chain = {recurrence.value}
        links: list[Instruction] = []
        for instruction in nest.instructions:
            if not self.chain.isdisjoint(instruction.arguments):
                self.chain.add(instruction.result)
                links.append(instruction)
        if type[0] != "i" or NO_VALUE in self.chain or recurrence.following not in self.chain:
            raise Unfit
        for inner in nest.inner_recurrences:
            if inner.start in self.chain or inner.following in self.chain:
                raise Unfit
        self.has_choice = any(link.op == "select" for link in links)
        self.kind = self._extreme(links) or self._operation(links)

    def _extreme(self, links: list[Instruction]) -> str:
        if len(links) != 2 or links[0].op not in _ORDERS or links[1].op != "select":
            return ""
        test, choice = links
        if choice.arguments[0] != test.result or choice.result != self.recurrence.following:
            return ""
        if choice.arguments[1:] == test.arguments:
            return test.op[:2] + "t"
        if choice.arguments[1:] == test.arguments[::-1]:
            return test.op[0] + ("gt" if test.op[1] == "l" else "lt")
        return ""

    def _operation(self, links: list[Instruction]) -> str:
        kinds: set[str] = set()
        for link in links:
            pattern = [value in self.chain for value in link.arguments]
            if link.op == "copy" or (link.op == "select" and pattern == [False, True, True]):
                continue
            is_linear = pattern == [True, False] or (pattern == [False, True] and link.op != "sub")
            if link.op not in _KINDS or not is_linear:
                raise Unfit
            kinds.add(_KINDS[link.op])
        if len(kinds) != 1:
            raise Unfit
        return kinds.pop()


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
