"""Which stack objects can leave memory, and the cells that each falls into.

An object qualifies if its address serves only to load, store, copy or clear it at constant places.
A *cell* is a scalar's worth of its bytes. An access must be a whole cell or lie inside one.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Access, Function, Instruction
from c89.contracts.ir_ops import MEMORY_SIZES, MemoryType
from c89.core.kit.addresses import NO_OBJECT, Addresses

_LARGEST_SPLIT_BLOCK: Final = 64


@final
class Candidate:
    """`scalars` has the type of the widest access at each displacement."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.qualifies = True
        self.scalars: dict[int, MemoryType] = {}

    def add_scalar(self, displacement: int, type: MemoryType) -> None:
        known = self.scalars.get(displacement)
        if known is not None and known != type and (known == "f80" or type == "f80"):
            self.qualifies = False
        if known is None or MEMORY_SIZES[type] > MEMORY_SIZES[known]:
            self.scalars[displacement] = type

    def cell_starts(self) -> dict[int, int] | None:
        """For each displacement, where its cell starts; None if accesses overlap in part."""
        starts: dict[int, int] = {}
        start = end = 0
        for displacement in sorted(self.scalars):
            reach = displacement + MEMORY_SIZES[self.scalars[displacement]]
            if displacement >= end:
                start, end = displacement, reach
            elif reach > end or self.scalars[start] == "f80":
                return None
            starts[displacement] = start
        return starts


@final
class Survey:
    """A Candidate for each stack object, and the block operations on any of them."""

    def __init__(self, function: Function, order: list[int]) -> None:
        self.addresses = Addresses(function, order)
        self.candidates = [Candidate(item.size) for item in function.stack_objects]
        self.block_operations: list[Instruction] = []
        for block in function.blocks:
            for phi in block.phis:
                for value in phi.incoming.values():
                    self._disqualify(value)
            for instruction in block.instructions:
                self._visit(instruction)
            for value in block.terminator.arguments:
                self._disqualify(value)

    def candidate(self, pointer: int) -> Candidate | None:
        """The object that the pointer lies in, if it qualifies so far."""
        index = self.addresses.stack_object(pointer)
        if index == NO_OBJECT or not self.candidates[index].qualifies:
            return None
        return self.candidates[index]

    def disqualify_block_operands(self) -> None:
        """Give up the objects whose block operations were not split."""
        for operation in self.block_operations:
            for pointer in operation.arguments:
                self._disqualify(pointer)

    def _visit(self, instruction: Instruction) -> None:
        op, arguments, access = instruction.op, instruction.arguments, instruction.access
        if access is not None:
            self._visit_access(arguments[0], access)
            if op == "store":
                self._disqualify(arguments[1])
            elif op != "load":
                self._visit_access(arguments[-1], access)
                self.block_operations.append(instruction)
        elif op == "offset":
            if self.addresses.base[instruction.result] == instruction.result:
                self._disqualify(arguments[0])
        elif op != "lifetime_start" and op != "lifetime_end":
            for value in arguments:
                self._disqualify(value)

    def _visit_access(self, pointer: int, access: Access) -> None:
        candidate = self.candidate(pointer)
        if candidate is None:
            return
        displacement = self.addresses.displacement[pointer]
        if access.is_volatile or displacement < 0 or displacement + access.size > candidate.size:
            candidate.qualifies = False
        elif access.type != "bytes":
            candidate.add_scalar(displacement, access.type)
        elif candidate.size > _LARGEST_SPLIT_BLOCK:
            candidate.qualifies = False

    def _disqualify(self, value: int) -> None:
        index = self.addresses.stack_object(value)
        if index != NO_OBJECT:
            self.candidates[index].qualifies = False
