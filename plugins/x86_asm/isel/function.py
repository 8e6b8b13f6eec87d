"""Selects one function's instructions, greedily, in one backward walk.

Blocks are visited in postorder and instructions last to first. Each rule may fold the definitions
of its arguments into its own instruction, and asks the `Selector` for the rest in registers.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from c89.contracts.cfg import CfgRequest
from c89.contracts.host import Host
from c89.contracts.ir import NO_LOCATION, Block, Instruction, Terminator, unpack_location
from c89.contracts.isel import IselRequest
from c89.contracts.machine import NONE, MachineFunction, MachineInstruction
from c89.core.kit.ir_editing import block_targets
from c89.plugins.x86_asm.isel import conditions, floating, integers, memory
from c89.plugins.x86_asm.isel.calls import Entry, select_call, select_return
from c89.plugins.x86_asm.isel.crowding import relieve_crowding
from c89.plugins.x86_asm.isel.edges import select_branch, select_jump
from c89.plugins.x86_asm.isel.facts import COMPARISONS, WRITING_OPS
from c89.plugins.x86_asm.isel.forwarding import forward_carriers
from c89.plugins.x86_asm.isel.layout import Layout
from c89.plugins.x86_asm.isel.prediction import predict
from c89.plugins.x86_asm.isel.rebasing import rebase_on_steps
from c89.plugins.x86_asm.isel.selector import Selector
from c89.plugins.x86_asm.isel.sinking import sink_steps
from c89.plugins.x86_asm.isel.stack import finish_allocas, select_alloca
from c89.plugins.x86_asm.isel.switches import select_switch
from c89.plugins.x86_asm.isel.tail_calls import find_tail_calls
from c89.plugins.x86_asm.isel.varargs import select_va_arg, select_va_start

if TYPE_CHECKING:
    from c89.plugins.x86_asm.vectors.function import VectorLoops

_Rule = Callable[[Selector, Instruction], None]


def _select_xor(selector: Selector, instruction: Instruction) -> None:
    integers.select_binary(selector, "xor", instruction, True)


# `copy` and `trunc` need no rule, since their arguments hold them.
_RULES_BY_GROUP: Final[list[tuple[str, _Rule]]] = [
    ("add", integers.select_add),
    ("offset", integers.select_offset),
    ("sub", integers.select_subtract),
    ("mul", integers.select_multiply),
    ("smulh umulh", integers.select_high_product),
    ("sdiv udiv srem urem", integers.select_division),
    ("and", integers.select_and),
    ("or", integers.select_or),
    ("xor", _select_xor),
    ("neg not", integers.select_unary),
    ("shl lshr ashr", integers.select_shift),
    ("sext8 zext8 sext16 zext16 sext zext", integers.select_extension),
    ("fadd fsub fmul fdiv fneg fabs fsqrt", floating.select_arithmetic),
    ("sitof uitof", floating.select_from_integer),
    ("ftosi ftoui", floating.select_to_integer),
    ("fconvert", floating.select_resize),
    ("bitcast", floating.select_bitcast),
    (" ".join(COMPARISONS), conditions.select_comparison),
    ("select", conditions.select_choice),
    ("load", memory.select_load),
    ("store", memory.select_store),
    ("copy_memory", memory.select_copy),
    ("zero_memory", memory.select_clear),
    ("alloca", select_alloca),
    ("call", select_call),
    ("va_arg", select_va_arg),
]
_RULES: Final = {op: rule for group, rule in _RULES_BY_GROUP for op in group.split()}


def select_function(request: IselRequest, host: Host) -> MachineFunction:
    if request.level < 2 or not request.may_vectorize or not request.flow.loops:
        return _select(request, None)
    from c89.plugins.x86_asm.vectors.function import find_vector_loops

    vectors = find_vector_loops(request.function, request.flow)
    if vectors is None:
        return _select(request, None)
    host.count("vector_loops", len(vectors.skeletons))
    target, dialect, function = request.target, request.dialect, vectors.function
    flow = host.ask(CfgRequest(target, dialect, function.name, block_targets(function)))
    return _select(
        IselRequest(target, dialect, function, flow, request.local_symbols, request.level), vectors
    )


def _select(request: IselRequest, vectors: VectorLoops | None) -> MachineFunction:
    function = request.function
    selector = Selector(request)
    out = selector.out
    likely = None if vectors is None else vectors.guards
    estimate = (
        predict(function, request.flow, selector.facts, likely) if request.level > 0 else None
    )
    layout = Layout(function, request.flow, out, estimate)
    entry = Entry(selector)
    # Vector code may hand out an address in the frame, and the IR would not show it.
    may_hide_escapes = vectors is not None and bool(function.stack_objects)
    tail_calls = {} if may_hide_escapes else find_tail_calls(selector)
    if vectors is not None:
        vectors.select(selector)
    for number in reversed(request.flow.order):
        selector.block = number
        _select_block(
            selector, layout, entry, function.blocks[number], tail_calls.get(number, NONE)
        )
    finish_allocas(out)
    forward_carriers(selector)
    if request.level > 0 and request.flow.loops:
        rebase_on_steps(out, request.flow, layout.origins)
    blocks = layout.finish()
    relieve_crowding(out, blocks)
    return MachineFunction(
        function.name,
        function.linkage,
        function.visibility,
        blocks,
        out.values,
        out.frame_objects,
        out.data,
        out.outgoing_size,
        function.calls_setjmp,
        out.outgoing_alignment,
        selector.facts.has_alloca,
        request.level == 0 or request.target.frame_pointers,
        function.alignment,
        function.location,
        function.inlined_calls,
    )


def _select_block(
    selector: Selector, layout: Layout, entry: Entry, block: Block, tail_call: int
) -> None:
    out = selector.out
    selector.epoch = selector.facts.last_epoch[selector.block]
    machine = out.blocks[selector.block]
    # A block of a vector loop already has what comes just before its jump.
    out.code = machine.instructions
    body = block.instructions
    if tail_call != NONE:
        selector.epoch -= len(body) - tail_call
        out.location = body[tail_call].location
        select_call(selector, body[tail_call], is_tail=True)
        body = body[:tail_call]
    else:
        out.location = block.terminator.location
        _select_terminator(selector, layout, entry, block.terminator)
    backwards = out.code[::-1]
    code = out.code = []
    for instruction in reversed(body):
        op = instruction.op
        if op in WRITING_OPS:
            selector.epoch -= 1
            if op == "lifetime_start" or op == "lifetime_end":
                continue
        elif selector.machine_value[instruction.result] == NONE and (
            instruction.access is None or not instruction.access.is_volatile
        ):
            continue
        out.location = instruction.location
        if op == "va_start":
            select_va_start(selector, entry, instruction)
        else:
            _RULES[op](selector, instruction)
        _move_reversed(code, backwards)
    if selector.block == 0:
        out.location = selector.function.location
        entry.select(selector)
        _move_reversed(code, backwards)
    backwards.reverse()
    machine.instructions = sink_steps(backwards) if selector.level > 0 else backwards
    types = selector.facts.types
    machine.parameters += [
        selector.use(phi.result) for phi in block.phis if types[phi.result] != "f80"
    ]


def _move_reversed(source: list[MachineInstruction], destination: list[MachineInstruction]) -> None:
    while source:
        destination.append(source.pop())


def _select_terminator(
    selector: Selector, layout: Layout, entry: Entry, terminator: Terminator
) -> None:
    if len(selector.flow.successors[selector.block]) == 1:
        if selector.level == 0 and _is_alone_on_line(selector, layout, terminator):
            selector.out.add("nop", [])
        select_jump(selector, selector.block, terminator.targets[0])
    elif terminator.op == "branch":
        select_branch(selector, layout, terminator)
    elif terminator.op == "return":
        select_return(selector, entry, terminator)
    elif terminator.op == "switch":
        select_switch(selector, layout, terminator)
    else:
        selector.out.add("trap", [])


def _is_alone_on_line(selector: Selector, layout: Layout, jump: Terminator) -> bool:
    """Whether `emit`, by dropping the jump, might leave its line with nowhere for a breakpoint."""
    if jump.location == NO_LOCATION:
        return False
    code = selector.function.blocks[selector.block].instructions
    if not code:
        return True
    is_new_line = unpack_location(code[-1].location)[1] != unpack_location(jump.location)[1]
    return is_new_line and layout.follows(selector.block, jump.targets[0])
