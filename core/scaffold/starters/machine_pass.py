"""A pass between `isel` and `regalloc`: a shift left by one place becomes an addition.

More of a processor's units can add than can shift. The pass owns the function in its request, and
changes it in place. Operands are still virtual values, and `c89.contracts.x86` has the opcodes.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.machine import MachineInstruction, Operand
from c89.contracts.passes import MachinePassAnswer, MachinePassRequest
from c89.contracts.x86 import OPCODES

contract_versions = {"machine_pass": 1, "x86": 1}

ADDITIONS = {"shl32.ri": "add32.rr", "shl64.ri": "add64.rr"}


@hookimpl
def c89_machine_pass(request: MachinePassRequest, host: Host) -> MachinePassAnswer:
    for block in request.function.blocks:
        for index, instruction in enumerate(block.instructions):
            better = rewrite(instruction)
            if better is not None:
                block.instructions[index] = better
                host.count("rewritten")
    # No block or edge has changed, so the allocator can use the same analysis.
    return MachinePassAnswer(request.function, keeps=["cfg"])


def rewrite(instruction: MachineInstruction) -> MachineInstruction | None:
    """A better instruction with the same effect, if there is one. Add your rules here."""
    opcode = ADDITIONS.get(instruction.opcode)
    if opcode is None or instruction.immediates != (1,):
        return None
    result, source = instruction.operands
    again = Operand(source.value, is_definition=False, is_late=False, constraint="register")
    return MachineInstruction(
        opcode,
        [result, source, again],
        memory_limit=OPCODES[opcode].memory_limit,
        location=instruction.location,
    )
