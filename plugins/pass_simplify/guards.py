"""What the branches on the way to a block have shown about integer values."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Function, Instruction
from c89.contracts.ir_ops import Op
from c89.core.kit.dominance import DominatorTree
from c89.core.kit.folding import NEGATED, SWAPPED

_MOST_PER_VALUE: Final = 6


@final
class Guard:
    """`value op other` holds in the blocks that `block` dominates.

    The operation "and" says that the two have no bit in common.
    """

    def __init__(self, value: int, op: Op, other: int, block: int) -> None:
        self.value = value
        self.op = op
        self.other = other
        self.block = block


@final
class Guards:
    """Call `note` for each block, in reverse postorder, once its terminator is final."""

    def __init__(
        self, function: Function, flow: ControlFlow, definitions: list[Instruction | None]
    ) -> None:
        self._function = function
        self._flow = flow
        self._definitions = definitions
        self._tree: DominatorTree | None = None
        self._by_value: dict[int, list[Guard]] = {}

    def note(self, block: int) -> None:
        end = self._function.blocks[block].terminator
        if end.op != "branch":
            return
        for target in end.targets:
            if len(self._flow.predecessors[target]) == 1:
                for guard in self._of_edge(block, target):
                    guards = self._by_value.setdefault(guard.value, [])
                    if len(guards) == _MOST_PER_VALUE:
                        del guards[0]
                    guards.append(guard)

    def has_any(self, value: int) -> bool:
        return value in self._by_value

    def in_block(self, value: int, block: int) -> list[Guard]:
        guards = self._by_value.get(value)
        if guards is None:
            return []
        if self._tree is None:
            self._tree = DominatorTree(self._flow)
        tree = self._tree
        return [guard for guard in guards if tree.dominates(guard.block, block)]

    def on_edge(self, value: int, source: int, target: int) -> list[Guard]:
        """This also looks at the way into `source`, which the walk may not have reached yet."""
        guards = self._of_edge(source, target)
        entries = self._flow.predecessors[source]
        if len(entries) == 1:
            guards += self._of_edge(entries[0], source)
        return [guard for guard in guards if guard.value == value] + self.in_block(value, source)

    def _of_edge(self, source: int, target: int) -> list[Guard]:
        end, constants = self._function.blocks[source].terminator, self._function.constants
        if end.op != "branch" or end.targets[0] == end.targets[1]:
            return []
        holds = target == end.targets[0]
        test = self._definitions[end.arguments[0]]
        if test is None:
            return []
        left, right = test.arguments[0], test.arguments[-1]
        if left in constants or self._function.value_types[left] == "ptr":
            return []
        if test.op not in SWAPPED:
            return [Guard(left, "and", right, target)] if test.op == "and" and not holds else []
        op = test.op if holds else NEGATED[test.op]
        guards = [Guard(left, op, right, target)]
        constant = constants.get(right)
        if constant is None:
            guards.append(Guard(right, SWAPPED[op], left, target))
        elif op == "eq" and constant.kind == "integer" and constant.number == 0:
            mask = self._definitions[left]
            if mask is not None and mask.op == "and" and mask.arguments[0] not in constants:
                guards.append(Guard(mask.arguments[0], "and", mask.arguments[1], target))
        return guards
