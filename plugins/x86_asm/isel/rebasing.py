"""Ends the life of a loop's pointer at its step, when later blocks still use the old value.

After `next = p + 4`, an interpreter's cases read `p[1]` and go on at `p + 8`. As written, `p` and
`next` need a register each, and every case ends by copying one to the other. So in the blocks that
the step dominates, `p` is replaced by `next - 4`, which an address absorbs for nothing.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.machine import NONE, Address, MachineInstruction
from c89.core.kit.dominance import DominatorTree
from c89.plugins.x86_asm.isel.builder import Builder

_FURTHEST: Final = 1 << 16


@final
class _Step:
    def __init__(self, block: int, result: int, distance: int) -> None:
        self.block = block
        self.result = result
        self.distance = distance


def rebase_on_steps(out: Builder, flow: ControlFlow, origins: list[int]) -> None:
    """`origins` gives the IR block that each machine block came from."""
    steps = _find_steps(out, flow)
    if not steps:
        return
    tree = DominatorTree(flow)
    for number, block in enumerate(out.blocks):
        origin = origins[number]
        out.code = []
        made: set[int] = set()
        for instruction in block.instructions:
            for index, operand in enumerate(instruction.operands):
                step = steps.get(operand.value)
                if step is None or operand.is_definition:
                    continue
                if step.block == number:
                    if step.result in made:
                        _absorb(instruction, index, step)
                elif tree.dominates(step.block, origin) and not _absorb(instruction, index, step):
                    out.location = instruction.location
                    operand.value = _undo(out, step)
            if instruction.operands:
                made.add(instruction.operands[0].value)
            out.code.append(instruction)
        last = out.code.pop()
        out.location = last.location
        for index, value in enumerate(block.arguments):
            step = steps.get(value)
            if step is not None and step.block != number and tree.dominates(step.block, origin):
                block.arguments[index] = _undo(out, step)
        block.instructions = [*out.code, last]


def _find_steps(out: Builder, flow: ControlFlow) -> dict[int, _Step]:
    """For parameters of loop headers, the first sum with a constant that is passed on."""
    passed: set[int] = set()
    for block in out.blocks:
        passed.update(block.arguments)
    loop_of: dict[int, int] = {}
    for loop, each in enumerate(flow.loops):
        for value in out.blocks[each.header].parameters:
            loop_of[value] = loop
    steps: dict[int, _Step] = {}
    for number in flow.order:
        loop = flow.loop_of[number]
        if loop == NO_LOOP:
            continue
        for instruction in out.blocks[number].instructions:
            distance = _distance(instruction)
            if distance and instruction.operands[0].value in passed:
                result, source = instruction.operands
                if loop_of.get(source.value) == loop and source.value not in steps:
                    steps[source.value] = _Step(number, result.value, distance)
    return steps


def _distance(instruction: MachineInstruction) -> int:
    """The small constant that an instruction adds to a register, or else 0."""
    address = instruction.address
    distance = 0
    if instruction.opcode == "add64.ri":
        distance = instruction.immediates[0]
    elif instruction.opcode == "lea64" and address is not None and address.index == NONE:
        distance = 0 if address.base == NONE else address.displacement
    return distance if abs(distance) < _FURTHEST else 0


def _absorb(instruction: MachineInstruction, index: int, step: _Step) -> bool:
    """Make an operand the stepped value, if the instruction has a constant to make up for it."""
    address = instruction.address
    if address is not None and (index == address.base or index == address.index):
        scale = 1 if index == address.base else address.scale
        if abs(address.displacement) >= _FURTHEST:
            return False
        address.displacement -= step.distance * scale
    elif instruction.opcode == "add64.ri" and abs(instruction.immediates[0]) < _FURTHEST:
        instruction.immediates = (instruction.immediates[0] - step.distance,)
    else:
        return False
    instruction.operands[index].value = step.result
    return True


def _undo(out: Builder, step: _Step) -> int:
    return out.compute("lea64", [], None, Address(step.result, NONE, 1, -step.distance))
