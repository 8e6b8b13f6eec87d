"""Switches: a binary search finds the case, or a dense run of them.

A run becomes a jump table, or tests of bits if it is short and has few targets.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Constant, Terminator
from c89.contracts.machine import NONE, Address
from c89.plugins.x86_asm.isel.builder import SUFFIXES, signed
from c89.plugins.x86_asm.isel.conditions import Test, test_number
from c89.plugins.x86_asm.isel.edges import landing
from c89.plugins.x86_asm.isel.facts import fits_immediate
from c89.plugins.x86_asm.isel.layout import Layout
from c89.plugins.x86_asm.isel.selector import Selector

_FEWEST_IN_TABLE: Final = 4
_MOST_ENTRIES_PER_CASE: Final = 10
_MOST_IN_CHAIN: Final = 3
_MOST_MASKS: Final = 2
_MASK_BITS: Final = 64


@final
class _Cluster:
    """The targets for each number from `low` on."""

    def __init__(self, low: int, targets: list[int]) -> None:
        self.low = low
        self.targets = targets


def select_switch(selector: Selector, layout: Layout, terminator: Terminator) -> None:
    """There is at least one case that does not go to the default."""
    default = terminator.targets[-1]
    pairs = zip(terminator.cases or [], terminator.targets)
    cases = sorted([(number, target) for number, target in pairs if target != default])
    search = _Search(selector, layout, terminator.arguments[0], default)
    code = selector.out.code
    size = _count_of_values(selector, terminator.arguments[0])
    chosen = dict(cases)
    table = [chosen.get(number, default) for number in range(size)]
    is_dense = len(cases) >= _FEWEST_IN_TABLE and size <= len(cases) * _MOST_ENTRIES_PER_CASE
    # Every block must stay reachable.
    if is_dense and len(set(table)) == len(selector.flow.successors[selector.block]) > 2:
        search.look_up(table)
    else:
        search.find(_cluster(cases, default))
    selector.out.code = code
    search.connect()


def _count_of_values(selector: Selector, value: int) -> int:
    """A small number that the value is below, and it is not negative; or else 0.

    A table of that size needs no range check.
    """
    definition = selector.facts.definition[value]
    if definition is None or selector.level == 0:
        return 0
    if definition.op == "and":
        mask = selector.facts.immediate[definition.arguments[1]]
        return mask + 1 if mask is not None and 0 <= mask <= 0xFF else 0
    access = definition.access
    is_byte = definition.op == "load" and access is not None and access.type == "u8"
    return 0x100 if is_byte or definition.op == "zext8" else 0


def _cluster(cases: list[tuple[int, int]], default: int) -> list[_Cluster]:
    clusters: list[_Cluster] = []
    start = 0
    while start < len(cases):
        low = cases[start][0]
        end = start + 1
        while end < len(cases) and cases[end][0] - low < _MOST_ENTRIES_PER_CASE * (end - start + 1):
            end += 1
        if end - start < _FEWEST_IN_TABLE:
            end = start + 1
        targets = [default] * (cases[end - 1][0] - low + 1)
        for number, target in cases[start:end]:
            targets[number - low] = target
        clusters.append(_Cluster(low, targets))
        start = end
    return clusters


@final
class _Search:
    """Writes the search, block after block. Until `connect`, `~n` stands for the IR's block n."""

    def __init__(self, selector: Selector, layout: Layout, value: int, default: int) -> None:
        self._selector = selector
        self._layout = layout
        self._default = default
        type = selector.facts.types[value]
        self._bits = SUFFIXES[type]
        self._is_whole = type != "i32" or selector.facts.has_clear_high_half(value)
        self._value = selector.use(value)
        self._blocks = [selector.block]

    def find(self, clusters: list[_Cluster]) -> None:
        if len(clusters) > _MOST_IN_CHAIN:
            middle = len(clusters) // 2
            successors = self._branch("l", self._value, clusters[middle].low)
            successors[0] = self._start_block()
            self.find(clusters[:middle])
            successors[1] = self._start_block()
            self.find(clusters[middle:])
            return
        for cluster in clusters:
            successors = self._try(cluster)
            successors[1] = ~self._default if cluster is clusters[-1] else self._start_block()

    def look_up(self, targets: list[int]) -> None:
        """`targets` has one for each number that the value can be."""
        self._jump_through_table(self._subtract(0), targets)

    def connect(self) -> None:
        landings: dict[int, int] = {}
        for block in self._blocks:
            successors = self._selector.out.blocks[block].successors
            for index, successor in enumerate(successors):
                if successor < 0:
                    if successor not in landings:
                        landings[successor] = landing(self._selector, self._layout, ~successor)
                    successors[index] = landings[successor]

    def _try(self, cluster: _Cluster) -> list[int]:
        """Test for one cluster. Returns the test's successors; the second is left to fill in."""
        targets = cluster.targets
        if len(targets) == 1:
            successors = self._branch("e", self._value, cluster.low)
            successors[0] = ~targets[0]
            return successors
        index = self._subtract(cluster.low)
        successors = self._branch("be", index, len(targets) - 1)
        if targets.count(targets[0]) == len(targets):
            successors[0] = ~targets[0]
            return successors
        successors[0] = self._start_block()
        if len(targets) <= _MASK_BITS and len(set(targets)) <= _MOST_MASKS + 1:
            self._test_masks(index, targets)
        else:
            self._jump_through_table(index, targets)
        return successors

    def _test_masks(self, index: int, targets: list[int]) -> None:
        """Each target but the last has a mask, with a bit for each number that leads there."""
        out = self._selector.out
        masks: dict[int, int] = {}
        for number, target in enumerate(targets):
            masks[target] = masks.get(target, 0) | 1 << number
        *tested, last = masks
        for target in tested:
            mask = out.integer(signed(masks[target], _MASK_BITS))
            Test("bit64.rr", "b", [mask, index]).add_to(out, "branch", [])
            block = out.blocks[self._blocks[-1]]
            block.successors = [~target, ~last if target == tested[-1] else self._start_block()]

    def _subtract(self, low: int) -> int:
        out = self._selector.out
        if low == 0:
            return self._value if self._is_whole else out.compute("zext32.rr", [self._value])
        negated = signed(-low, int(self._bits))
        if fits_immediate(negated):
            return out.compute("lea" + self._bits, [], None, Address(self._value, NONE, 1, negated))
        return out.compute("add64.rr", [out.integer(negated), self._value])

    def _jump_through_table(self, index: int, targets: list[int]) -> None:
        selector = self._selector
        out = selector.out
        block = self._blocks[-1]
        symbol = f".{out.name}.table{block}"
        selector.local_symbols.add(symbol)
        table = selector.use_constant(Constant("global", 0, symbol), "ptr")
        distance = out.compute("sext32to64.rm", [], None, Address(table, index, 4))
        jump = out.add("jump_table", [out.compute("add64.rr", [distance, table])])
        positions: dict[int, int] = {}
        jump.immediates = tuple([positions.setdefault(each, len(positions)) for each in targets])
        jump.symbol = symbol
        out.blocks[block].successors = [~target for target in positions]

    def _branch(self, condition: str, value: int, number: int) -> list[int]:
        out = self._selector.out
        test_number(out, condition, value, number, self._bits).add_to(out, "branch", [])
        successors = out.blocks[self._blocks[-1]].successors = [NONE, NONE]
        return successors

    def _start_block(self) -> int:
        out = self._selector.out
        block = self._layout.block_after(self._selector.block)
        self._blocks.append(block)
        out.code = out.blocks[block].instructions
        return block
