"""An emitter that takes the built-in one's assembly, and puts a comment above each function.

A unit comes in parts: one request for each function, and a last one for the data. To write a whole
emitter, replace the call of `ask_default`; `c89.contracts.x86` has the text of each opcode.
"""

from c89.contracts.emit import AllocatedFunction, EmitAnswer, EmitRequest
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.x86 import REGISTER_NAMES

contract_versions = {"emit": 1, "x86": 1}


@hookimpl
def c89_emit(request: EmitRequest, host: Host) -> EmitAnswer:
    assembly = host.ask_default(request).assembly
    host.count("lines", assembly.count("\n"))
    return EmitAnswer("".join(map(heading, request.functions)) + assembly)


def heading(allocated: AllocatedFunction) -> str:
    """This is the part to change."""
    allocation = allocated.allocation
    locations = {location for block in allocation.locations for row in block for location in row}
    # Register n is the location n, and slots are negative.
    registers = [REGISTER_NAMES[location] for location in sorted(locations) if location >= 0]
    names = " ".join(registers) or "none"
    return f"# {allocated.function.name}: slots: {len(allocation.slots)}, registers: {names}\n"
