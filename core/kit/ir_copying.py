"""Copies of code, and a way back to SSA form once a value has several definitions."""

from __future__ import annotations

from c89.contracts.ir import (
    NO_VALUE,
    Access,
    Constant,
    Function,
    Instruction,
    StackObject,
    Terminator,
)
from c89.contracts.ir_ops import VALUE_SIZES


def copy_instructions(
    function: Function, instructions: list[Instruction], renamed: dict[int, int]
) -> list[Instruction]:
    """The copies read their operands through `renamed`, which gains their new results."""
    copies: list[Instruction] = []
    for old in instructions:
        operands = [renamed.get(value, value) for value in old.arguments]
        result = NO_VALUE
        if old.result != NO_VALUE:
            result = renamed[old.result] = function.new_value(function.value_types[old.result])
        copies.append(
            Instruction(
                old.op, result, operands, old.location, old.no_wrap, old.access, old.signature
            )
        )
    return copies


def copy_terminator(old: Terminator, renamed: dict[int, int]) -> Terminator:
    operands = [renamed.get(value, value) for value in old.arguments]
    cases = None if old.cases is None else list(old.cases)
    return Terminator(old.op, operands, list(old.targets), old.location, cases)


def pass_through_stack(function: Function, versions: dict[int, dict[int, int]]) -> None:
    """Make each use of a copied value see the version that ran last, for `promote` to finish.

    `versions` has, for a value, what stands for it at the end of each block that defines it. Uses
    in other blocks then load it from a new stack object.
    """
    slots: dict[int, tuple[int, Access]] = {}
    for value, places in versions.items():
        type = function.value_types[value]
        size, slot = VALUE_SIZES[type], function.new_value("ptr")
        function.constants[slot] = Constant("stack", len(function.stack_objects))
        function.stack_objects.append(StackObject(size, size))
        access = Access(type, size, size)
        slots[value] = slot, access
        for number, version in places.items():
            store = Instruction("store", NO_VALUE, [slot, version], access=access)
            function.blocks[number].instructions.append(store)

    def reload(value: int, number: int, code: list[Instruction]) -> int:
        if number in versions[value]:
            return value
        slot, access = slots[value]
        result = function.new_value(function.value_types[value])
        code.append(Instruction("load", result, [slot], access=access))
        return result

    for number, block in enumerate(function.blocks):
        code: list[Instruction] = []
        for instruction in block.instructions:
            for position, value in enumerate(instruction.arguments):
                if value in slots:
                    instruction.arguments[position] = reload(value, number, code)
            code.append(instruction)
        for position, value in enumerate(block.terminator.arguments):
            if value in slots:
                block.terminator.arguments[position] = reload(value, number, code)
        block.instructions = code
    for block in function.blocks:
        for phi in block.phis:
            for source, value in phi.incoming.items():
                if value in slots:
                    code = function.blocks[source].instructions
                    phi.incoming[source] = reload(value, source, code)
