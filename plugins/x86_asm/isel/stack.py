"""`alloca`, and the registers that a frame leaves free.

The stack pointer drops by the size asked for, and takes the space for the arguments of calls with
it. The new bytes start where that space now ends.
"""

from __future__ import annotations

from c89.contracts.ir import Instruction
from c89.contracts.machine import Address, MachineFunction, RegisterClass, RegisterFile
from c89.contracts.x86 import REGISTER_FILE, STACK_ALIGNMENT, frame_registers
from c89.plugins.x86_asm.isel.abi import round_up
from c89.plugins.x86_asm.isel.builder import Builder
from c89.plugins.x86_asm.isel.selector import Selector


def select_alloca(selector: Selector, instruction: Instruction) -> None:
    out = selector.out
    size = selector.use(instruction.arguments[0])
    out.allocas.append(out.add("alloca", [selector.use(instruction.result), size]))


def finish_allocas(out: Builder) -> None:
    """Fill in what is known only once every call has been selected."""
    for alloca in out.allocas:
        out.outgoing_size = round_up(out.outgoing_size, STACK_ALIGNMENT)
        alloca.immediates = (-max(STACK_ALIGNMENT, out.outgoing_alignment),)
        alloca.address = Address(displacement=out.outgoing_size, is_outgoing=True)


def free_registers(function: MachineFunction) -> RegisterFile:
    taken = frame_registers(function)
    if not taken:
        return REGISTER_FILE
    classes = [
        RegisterClass(each.name, [register for register in each.order if register not in taken])
        for each in REGISTER_FILE.classes
    ]
    return RegisterFile(REGISTER_FILE.registers, classes)
