"""A selector that takes the built-in one's instructions, and keeps a register from the allocator.

That is what gcc's `-ffixed-r15` does, for a runtime that has its own use for the register. To write
a whole selector, replace the call of `ask_default` with your own walk over `request.function`, and
choose from the opcodes of `c89.contracts.x86`.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.isel import IselAnswer, IselRequest
from c89.contracts.machine import RegisterClass, RegisterFile

contract_versions = {"isel": 1, "x86": 1}

# Set with: --plugin-opt NAME.reserved=r12
options = {"reserved": "r15"}


@hookimpl
def c89_isel(request: IselRequest, host: Host) -> IselAnswer:
    answer = host.ask_default(request)
    # This is the part to change: the blocks of `answer.function` are yours to rewrite.
    host.count("instructions", sum(len(block.instructions) for block in answer.function.blocks))
    return IselAnswer(answer.function, without(host.option("reserved"), answer.registers))


def without(name: str, given: RegisterFile) -> RegisterFile:
    """A new register file, since the given one may be shared between functions."""
    names = [register.name for register in given.registers]
    if name not in names:
        raise ValueError(f"there is no register '{name}'")
    classes = [
        RegisterClass(each.name, [number for number in each.order if names[number] != name])
        for each in given.classes
    ]
    return RegisterFile(given.registers, classes)
