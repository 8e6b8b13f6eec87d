"""What a rule works with: questions about values, and ways to make new instructions.

A rule takes an instruction whose operands are already simplified. It returns a value to take the
result's place, or KEEP. Each instruction that a rule makes goes through the rules in its turn.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import NO_LOCATION, NO_VALUE, Access, Constant, Function, Instruction
from c89.contracts.ir_ops import LOADED_TYPES, OPERATIONS, Op, ValueType
from c89.core.kit.folding import SWAPPED, fold
from c89.core.kit.ir_editing import ConstantPool, wrap
from c89.core.kit.ir_values import count_uses, find_definitions
from c89.plugins.pass_simplify.ranges import Ranges

KEEP: Final = NO_VALUE

_COMMUTATIVE: Final = frozenset([op for op in OPERATIONS if OPERATIONS[op].is_commutative])


@final
class Rewriter:
    def __init__(
        self,
        function: Function,
        flow: ControlFlow,
        rules: dict[str, Callable[[Rewriter, Instruction], int]],
    ) -> None:
        self.types = function.value_types
        self.constants = function.constants
        self.output: list[Instruction] = []
        self.location = NO_LOCATION
        self._function = function
        self._rules = rules
        self._pool = ConstantPool(function)
        self._uses = count_uses(function)
        self._definitions = find_definitions(function)
        self.ranges = Ranges(function, flow, self._definitions)

    def add(self, instruction: Instruction) -> int:
        """Put the instruction, or something better, in `output`. Returns the value that results."""
        rule = self._rules.get(instruction.op)
        if rule is not None:
            better = KEEP if instruction.access is not None else self._fold_or_order(instruction)
            if better == KEEP:
                better = self._rules[instruction.op](self, instruction)
            if better != KEEP:
                self._uses[better] += self._uses[instruction.result] - 1
                return better
        self.output.append(instruction)
        return instruction.result

    def number(self, value: int) -> int | None:
        return self.ranges.number(value)

    def definition(self, value: int) -> Instruction | None:
        return self._definitions[value]

    def made_by(self, value: int, op: Op) -> Instruction | None:
        definition = self._definitions[value]
        return definition if definition is not None and definition.op == op else None

    def made_with_number(self, value: int, op: Op) -> tuple[int, int] | None:
        """The operands, if the value is `something op integer`."""
        definition = self.made_by(value, op)
        if definition is None:
            return None
        number = self.number(definition.arguments[1])
        return None if number is None else (definition.arguments[0], number)

    def has_one_use(self, value: int) -> bool:
        """An estimate: it may tell whether a rewrite pays, never whether it is right."""
        return self._uses[value] <= 1

    def constant(self, type: ValueType, constant: Constant) -> int:
        return self._track(self._pool.get(type, constant.kind, constant.number, constant.symbol))

    def integer(self, type: ValueType, number: int) -> int:
        return self._track(self._pool.get(type, "integer", wrap(number, type)))

    def emit(self, op: Op, type: ValueType, arguments: list[int], no_wrap: bool = False) -> int:
        result = self._track(self._function.new_value(type))
        instruction = Instruction(op, result, arguments, self.location, no_wrap)
        self._definitions[result] = instruction
        return self.add(instruction)

    def load(self, pointer: int, access: Access) -> int:
        result = self._track(self._function.new_value(LOADED_TYPES[access.type]))
        instruction = Instruction("load", result, [pointer], self.location, access=access)
        self._definitions[result] = instruction
        return self.add(instruction)

    def unary(self, op: Op, value: int) -> int:
        return self.emit(op, self.types[value], [value])

    def binary(self, op: Op, left: int, right: int, no_wrap: bool = False) -> int:
        return self.emit(op, "i32" if op in SWAPPED else self.types[left], [left, right], no_wrap)

    def with_number(self, op: Op, left: int, number: int, no_wrap: bool = False) -> int:
        right = self.integer("i64" if op == "offset" else self.types[left], number)
        return self.binary(op, left, right, no_wrap)

    def _track(self, value: int) -> int:
        if value == len(self._uses):
            self._uses.append(1)
            self._definitions.append(None)
        return value

    def _fold_or_order(self, instruction: Instruction) -> int:
        """Fold an operation on constants. Otherwise put a constant on the right, if it can go."""
        op, arguments, constants = instruction.op, instruction.arguments, self.constants
        if arguments[0] not in constants:
            return KEEP
        if all(value in constants for value in arguments):
            type = self.types[instruction.result]
            operands = [constants[value] for value in arguments]
            folded = fold(op, type, self.types[arguments[0]], operands)
            if folded is not None:
                return self.constant(type, folded)
        elif op in SWAPPED or op in _COMMUTATIVE:
            instruction.op = SWAPPED.get(op, op)
            arguments.reverse()
        return KEEP
