"""What selection needs to know about each IR value, found in one forward walk.

An i32 lives in the low half of a 64-bit register or slot, and the high half is unknown unless its
definition is one that clears it. Conversions that change no needed bit cost nothing: the result is
held by the argument's machine value.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import NO_VALUE, Constant, Function, Instruction
from c89.contracts.ir_ops import OPERATIONS, MemoryType

NO_EPOCH: Final = -1

WRITING_OPS: Final = frozenset(op for op, row in OPERATIONS.items() if row.effect == "writes")
COMPARISONS: Final = frozenset(
    "eq ne slt sle sgt sge ult ule ugt uge feq fne flt fle fgt fge".split()
)
EXTENDED_SIZES: Final = {"sext8": 1, "zext8": 1, "sext16": 2, "zext16": 2, "sext": 4, "zext": 4}
KEPT_BYTES: Final = EXTENDED_SIZES | {"trunc": 4}
"""How many low bytes of its argument each conversion between integers leaves as they are."""

_CONVERSIONS: Final = frozenset("copy trunc bitcast zext sext".split())
_EXTENSIONS: Final = {"s8": "sext8", "u8": "zext8", "s16": "sext16", "u16": "zext16"}
_MOST_SOURCES: Final = 12
_OTHER_HALVES: Final = {"sdiv": "srem", "srem": "sdiv", "udiv": "urem", "urem": "udiv"}
_CLEAR_HIGH_HALF: Final = COMPARISONS | frozenset(
    "load add sub mul sdiv udiv srem urem and or xor neg not shl lshr ashr "
    "sext8 zext8 sext16 zext16".split()
)


def fits_immediate(number: int) -> bool:
    return -0x8000_0000 <= number <= 0x7FFF_FFFF


@final
class Facts:
    """Most lists are indexed by value.

    - immediate: an integer constant that an instruction can hold.
    - epoch: for a load that may be delayed, a count that rises at each write and each block.
    - holder: the value whose register holds this one.

    `later_half` pairs a quotient and a remainder that one division can give, and `earlier_half` is
    its inverse. `store_before` leads from a plain store to the one before it, if no other access
    comes between; selection fills in the `merged_stores`.
    """

    def __init__(self, function: Function, flow: ControlFlow) -> None:
        count = len(function.value_types)
        self.types = function.value_types
        self.constant: list[Constant | None] = [None] * count
        self.immediate: list[int | None] = [None] * count
        self.definition: list[Instruction | None] = [None] * count
        self.block = [0] * count
        self.uses = [0] * count
        self.epoch = [NO_EPOCH] * count
        self.holder = list(range(count))
        self.is_phi = [False] * count
        self.last_epoch = [0] * len(function.blocks)
        self.has_call = [False] * len(function.blocks)
        self.starts_varargs = False
        self.has_alloca = False
        self.later_half: dict[int, int] = {}
        self.earlier_half: dict[int, int] = {}
        self.store_before: dict[Instruction, Instruction] = {}
        self.merged_stores: set[Instruction] = set()
        self._divisions: dict[tuple[int, str, int, int], int] = {}
        self._merged: dict[int, list[int]] = {}
        self._conversions: list[Instruction] = []
        for value, constant in function.constants.items():
            self.constant[value] = constant
            if constant.kind == "integer" and fits_immediate(constant.number):
                self.immediate[value] = constant.number
        epoch = 0
        for number in flow.order:
            epoch = self._walk(function, number, epoch + 1)
        self._dirty_merges = self._find_dirty_merges()
        for conversion in self._conversions:
            if self._is_free(conversion):
                self.holder[conversion.result] = self.holder[conversion.arguments[0]]

    def has_clear_high_half(self, value: int) -> bool:
        if value in self._merged:
            return value not in self._dirty_merges
        definition = self.definition[value]
        if definition is None:
            return self.constant[value] is not None
        return definition.op in _CLEAR_HIGH_HALF

    def is_extension_of(self, value: int, type: MemoryType) -> bool:
        """Whether an i32 is sure to be what a load of the narrow `type` could give."""
        sources = [value]
        for source in sources:
            definition = self.definition[source]
            merged = self._merged.get(source)
            if merged is not None and len(sources) + len(merged) <= _MOST_SOURCES:
                sources.extend([each for each in merged if each not in sources])
            elif definition is None:
                return False
            elif definition.op == "load":
                if definition.access is None or definition.access.type != type:
                    return False
            elif definition.op != _EXTENSIONS[type]:
                return False
        return True

    def _walk(self, function: Function, number: int, epoch: int) -> int:
        block = function.blocks[number]
        uses = self.uses
        for phi in block.phis:
            self.block[phi.result] = number
            self.is_phi[phi.result] = True
            incoming = list(phi.incoming.values())
            for value in incoming:
                uses[value] += 1
            if self.types[phi.result] == "i32":
                self._merged[phi.result] = incoming
        store: Instruction | None = None
        for instruction in block.instructions:
            for value in instruction.arguments:
                uses[value] += 1
            op = instruction.op
            result = instruction.result
            if result != NO_VALUE:
                self.definition[result] = instruction
                self.block[result] = number
            access = instruction.access
            if op == "load":
                store = None
                if access is not None and not access.is_volatile:
                    self.epoch[result] = epoch
            elif op in WRITING_OPS:
                epoch += 1
                is_plain = op == "store" and access is not None and not access.is_volatile
                if is_plain and store is not None:
                    self.store_before[instruction] = store
                store = instruction if is_plain else None
                if op == "call":
                    self.has_call[number] = True
                elif op == "va_start":
                    self.starts_varargs = True
                elif op == "alloca":
                    self.has_alloca = True
            elif op in _CONVERSIONS:
                self._conversions.append(instruction)
            elif op in _OTHER_HALVES:
                self._pair_division(number, instruction)
            elif op == "select" and self.types[result] == "i32":
                self._merged[result] = instruction.arguments[1:]
        for value in block.terminator.arguments:
            uses[value] += 1
        self.last_epoch[number] = epoch
        return epoch

    def _pair_division(self, block: int, division: Instruction) -> None:
        dividend, divisor = division.arguments
        earlier = self._divisions.pop((block, _OTHER_HALVES[division.op], dividend, divisor), None)
        if earlier is None:
            self._divisions[block, division.op, dividend, divisor] = division.result
        else:
            self.later_half[earlier] = division.result
            self.earlier_half[division.result] = earlier

    def _find_dirty_merges(self) -> set[int]:
        """The phis and selects that some value with an unknown high half can reach."""
        users: dict[int, list[int]] = {}
        pending: list[int] = []
        for merge, sources in self._merged.items():
            for source in sources:
                if source in self._merged:
                    users.setdefault(source, []).append(merge)
                elif not self.has_clear_high_half(source):
                    pending.append(merge)
        dirty: set[int] = set()
        while pending:
            merge = pending.pop()
            if merge not in dirty:
                dirty.add(merge)
                pending.extend(users.get(merge, []))
        return dirty

    def _is_free(self, conversion: Instruction) -> bool:
        source = conversion.arguments[0]
        if conversion.op == "sext":
            return self._is_never_negative(source)
        if conversion.op == "zext":
            return self.has_clear_high_half(source)
        if conversion.op == "bitcast":
            return self.types[source][0] != "f" and self.types[conversion.result][0] != "f"
        return True

    def _is_never_negative(self, value: int) -> bool:
        """Whether an i32's definition clears its sign bit, and the high half too."""
        definition = self.definition[value]
        if definition is None:
            return False
        op = definition.op
        if op == "load":
            return definition.access is not None and definition.access.type in ("u8", "u16")
        if op == "and" or op == "lshr":
            number = self.immediate[definition.arguments[1]]
            return number is not None and (number >= 0 if op == "and" else number & 31 != 0)
        return op == "zext8" or op == "zext16" or op in COMPARISONS
