"""Brings an inner loop with branches to straight code, in which selects choose between the arms.

A store in an arm waits until the arms meet, and every path must have one to the same place.
Writing the old value back on the other paths might race with a thread, or fault.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import NO_LOCATION, NO_VALUE, Instruction
from c89.contracts.ir_ops import Op, ValueType
from c89.plugins.x86_asm.vectors.nests import Nest, Unfit

_ALWAYS: Final = NO_VALUE
_DEEPEST: Final = 6


@final
class Flattening:
    """Gives an inner loop its one stage. Each edge has a condition, which is 0 or 1."""

    def __init__(self, nest: Nest, flow: ControlFlow) -> None:
        self._nest = nest
        self._flow = flow
        self._code: list[Instruction] = []
        self._edges: dict[tuple[int, int], int] = {}
        self._definitions: dict[int, Instruction] = {}
        # The store that is waiting at the end of each block.
        self._stores: dict[int, Instruction] = {}

    def run(self) -> None:
        nest = self._nest
        sure = [nest.latch]
        while sure[-1] != nest.header:
            sure.append(self._flow.dominator[sure[-1]])
        for number in nest.blocks:
            block = nest.function.blocks[number]
            if number != nest.header:
                for phi in block.phis:
                    chosen = self._choose(phi.incoming, number)
                    self._code.append(Instruction("copy", phi.result, [chosen]))
                self._join_stores(number)
            if number in sure and number in self._stores:
                self._code.append(self._stores.pop(number))
            for instruction in block.instructions:
                self._take(instruction, number, number in sure)
            if number != nest.latch:
                self._leave(number, _ALWAYS if number in sure else self._reaches(number))
        nest.add_stage(self._code)

    def _take(self, instruction: Instruction, block: int, is_sure: bool) -> None:
        if instruction.access is None:
            self._definitions[instruction.result] = instruction
        elif block in self._stores:
            raise Unfit
        elif not is_sure and instruction.op == "store":
            self._stores[block] = instruction
            return
        elif not is_sure:
            self._nest.guessed.append(instruction)
        self._code.append(instruction)

    def _join_stores(self, block: int) -> None:
        sources = self._flow.predecessors[block]
        stores = {source: self._stores[source] for source in sources if source in self._stores}
        if not stores:
            return
        if len(stores) < len(sources):
            raise Unfit
        first = stores[sources[0]]
        if not all(self._is_same_place(first, store) for store in stores.values()):
            raise Unfit
        chosen = self._choose({source: each.arguments[1] for source, each in stores.items()}, block)
        operands = [first.arguments[0], chosen]
        self._stores[block] = Instruction(
            "store", NO_VALUE, operands, first.location, False, first.access
        )

    def _is_same_place(self, one: Instruction, other: Instruction) -> bool:
        assert one.access is not None and other.access is not None
        if one.access.type != other.access.type or one.access.alias_tag != other.access.alias_tag:
            return False
        return self._is_same(one.arguments[0], other.arguments[0], _DEEPEST)

    def _is_same(self, one: int, other: int, depth: int) -> bool:
        number = self._nest.number(one)
        if one == other or (number is not None and number == self._nest.number(other)):
            return True
        left, right = self._definitions.get(one), self._definitions.get(other)
        if left is None or right is None or depth == 0:
            return False
        if left.op != right.op or left.no_wrap != right.no_wrap:
            return False
        types = self._nest.function.value_types
        pairs = zip(left.arguments, right.arguments)
        return all(types[a] == types[b] and self._is_same(a, b, depth - 1) for a, b in pairs)

    def _choose(self, incoming: dict[int, int], block: int) -> int:
        """The value of the edge by which a turn comes to the block."""
        sources = list(incoming)
        value = incoming[sources.pop()]
        type = self._nest.function.value_types[value]
        for source in sources:
            value = self._add("select", type, [self._edges[source, block], incoming[source], value])
        return value

    def _reaches(self, block: int) -> int:
        conditions = [self._edges[source, block] for source in self._flow.predecessors[block]]
        either = conditions.pop()
        for condition in conditions:
            either = self._add("or", "i32", [either, condition])
        return either

    def _leave(self, block: int, condition: int) -> None:
        terminator = self._nest.function.blocks[block].terminator
        targets = terminator.targets
        if not targets or any(target not in self._nest.blocks for target in targets):
            raise Unfit
        if terminator.op == "jump":
            self._edges[block, targets[0]] = condition
            return
        if terminator.op != "branch" or targets[0] == targets[1]:
            raise Unfit
        operands = [terminator.arguments[0], self._nest.pool.integer("i32", 0)]
        for target in targets:
            taken = self._add("ne" if target == targets[0] else "eq", "i32", operands)
            if condition != _ALWAYS:
                taken = self._add("and", "i32", [condition, taken])
            self._edges[block, target] = taken

    def _add(self, op: Op, type: ValueType, operands: list[int]) -> int:
        result = self._nest.function.new_value(type)
        location = self._code[-1].location if self._code else NO_LOCATION
        self._code.append(Instruction(op, result, operands, location))
        return result
