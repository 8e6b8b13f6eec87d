"""Delays each `new = old + constant` to the first use of `new`, or to the end of its block.

In `*p++ = x` the step comes before the last use of the old pointer. Left there, the two would need
different registers, and a loop would copy one to the other on every turn.
"""

from __future__ import annotations

from c89.contracts.machine import NONE, MachineInstruction


def sink_steps(code: list[MachineInstruction]) -> list[MachineInstruction]:
    waiting: dict[int, MachineInstruction] = {}
    result: list[MachineInstruction] = []
    for instruction in code[:-1]:
        if waiting:
            for operand in instruction.operands:
                if operand.value in waiting:
                    result.append(waiting.pop(operand.value))
        if _is_step(instruction):
            waiting[instruction.operands[0].value] = instruction
            continue
        if waiting and instruction.clobbers:
            # Crossing a call would keep the old value alive in a register that has to be saved.
            result.extend(waiting.values())
            waiting.clear()
        result.append(instruction)
    result.extend(waiting.values())
    result.append(code[-1])
    return result


def _is_step(instruction: MachineInstruction) -> bool:
    address = instruction.address
    return (
        address is not None
        and address.base != NONE
        and address.index == NONE
        and instruction.opcode.startswith("lea")
    )
