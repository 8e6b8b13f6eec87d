"""A function as an allocator sees it: without its name, constants, symbols and addresses."""

from __future__ import annotations

from c89.contracts.machine import MachineBlock, MachineFunction, MachineInstruction
from c89.contracts.regalloc import RegallocRequest
from c89.contracts.text.machine import render_function


def describe(request: RegallocRequest) -> str:
    function, registers = request.function, request.registers
    used = {value.register_class for value in function.values}
    lines = [
        f"{each.name}: {' '.join(registers.registers[number].name for number in each.order)}"
        for index, each in enumerate(registers.classes)
        if index in used
    ]
    if function.calls_setjmp:
        lines.append("calls_setjmp")
    blocks = [_bare_block(block) for block in function.blocks]
    bare = MachineFunction("", "internal", "default", blocks, function.values, [], [])
    rendered = iter(render_function(bare, registers).splitlines()[1:])
    for number, block in enumerate(function.blocks):
        lines.append(next(rendered))
        for index, instruction in enumerate(block.instructions):
            lines.append(f"b{number}.{index} {next(rendered).strip()}{_slot_limit(instruction)}")
    return "\n".join(lines)


def _bare_block(block: MachineBlock) -> MachineBlock:
    instructions = [
        MachineInstruction(each.opcode, each.operands, each.clobbers) for each in block.instructions
    ]
    return MachineBlock(
        block.parameters, instructions, block.successors, block.arguments, block.frequency
    )


def _slot_limit(instruction: MachineInstruction) -> str:
    could_be = sum(operand.constraint == "any" for operand in instruction.operands)
    limit = instruction.memory_limit
    return f" (at most {limit} in slots)" if could_be > limit else ""
