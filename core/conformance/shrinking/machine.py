"""Shrinks the requests that hold a machine function.

To an allocator instructions are opaque, so it may be given any operands and constraints. A pass
knows the opcodes, so its instructions stay as they are, or go whole.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from c89.contracts import x86
from c89.contracts.breach import Breach
from c89.contracts.checkers.machine import check_function
from c89.contracts.machine import NONE, MachineFunction, MachineInstruction
from c89.contracts.passes import MachinePassRequest
from c89.contracts.regalloc import RegallocRequest
from c89.contracts.snapshot import snapshot
from c89.core.conformance.generated.defaults import flow_of
from c89.core.conformance.shrinking import machine_edits as edits
from c89.core.conformance.shrinking.search import Reduction, once
from c89.core.kit.constraints import pin_operands, registers_in
from c89.core.kit.frequencies import estimate_frequencies

MachineRequest = RegallocRequest | MachinePassRequest
_Setting = tuple[object, str, object]

_PLAIN_WIDTH = 8


def _mended(request: MachineRequest) -> MachineRequest | None:
    """The edited request with its flow and frequencies made anew, or None if it is invalid."""
    function = request.function
    edits.drop_orphans(function, keeps_instructions=isinstance(request, RegallocRequest))
    try:
        check_function(function, request.registers)
        for instruction in edits.instructions_of(function):
            pin_operands(instruction, function.values, request.registers)
    except (Breach, ValueError):
        return None
    successors = [block.successors for block in function.blocks]
    if successors != request.flow.successors:
        request.flow = flow_of(successors)
        frequencies = estimate_frequencies(request.flow)
        for block, frequency in zip(function.blocks, frequencies):
            block.frequency = frequency if block.frequency else 0.0
        if isinstance(request, RegallocRequest):
            request.frequencies = frequencies
    return request


def _reduction(
    sites: Callable[[MachineFunction], Sequence[Any]],
    edit: Callable[[MachineFunction, Sequence[Any]], None],
    are_rivals: bool = False,
) -> Reduction[MachineRequest]:
    def apply(request: MachineRequest, chosen: Sequence[Any]) -> MachineRequest | None:
        request = snapshot(request)
        edit(request.function, chosen)
        return _mended(request)

    return Reduction(lambda request: sites(request.function), apply, are_rivals)


def _operand_numbers(function: MachineFunction) -> range:
    return range(len(edits.operands_of(function)))


def _remove_operands(function: MachineFunction, numbers: Sequence[int]) -> None:
    operands = edits.operands_of(function)
    edits.remove_operands(function, [operands[number] for number in numbers])


def _simplifications(function: MachineFunction) -> list[list[_Setting]]:
    """Each is the plainest setting of some fields, which do not have it yet."""
    found: list[list[_Setting]] = [[(function, "calls_setjmp", False)]]
    for instruction in edits.instructions_of(function):
        found += [[(instruction, "clobbers", 0)], [(instruction, "memory_limit", 0)]]
        found.append([(instruction, "is_copy", False)])
    for operand in edits.operands_of(function):
        found.append([(operand, "constraint", "register"), (operand, "which", NONE)])
        found.append([(operand, "is_late", operand.is_definition)])
    plain_value = {"register_class": 0, "width": _PLAIN_WIDTH, "home": NONE, "can_remake": False}
    for value in function.values:
        found += [[(value, name, plain)] for name, plain in plain_value.items()]
    return [
        settings
        for settings in found
        if any(getattr(owner, name) != plain for owner, name, plain in settings)
    ]


def _simplify(function: MachineFunction, numbers: Sequence[int]) -> None:
    found = _simplifications(function)
    for number in numbers:
        for owner, name, plain in found[number]:
            setattr(owner, name, plain)


def _clobbers(function: MachineFunction) -> list[edits.Pair]:
    numbered = enumerate(edits.instructions_of(function))
    return [(number, bit) for number, each in numbered for bit in registers_in(each.clobbers)]


def _remove_clobbers(function: MachineFunction, gone: Sequence[edits.Pair]) -> None:
    instructions = edits.instructions_of(function)
    for number, register in gone:
        instructions[number].clobbers &= ~(1 << register)


def _strip(function: MachineFunction, _: object) -> None:
    """Takes away what only `emit` reads."""
    function.data, function.inlined_calls = [], ()
    for block in function.blocks:
        block.instructions = [
            MachineInstruction(
                old.opcode, old.operands, old.clobbers, old.memory_limit, old.is_copy
            )
            for old in block.instructions
        ]


def _rename_opcodes(function: MachineFunction, _: object) -> None:
    """Names each instruction for what is left of it."""
    for block in function.blocks:
        for each in block.instructions:
            each.opcode = "copy" if each.is_copy else "call" if each.clobbers else "op"
        block.instructions[-1].opcode = ("return", "jump", "branch")[min(len(block.successors), 2)]


def _spare_registers(request: MachineRequest) -> list[int]:
    """With fewer registers, it takes fewer values to force a spill."""
    return [register for each in request.registers.classes for register in each.order[1:]]


def _without_registers(request: MachineRequest, gone: Sequence[int]) -> MachineRequest | None:
    request = snapshot(request)
    for each in request.registers.classes:
        each.order = [register for register in each.order if register not in gone]
    return _mended(request)


def _after_entry(function: MachineFunction) -> list[edits.Pair]:
    first = x86.OPCODES.get(function.blocks[0].instructions[0].opcode)
    return edits.inner_instructions(function)[first is not None and first.kind == "entry" :]


_MERGE = _reduction(edits.jumps, edits.merge_blocks)
_RENUMBER = _reduction(once, lambda function, _: edits.renumber(function))
_SHARED = [
    _reduction(edits.parameters, edits.remove_parameters),
    _reduction(edits.choices, edits.take_choices, are_rivals=True),
    _reduction(edits.jumps, edits.skip_blocks),
    _MERGE,
    _reduction(edits.inner_instructions, edits.bypass_instructions),
    _RENUMBER,
]

FOR_PASSES = [_reduction(_after_entry, edits.remove_instructions), *_SHARED]

FOR_ALLOCATORS = [
    _reduction(once, _strip),
    _reduction(edits.edges, edits.cut_edges),
    _MERGE,
    _reduction(edits.inner_instructions, edits.remove_instructions),
    _reduction(_operand_numbers, _remove_operands),
    *_SHARED,
    _reduction(edits.parameters, edits.define_parameters),
    _reduction(lambda function: range(len(_simplifications(function))), _simplify),
    _reduction(_clobbers, _remove_clobbers),
    Reduction(_spare_registers, _without_registers),
    _reduction(edits.inner_instructions, edits.join_instructions),
    _reduction(once, _rename_opcodes),
]
