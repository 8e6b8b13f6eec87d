"""Machine functions for a made-up target, built by hand."""

import random

from c89.contracts.machine import (
    FrameObject,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    VirtualValue,
)
from c89.contracts.regalloc import RegallocRequest
from c89.core.conformance.generated.machine import (
    caller_saved,
    define,
    regalloc_request,
    register_file,
    use,
)
from c89.plugins.cfg_std.analysis import analyse
from tests.support import DEFAULT, TARGET

__all__ = ["caller_saved", "define", "register_file", "use"]


def instruction(*operands, **fields):
    return MachineInstruction("op", list(operands), **fields)


def block(*instructions, takes=(), to=(), passes=(), tests=()):
    """Adds the last instruction, which reads the values in `tests`."""
    last = MachineInstruction("leave", [use(value) for value in tests])
    return MachineBlock(list(takes), [*instructions, last], list(to), list(passes))


def function_of(*blocks, values):
    """`values` is a list of them, or a count of 8-byte integers."""
    if isinstance(values, int):
        values = [VirtualValue(0, 8) for _ in range(values)]
    frame = [FrameObject(8, 8, 0)]
    return MachineFunction("f", "external", "default", list(blocks), values, frame, [])


def request_for(function, registers, frequencies=None):
    flow = analyse([each.successors for each in function.blocks])
    if frequencies is None:
        frequencies = [8.0 ** flow.depth(number) for number in range(len(function.blocks))]
    return RegallocRequest(TARGET, DEFAULT, function, registers, flow, frequencies)


def random_request(seed, register_count):
    return regalloc_request(random.Random(seed), register_count)
