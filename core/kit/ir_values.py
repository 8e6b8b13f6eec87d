"""Where IR values are defined and used, and how to put one in the place of another."""

from __future__ import annotations

from c89.contracts.ir import NO_VALUE, Constant, Function, Instruction, StackObject


def find_definitions(function: Function) -> list[Instruction | None]:
    """The instruction that gives each value; None for parameters, phis and constants."""
    definitions: list[Instruction | None] = [None] * len(function.value_types)
    for block in function.blocks:
        for instruction in block.instructions:
            if instruction.result != NO_VALUE:
                definitions[instruction.result] = instruction
    return definitions


def count_uses(function: Function) -> list[int]:
    """How many operands name each value."""
    counts = [0] * len(function.value_types)
    for block in function.blocks:
        for phi in block.phis:
            for value in phi.incoming.values():
                counts[value] += 1
        for instruction in block.instructions:
            for value in instruction.arguments:
                counts[value] += 1
        for value in block.terminator.arguments:
            counts[value] += 1
    return counts


def resolve(replacements: dict[int, int], value: int) -> int:
    """The end of the chain of replacements that starts at `value`. The chain is shortened."""
    last = value
    while last in replacements:
        last = replacements[last]
    while value != last:
        following = replacements[value]
        replacements[value] = last
        value = following
    return last


def replace_operands(operands: list[int], replacements: dict[int, int]) -> None:
    for index, value in enumerate(operands):
        if value in replacements:
            operands[index] = resolve(replacements, value)


def replace_values(function: Function, replacements: dict[int, int]) -> None:
    """Rewrite every use in the function. Replacements may form chains, but no cycle."""
    if not replacements:
        return
    for block in function.blocks:
        for instruction in block.instructions:
            replace_operands(instruction.arguments, replacements)
        replace_operands(block.terminator.arguments, replacements)
    replace_in_phis(function, replacements)


def replace_in_phis(function: Function, replacements: dict[int, int]) -> None:
    """What is left to do after a walk that rewrote the other operands as it met them."""
    for block in function.blocks:
        for phi in block.phis:
            for source, value in phi.incoming.items():
                if value in replacements:
                    phi.incoming[source] = resolve(replacements, value)


def drop_unused_constants(function: Function, uses: list[int]) -> None:
    """Drop the constants whose entry in `uses` is 0, and the stack objects left without a name."""
    constants = {value: constant for value, constant in function.constants.items() if uses[value]}
    named = {constant.number for constant in constants.values() if constant.kind == "stack"}
    function.constants = constants
    if len(named) == len(function.stack_objects):
        return
    kept: list[StackObject] = []
    renamed: dict[int, Constant] = {}
    for index in sorted(named):
        renamed[index] = Constant("stack", len(kept))
        kept.append(function.stack_objects[index])
    function.stack_objects = kept
    for value, constant in constants.items():
        if constant.kind == "stack":
            constants[value] = renamed[constant.number]
