"""What a rule works with: questions about a call's operands, and ways to make code for it."""

from __future__ import annotations

from typing import final

from c89.contracts.ir import (
    NO_VALUE,
    Access,
    Data,
    DataBytes,
    Function,
    Instruction,
    Module,
    Passed,
    Signature,
)
from c89.contracts.ir_ops import LOADED_TYPES, MEMORY_SIZES, MemoryType, Op, ValueType
from c89.core.kit.ir_editing import ConstantPool
from c89.core.kit.ir_values import count_uses


@final
class Unit:
    """`defined` has the names that the module defines, and which so are not the library's."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._data = {data.name: data for data in module.data}
        self.defined = {function.name for function in module.functions}.union(self._data)

    def text(self, symbol: str, start: int) -> bytes | None:
        """The string at that place, if it can never change."""
        data = self._data.get(symbol)
        if data is None or data.linkage != "internal" or not data.is_read_only or start < 0:
            return None
        piece = data.pieces[0] if len(data.pieces) == 1 else None
        if not isinstance(piece, DataBytes) or piece.offset != 0:
            return None
        end = piece.data.find(0, start)
        return None if end < 0 else piece.data[start:end]

    def new_text(self, text: bytes) -> str:
        name = f".line{len(self.defined)}"
        while name in self.defined:
            name += "_"
        self.defined.add(name)
        pieces = [DataBytes(0, text + b"\0")]
        self._module.data.append(Data(name, "internal", len(text) + 1, 1, True, [*pieces]))
        return name


@final
class Site:
    """A rule puts in `output` the code that takes the call's place."""

    def __init__(self, unit: Unit, function: Function) -> None:
        self.unit = unit
        self.types = function.value_types
        self.constants = function.constants
        self.pool = ConstantPool(function)
        self.output: list[Instruction] = []
        self._function = function
        self._uses = count_uses(function)
        # How many of each value's uses only ask whether it is zero.
        self._zero_tests = [0] * len(self._uses)
        for block in function.blocks:
            if block.terminator.op == "branch":
                self._zero_tests[block.terminator.arguments[0]] += 1
            for test in block.instructions:
                if test.op in ("eq", "ne") and self.number(test.arguments[1]) == 0:
                    self._zero_tests[test.arguments[0]] += 1

    def is_used(self, call: Instruction) -> bool:
        return call.result != NO_VALUE and self._uses[call.result] > 0

    def is_only_tested(self, call: Instruction) -> bool:
        return self._uses[call.result] == self._zero_tests[call.result]

    def number(self, value: int) -> int | None:
        constant = self.constants.get(value)
        return constant.number if constant is not None and constant.kind == "integer" else None

    def text(self, value: int) -> bytes | None:
        constant = self.constants.get(value)
        return None if constant is None else self.unit.text(constant.symbol, constant.number)

    def give(self, call: Instruction, op: Op, operands: list[int]) -> bool:
        """The call's result is that of this operation."""
        self.output.append(Instruction(op, call.result, operands, call.location))
        return True

    def load(self, call: Instruction, pointer: int, type: MemoryType) -> int:
        result, access = (
            self._function.new_value(LOADED_TYPES[type]),
            Access(type, MEMORY_SIZES[type], 1),
        )
        self.output.append(Instruction("load", result, [pointer], call.location, access=access))
        return result

    def call(self, old: Instruction, name: str, arguments: list[int], result: ValueType) -> bool:
        """Returns whether it could, which it cannot if the unit has its own of that name."""
        if name in self.unit.defined:
            return False
        signature = Signature([Passed(self.types[value]) for value in arguments], Passed(result))
        operands = [self.pool.get("ptr", "global", 0, name), *arguments]
        self.output.append(
            Instruction("call", NO_VALUE, operands, old.location, signature=signature)
        )
        return True
