"""An IR generator that takes the built-in one's module, and makes small locals start as zero.

A correct program cannot tell, and one that reads a local before writing it behaves the same on
every run. To write a whole generator, replace the call of `ask_default` with your own walk over
`request.unit`, and build the nodes of `c89.contracts.ir`.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.ir import NO_VALUE, Access, Function, Instruction
from c89.contracts.irgen import IrgenAnswer, IrgenRequest

contract_versions = {"irgen": 1}

# The size in bytes of the largest local to clear. Set with: --plugin-opt NAME.largest=4096
options = {"largest": "64"}


@hookimpl
def c89_irgen(request: IrgenRequest, host: Host) -> IrgenAnswer:
    answer = host.ask_default(request)
    largest = int(host.option("largest"))
    for function in answer.module.functions:
        host.count("cleared", clear_locals(function, largest))
    return answer


def clear_locals(function: Function, largest: int) -> int:
    """This is the part to change. Returns how many locals it clears."""
    # Each local is a stack object, and a constant of the kind "stack" is its address.
    accesses = {}
    for address, constant in function.constants.items():
        if constant.kind == "stack":
            local = function.stack_objects[constant.number]
            if 0 < local.size <= largest:
                accesses[address] = Access("bytes", local.size, local.alignment)

    def clear(address: int) -> Instruction:
        return Instruction("zero_memory", NO_VALUE, [address], access=accesses[address])

    # A local comes to life at each `lifetime_start` that names it, or with none at the entry.
    started = set()
    for block in function.blocks:
        instructions = []
        for instruction in block.instructions:
            instructions.append(instruction)
            if instruction.op == "lifetime_start" and instruction.arguments[0] in accesses:
                started.add(instruction.arguments[0])
                instructions.append(clear(instruction.arguments[0]))
        block.instructions = instructions
    function.blocks[0].instructions[:0] = [clear(each) for each in accesses if each not in started]
    return len(accesses)
