"""What each pointer is made from, and so which accesses cannot overlap.

`offset` keeps its object, so a pointer leads back through offsets to an *origin*: a global,
a stack object, or a value about which nothing is known. Through constant offsets alone it leads
back to a *base*, at a known *displacement*.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Access, Function, Instruction, tags_conflict
from c89.contracts.ir_ops import OPERATIONS, Effect

NO_OBJECT: Final = -1

WRITERS: Final = frozenset(["store", "copy_memory", "zero_memory", "call", "va_start", "va_arg"])
"""The operations that give memory a new content. Those without an Access may write anywhere."""

# Operations that use a pointer without handing it on. A store hands on its second operand.
_KEEPS_POINTERS: Final = frozenset(
    "offset load copy_memory zero_memory lifetime_start lifetime_end eq ne ult ule ugt uge".split()
)


def effect_of(instruction: Instruction) -> Effect:
    """That of its operation, unless it is a call that promises less."""
    signature = instruction.signature
    return OPERATIONS[instruction.op].effect if signature is None else signature.effect


def is_writer(instruction: Instruction) -> bool:
    """Whether it may give memory a new content."""
    signature = instruction.signature
    return instruction.op in WRITERS if signature is None else signature.effect == "writes"


@final
class Addresses:
    """The lists are indexed by value. One constant stands for all that name the same object."""

    def __init__(self, function: Function, order: list[int]) -> None:
        """`order` has each block after its dominators."""
        self._function = function
        self._constants = function.constants
        count = len(function.value_types)
        self.origin = list(range(count))
        self.base = list(range(count))
        self.displacement = [0] * count
        self._stack_objects = [NO_OBJECT] * count
        self._escapes = [True] * len(function.stack_objects)
        self._trace_constants()
        for number in order:
            for instruction in function.blocks[number].instructions:
                if instruction.op == "offset":
                    self.trace(instruction)

    def trace(self, offset: Instruction) -> None:
        """Take note of an `offset` instruction, as is needed again if its operands change."""
        pointer = offset.arguments[0]
        self.origin[offset.result] = self.origin[pointer]
        distance = self._constants.get(offset.arguments[1])
        if distance is not None and distance.kind == "integer":
            self.base[offset.result] = self.base[pointer]
            self.displacement[offset.result] = self.displacement[pointer] + distance.number

    def stack_object(self, pointer: int) -> int:
        """The index of the stack object that the pointer is known to lie in, or NO_OBJECT."""
        return self._stack_objects[self.origin[pointer]]

    def is_named(self, pointer: int) -> bool:
        """Whether the pointer is known to lie in a certain global or stack object."""
        constant = self._constants.get(self.origin[pointer])
        return constant is not None and (constant.kind == "global" or constant.kind == "stack")

    def is_private(self, pointer: int) -> bool:
        """Whether it lies in a stack object that no callee and no other origin can reach."""
        index = self.stack_object(pointer)
        return index != NO_OBJECT and not self._escapes[index]

    def may_overlap(self, pointer: int, access: Access, other: int, other_access: Access) -> bool:
        """Whether two accesses may share a byte, if their pointers are values of one moment."""
        if self.base[pointer] == self.base[other]:
            distance = self.displacement[other] - self.displacement[pointer]
            return -other_access.size < distance < access.size
        if self.origin[pointer] != self.origin[other]:
            if self.is_named(pointer) and self.is_named(other):
                return False
            if self.is_private(pointer) or self.is_private(other):
                return False
        return tags_conflict(access.alias_tag, other_access.alias_tag)

    def may_change(self, writer: Instruction, pointer: int, access: Access) -> bool:
        """Whether an instruction in WRITERS may change what the access reads."""
        if writer.access is None:
            return not self.is_private(pointer)
        return self.may_overlap(writer.arguments[0], writer.access, pointer, access)

    def _trace_constants(self) -> None:
        globals_seen: dict[str, int] = {}
        objects_seen: dict[int, int] = {}
        for value, constant in self._constants.items():
            if constant.kind == "global":
                first = globals_seen.setdefault(constant.symbol, value)
                self.displacement[value] = constant.number
            elif constant.kind == "stack":
                first = objects_seen.setdefault(constant.number, value)
                self._stack_objects[value] = constant.number
            else:
                continue
            self.origin[value] = self.base[value] = first

    def find_escapes(self) -> None:
        """Look for private stack objects. Until this is called, none counts as private."""
        if not self._escapes or self._function.calls_setjmp:
            return
        self._escapes = [False] * len(self._function.stack_objects)
        for block in self._function.blocks:
            for phi in block.phis:
                for value in phi.incoming.values():
                    self._escape(value)
            for instruction in block.instructions:
                if instruction.op == "store":
                    self._escape(instruction.arguments[1])
                elif instruction.op not in _KEEPS_POINTERS:
                    for value in instruction.arguments:
                        self._escape(value)

    def _escape(self, value: int) -> None:
        if self.stack_object(value) != NO_OBJECT:
            self._escapes[self.stack_object(value)] = True
