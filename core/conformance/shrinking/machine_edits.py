"""Edits that make a machine function smaller, in place. The result may be invalid."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from c89.contracts.machine import (
    NONE,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
)
from c89.core.conformance.shrinking.graphs import reachable
from c89.core.conformance.shrinking.search import without
from c89.core.kit.ir_values import resolve

Pair = tuple[int, int]


def instructions_of(function: MachineFunction) -> list[MachineInstruction]:
    return [instruction for block in function.blocks for instruction in block.instructions]


def operands_of(function: MachineFunction) -> list[Operand]:
    return [operand for each in instructions_of(function) for operand in each.operands]


def edges(function: MachineFunction) -> list[Pair]:
    blocks = enumerate(function.blocks)
    return [(source, target) for source, block in blocks for target in block.successors]


def cut_edges(function: MachineFunction, gone: Sequence[Pair]) -> None:
    """What a branch tested is still used, just before the jump that takes its place."""
    for source, target in gone:
        block = function.blocks[source]
        block.successors.remove(target)
        block.arguments = []
        if len(block.successors) == 1:
            block.instructions.append(MachineInstruction("jump", []))
    _drop_unreachable_blocks(function)


def choices(function: MachineFunction) -> list[Pair]:
    return [edge for edge in edges(function) if len(function.blocks[edge[0]].successors) > 1]


def take_choices(function: MachineFunction, taken: Sequence[Pair]) -> None:
    for source, target in taken:
        block = function.blocks[source]
        block.successors = [target]
        block.instructions[-1] = MachineInstruction("jump", [])
    _drop_unreachable_blocks(function)


def jumps(function: MachineFunction) -> list[int]:
    return [number for number, block in enumerate(function.blocks) if len(block.successors) == 1]


def merge_blocks(function: MachineFunction, numbers: Sequence[int]) -> None:
    """Each of these blocks takes in its successor, if nothing else leads there."""
    targets = [target for _, target in edges(function)]
    replacements: dict[int, int] = {}
    for number in numbers:
        block = function.blocks[number]
        if len(block.successors) != 1 or targets.count(block.successors[0]) != 1:
            continue
        following = function.blocks[block.successors[0]]
        function.blocks[block.successors[0]] = MachineBlock([], [], [], [])
        replacements.update(zip(following.parameters, block.arguments))
        block.instructions[-1:] = following.instructions
        block.successors, block.arguments = following.successors, following.arguments
    _drop_unreachable_blocks(function)
    _rename(function, lambda value: resolve(replacements, value))


def skip_blocks(function: MachineFunction, numbers: Sequence[int]) -> None:
    """Edges to each of these blocks go to its successor instead."""
    for number in numbers:
        skipped = function.blocks[number]
        for block in function.blocks:
            if number in block.successors and not skipped.parameters:
                block.successors[block.successors.index(number)] = skipped.successors[0]
                block.arguments = skipped.arguments.copy()
    _drop_unreachable_blocks(function)


def _drop_unreachable_blocks(function: MachineFunction) -> None:
    kept = reachable([block.successors for block in function.blocks])
    numbers = {old: new for new, old in enumerate(kept)}
    function.blocks = [function.blocks[number] for number in kept]
    for block in function.blocks:
        block.successors = [numbers[target] for target in block.successors]


def inner_instructions(function: MachineFunction) -> list[Pair]:
    return [
        (number, index)
        for number, block in enumerate(function.blocks)
        for index in range(len(block.instructions) - 1)
    ]


def remove_instructions(function: MachineFunction, gone: Sequence[Pair]) -> None:
    for number, index in reversed(gone):
        del function.blocks[number].instructions[index]


def join_instructions(function: MachineFunction, gone: Sequence[Pair]) -> None:
    """The next instruction takes on the operands and clobbers of each, unless it is a jump."""
    for number, index in reversed(gone):
        instructions = function.blocks[number].instructions
        if len(function.blocks[number].successors) == 1 and index == len(instructions) - 2:
            continue
        old = instructions.pop(index)
        heir = instructions[index]
        for operand in old.operands:
            if operand.constraint == "reuse":
                operand.which += len(heir.operands)
        heir.operands += old.operands
        heir.clobbers |= old.clobbers
        heir.memory_limit += old.memory_limit


def bypass_instructions(function: MachineFunction, gone: Sequence[Pair]) -> None:
    """An instruction that gives a value like one that it uses goes, and that one serves instead."""
    values = function.values
    replacements: dict[int, int] = {}
    for number, index in reversed(gone):
        operands = function.blocks[number].instructions[index].operands
        results = [each.value for each in operands if each.is_definition]
        kinds = {(values[each].register_class, values[each].width) for each in results}
        for used in [each.value for each in operands if not each.is_definition]:
            if kinds == {(values[used].register_class, values[used].width)}:
                replacements.update(dict.fromkeys(results, used))
                del function.blocks[number].instructions[index]
                break
    _rename(function, lambda value: resolve(replacements, value))


def parameters(function: MachineFunction) -> list[int]:
    return [value for block in function.blocks for value in block.parameters]


def remove_parameters(function: MachineFunction, gone: Sequence[int]) -> None:
    places = [
        [index for index, value in enumerate(block.parameters) if value in gone]
        for block in function.blocks
    ]
    for number, block in enumerate(function.blocks):
        block.parameters = without(block.parameters, places[number])
        if block.arguments:
            block.arguments = without(block.arguments, places[block.successors[0]])


def define_parameters(function: MachineFunction, gone: Sequence[int]) -> None:
    """An instruction defines each of these instead."""
    for block in function.blocks:
        block.instructions[:0] = [
            MachineInstruction("op", [Operand(value, True, True, "register")])
            for value in block.parameters
            if value in gone
        ]
    remove_parameters(function, gone)


def remove_operands(function: MachineFunction, gone: Sequence[Operand]) -> None:
    doomed = set(gone)
    for instruction in instructions_of(function):
        old = instruction.operands
        kept = [operand for operand in old if operand not in doomed]
        if len(kept) == len(old):
            continue
        for operand in kept:
            if operand.constraint == "reuse" and old[operand.which] in kept:
                operand.which = kept.index(old[operand.which])
            elif operand.constraint == "reuse":
                operand.constraint, operand.which = "register", NONE
        instruction.operands, instruction.address = kept, None
        instruction.is_copy = False


def drop_orphans(function: MachineFunction, keeps_instructions: bool) -> None:
    """Takes away the uses of values that have lost their definitions, or the whole instructions."""
    while True:
        lost = set(_mentioned(function)) - set(parameters(function))
        lost -= {operand.value for operand in operands_of(function) if operand.is_definition}
        starved = [
            parameter
            for block in function.blocks
            if block.arguments
            for argument, parameter in zip(
                block.arguments, function.blocks[block.successors[0]].parameters
            )
            if argument in lost
        ]
        orphans = [
            (number, index)
            for number, index in inner_instructions(function)
            if any(op.value in lost for op in function.blocks[number].instructions[index].operands)
        ]
        if keeps_instructions:
            remove_operands(function, [op for op in operands_of(function) if op.value in lost])
        else:
            remove_instructions(function, orphans)
        if not starved and (keeps_instructions or not orphans):
            return
        remove_parameters(function, starved)


def renumber(function: MachineFunction) -> None:
    """Drops unused values and frame objects, and numbers values as they appear."""
    numbers = {old: new for new, old in enumerate(dict.fromkeys(_mentioned(function)))}
    function.values = [function.values[old] for old in numbers]
    _rename(function, numbers.__getitem__)
    addresses = [
        address
        for instruction in instructions_of(function)
        for address in (instruction.address, *instruction.places)
        if address is not None
    ]
    used = {value.home for value in function.values} | {each.frame_object for each in addresses}
    kept = sorted(used - {NONE})
    function.frame_objects = [function.frame_objects[old] for old in kept]
    numbers = {NONE: NONE} | {old: new for new, old in enumerate(kept)}
    for value in function.values:
        value.home = numbers[value.home]
    for address in addresses:
        address.frame_object = numbers[address.frame_object]


def _mentioned(function: MachineFunction) -> list[int]:
    values: list[int] = []
    for block in function.blocks:
        values += block.parameters
        values += [operand.value for each in block.instructions for operand in each.operands]
        values += block.arguments
    return values


def _rename(function: MachineFunction, new_name: Callable[[int], int]) -> None:
    for block in function.blocks:
        block.parameters = [new_name(value) for value in block.parameters]
        block.arguments = [new_name(value) for value in block.arguments]
    for operand in operands_of(function):
        operand.value = new_name(operand.value)
