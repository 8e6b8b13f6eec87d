"""Calls that give the same result in every turn of their loop.

`licm` can take such a call out of the loop, which it cannot do with the callee's own loops once
they are inlined.
"""

from __future__ import annotations

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.ir import NO_VALUE, Function, Instruction
from c89.core.kit.addresses import Addresses, effect_of
from c89.core.kit.loop_writes import LoopWrites, is_within
from c89.core.kit.loops import Loops


def repeated_calls(function: Function, flow: ControlFlow) -> set[Instruction]:
    addresses = Addresses(function, flow.order)
    addresses.find_escapes()
    writes, turns = LoopWrites(function, flow, addresses), Loops(flow)
    # The innermost loop in which each value may change.
    homes = [NO_LOOP] * len(function.value_types)
    found: set[Instruction] = set()
    for number in flow.order:
        loop, block = flow.loop_of[number], function.blocks[number]
        if loop == NO_LOOP:
            continue
        for phi in block.phis:
            homes[phi.result] = loop
        for instruction in block.instructions:
            if instruction.result == NO_VALUE:
                continue
            varies = any(is_within(flow, homes[value], loop) for value in instruction.arguments)
            if varies or not _is_steady(instruction, loop, writes):
                homes[instruction.result] = loop
            elif instruction.op == "call" and turns.runs_every_turn(number, loop):
                found.add(instruction)
    return found


def _is_steady(instruction: Instruction, loop: int, writes: LoopWrites) -> bool:
    effect, access = effect_of(instruction), instruction.access
    if access is not None:
        return not (access.is_volatile or writes.may_change(loop, instruction.arguments[0], access))
    if effect == "reads":
        return writes.writes_only_private(loop)
    return effect == "pure" or (effect == "traps" and not writes.has_call[loop])
