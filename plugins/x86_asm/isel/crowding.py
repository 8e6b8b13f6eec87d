"""Bounds the number of values that are live into any block of a long function.

An allocator's work grows with that number times the number of blocks. So each value is followed
back from its uses to its definition, the most densely used first. One that meets a full block is
kept in the frame instead, as nearly all of so many would be anyway.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.machine import NONE, Address, MachineBlock, VirtualValue
from c89.contracts.x86 import GENERAL
from c89.plugins.x86_asm.isel.builder import LOADS, STORES, Builder

MOST_LIVE: Final = 64
_MOST_BLOCKS_LEFT_ALONE: Final = 256


def relieve_crowding(out: Builder, blocks: list[MachineBlock]) -> None:
    if len(blocks) <= _MOST_BLOCKS_LEFT_ALONE:
        return
    homes = {
        value: out.temporary(max(8, out.values[value].width))
        for value in _crowded_out(blocks, len(out.values))
    }
    if homes:
        for block in blocks:
            _rewrite(out, block, homes)


def _crowded_out(blocks: list[MachineBlock], value_count: int) -> list[int]:
    defined_in = [NONE] * value_count
    predecessors: list[list[int]] = [[] for _ in blocks]
    for number, block in enumerate(blocks):
        for successor in block.successors:
            predecessors[successor].append(number)
        for value in block.parameters:
            defined_in[value] = number
        for instruction in block.instructions:
            for operand in instruction.operands:
                if operand.is_definition:
                    defined_in[operand.value] = number
    uses = _distant_uses(blocks, defined_in)
    blocks_per_use = [
        (abs(users[-1] - defined_in[value]) // len(users), value) for value, users in uses.items()
    ]
    live_count = [0] * len(blocks)
    last_visitor = [NONE] * len(blocks)
    crowded_out: list[int] = []
    for _, value in sorted(blocks_per_use):
        pending = uses[value]
        while pending:
            number = pending.pop()
            if number == defined_in[value] or last_visitor[number] == value:
                continue
            if live_count[number] == MOST_LIVE:
                # The room that it has taken so far is not given back, which keeps this linear.
                crowded_out.append(value)
                break
            live_count[number] += 1
            last_visitor[number] = value
            pending.extend(predecessors[number])
    return crowded_out


def _distant_uses(blocks: list[MachineBlock], defined_in: list[int]) -> dict[int, list[int]]:
    """The other blocks that use each value, in order."""
    uses: dict[int, list[int]] = {}
    for number, block in enumerate(blocks):
        for instruction in block.instructions:
            for operand in instruction.operands:
                if defined_in[operand.value] != number:
                    uses.setdefault(operand.value, []).append(number)
        for value in block.arguments:
            if defined_in[value] != number:
                uses.setdefault(value, []).append(number)
    return uses


def _rewrite(out: Builder, block: MachineBlock, homes: dict[int, Address]) -> None:
    """Store the values of `homes` that the block defines, and load the others that it uses."""
    out.code = []
    at_hand: dict[int, int] = {}
    defined = block.parameters
    for instruction in block.instructions:
        for value in defined:
            if value in homes:
                at_hand[value] = value
                out.add(_moves_of(out.values[value])[1], [value], None, homes[value])
        out.location = instruction.location
        defined = []
        for operand in instruction.operands:
            if operand.is_definition:
                defined.append(operand.value)
            else:
                operand.value = _fetch(out, operand.value, homes, at_hand)
        if instruction is block.instructions[-1]:
            block.arguments = [_fetch(out, value, homes, at_hand) for value in block.arguments]
        out.code.append(instruction)
    block.instructions = out.code


def _fetch(out: Builder, value: int, homes: dict[int, Address], at_hand: dict[int, int]) -> int:
    if value not in homes:
        return value
    if value not in at_hand:
        at_hand[value] = out.compute(_moves_of(out.values[value])[0], [], None, homes[value])
    return at_hand[value]


def _moves_of(value: VirtualValue) -> tuple[str, str]:
    """The opcodes that load and store it."""
    if value.width == 16:
        return "load_vector", "store_vector"
    type = "i64" if value.register_class == GENERAL else f"f{value.width * 8}"
    return LOADS[type], STORES[type]
