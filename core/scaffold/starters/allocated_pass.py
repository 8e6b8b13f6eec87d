"""A pass between `regalloc` and `emit`: it pads the start of each function with `nop`s.

Moving code by a few bytes shows how much of a measured gain is only layout. The pass owns the
function and its allocation. The allocation finds instructions by index, so keep the two in step.
"""

from c89.contracts.emit import AllocatedFunction
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.machine import MachineInstruction
from c89.contracts.passes import AllocatedPassAnswer, AllocatedPassRequest
from c89.contracts.regalloc import Location

contract_versions = {"allocated_pass": 1, "x86": 1}

# Set with: --plugin-opt NAME.padding=5
options = {"padding": "1"}


@hookimpl
def c89_allocated_pass(request: AllocatedPassRequest, host: Host) -> AllocatedPassAnswer:
    # This is the part to change. Instruction 0 is the entry, which must stay first.
    for _ in range(int(host.option("padding"))):
        insert(request.allocated, 0, 1, MachineInstruction("nop", operands=[]), locations=[])
        host.count("inserted")
    return AllocatedPassAnswer(request.allocated)


def insert(
    allocated: AllocatedFunction,
    block: int,
    index: int,
    instruction: MachineInstruction,
    locations: list[Location],
) -> None:
    """Put it before the instruction at `index`, and before that one's moves."""
    allocated.function.blocks[block].instructions.insert(index, instruction)
    allocated.allocation.locations[block].insert(index, locations)
    for edit in allocated.allocation.edits:
        if edit.block == block and edit.index >= index:
            edit.index += 1
