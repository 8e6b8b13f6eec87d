"""Dead code removal, by mark and sweep.

Marking starts from terminators and instructions with effects, so dead cycles of phis go too. A
write to a stack object is needed only once something else that is needed uses the object's address.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import NO_VALUE, Function, Instruction, Phi
from c89.contracts.ir_ops import OPERATIONS
from c89.core.kit.addresses import NO_OBJECT, Addresses, effect_of
from c89.core.kit.ir_values import drop_unused_constants

_WRITES: Final = frozenset([op for op in OPERATIONS if OPERATIONS[op].effect == "writes"])
_WRITES_ONLY_ITS_TARGET: Final = frozenset(
    ["store", "copy_memory", "zero_memory", "lifetime_start", "lifetime_end"]
)


def remove_dead_code(function: Function, flow: ControlFlow) -> None:
    liveness = _Liveness(function, flow)
    liveness.mark()
    marks = liveness.marks
    for block in function.blocks:
        if block.phis:
            block.phis = [phi for phi in block.phis if marks[phi.result]]
        block.instructions = [item for item in block.instructions if liveness.is_needed(item)]
    drop_unused_constants(function, marks)


def _writes(instruction: Instruction) -> bool:
    return instruction.op in _WRITES and effect_of(instruction) == "writes"


def _is_volatile(instruction: Instruction) -> bool:
    return instruction.access is not None and instruction.access.is_volatile


@final
class _Liveness:
    def __init__(self, function: Function, flow: ControlFlow) -> None:
        self._function = function
        self.marks = [0] * len(function.value_types)
        self._pending: list[int] = []
        tracks_objects = bool(function.stack_objects) and not function.calls_setjmp
        self._addresses = Addresses(function, flow.order) if tracks_objects else None
        self._is_read = [False] * len(function.stack_objects)
        # For each stack object, the operands of the writes to it.
        self._written: list[list[int]] = [[] for _ in function.stack_objects]

    def mark(self) -> None:
        definitions: list[Instruction | Phi | None] = [None] * len(self.marks)
        pending = self._pending
        for block in self._function.blocks:
            for phi in block.phis:
                definitions[phi.result] = phi
            for instruction in block.instructions:
                if _writes(instruction) or _is_volatile(instruction):
                    index = self._written_object(instruction)
                    waiting = pending if index == NO_OBJECT else self._written[index]
                    waiting.extend(instruction.arguments)
                elif instruction.result != NO_VALUE:
                    definitions[instruction.result] = instruction
            pending.extend(block.terminator.arguments)
        while pending:
            value = pending.pop()
            if self.marks[value]:
                continue
            self.marks[value] = 1
            definition = definitions[value]
            if isinstance(definition, Instruction):
                pending.extend(definition.arguments)
            elif definition is not None:
                pending.extend(definition.incoming.values())
            elif self._addresses is not None:
                self._read_object(self._addresses.stack_object(value))

    def is_needed(self, instruction: Instruction) -> bool:
        if instruction.result != NO_VALUE and self.marks[instruction.result]:
            return True
        if not _writes(instruction):
            return _is_volatile(instruction)
        index = self._written_object(instruction)
        return index == NO_OBJECT or self._is_read[index]

    def _read_object(self, index: int) -> None:
        if index != NO_OBJECT and not self._is_read[index]:
            self._is_read[index] = True
            self._pending.extend(self._written[index])

    def _written_object(self, instruction: Instruction) -> int:
        """The stack object, if writing it is all that the instruction does."""
        if self._addresses is None or instruction.op not in _WRITES_ONLY_ITS_TARGET:
            return NO_OBJECT
        if _is_volatile(instruction):
            return NO_OBJECT
        return self._addresses.stack_object(instruction.arguments[0])
