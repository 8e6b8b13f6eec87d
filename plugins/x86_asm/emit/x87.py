"""Keeps the long doubles of a loop on the x87 stack.

As selected, each instruction pushes its operands from the frame and pops its result there, which
takes far longer than the arithmetic. In a *region*, the blocks of a loop nest that make no call,
the bottom of the stack serves as registers for some of those frame objects. Edges into the region
push them, and edges out of it pop them.
"""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.machine import NONE, MachineBlock, MachineFunction
from c89.contracts.x86 import OPCODES
from c89.plugins.x86_asm.emit.frame import Frame
from c89.plugins.x86_asm.emit.line_table import Body
from c89.plugins.x86_asm.emit.placement import edge_frequency

# Two of the eight are left for the operands of an instruction.
_REGISTERS: Final = 6
_MOST_LASTING: Final = 4
_MOVE: Final = r"\t(fldt|fstpt) (.*)"
_PUSH: Final = r"\tfi?ld[tslq] "
_POP: Final = r"\tf(i?stp[tslq]?|addp|subp|mulp|divp|ucomip) "
_COMMUTING: Final = r"\tfld %st\((\d)\)\n\tf(add|mul)p %st, %st\(1\)"
_LAST_POP: Final = r"\tfstp %st\((\d)\)$"
_FIRST_PUSH: Final = r"\tfld %st\((\d)\)\n"


@final
class _Region:
    """`lasting` has the places that live in the first registers from end to end."""

    def __init__(self) -> None:
        self.blocks: list[int] = []
        self.crossings = 0.0
        self.lasting: list[str] = []
        self.size = 0

    def enter(self) -> list[str]:
        loads = [f"\tfldt {place}" for place in reversed(self.lasting)]
        return ["\tfldz"] * (self.size - len(self.lasting)) + loads

    def leave(self) -> list[str]:
        stores = [f"\tfstpt {place}" for place in self.lasting]
        return stores + ["\tfstp %st(0)"] * (self.size - len(self.lasting))


def keep_long_doubles(function: MachineFunction, frame: Frame, bodies: list[Body]) -> None:
    blocks = function.blocks
    places = _private_places(function, frame)
    if not places:
        return
    moves = [
        [
            (name, place)
            for name, place in re.findall(_MOVE, "\n".join(body.lines))
            if place in places
        ]
        for body in bodies
    ]
    fleeting = _fleeting_places(moves)
    regions = _find_regions(blocks)
    outside = _Region()
    region_of = [outside] * len(blocks)
    for region in regions:
        for block in region.blocks:
            region_of[block] = region
    borders = [
        (source, index, target)
        for source, block in enumerate(blocks)
        for index, target in enumerate(block.successors)
        if region_of[source] is not region_of[target]
    ]
    for source, index, target in borders:
        for end in source, target:
            region_of[end].crossings += edge_frequency(blocks, source, index)
    for region in regions:
        _choose_lasting(region, blocks, moves, fleeting)
        for number in region.blocks:
            _rewrite(region, bodies[number].lines, moves[number], fleeting)
    for source, _, target in borders:
        lines = region_of[source].leave() + region_of[target].enter()
        if len(blocks[source].successors) == 1:
            bodies[source].lines.extend(lines)
        elif lines:
            bodies[target].prepend(lines)


def _private_places(function: MachineFunction, frame: Frame) -> set[str]:
    """The text of the places whose objects are only ever pushed and popped whole."""
    named: set[int] = set()
    exposed = {NONE}
    for block in function.blocks:
        for instruction in block.instructions:
            address = instruction.address
            if address is not None and (
                instruction.opcode != "load_x87" or address.displacement or address.index != NONE
            ):
                exposed.add(address.frame_object)
            for place in instruction.places:
                (exposed if place.displacement else named).add(place.frame_object)
    return {
        f"{frame.object_offsets[index] or ''}({frame.object_bases[index]})"
        for index in named - exposed
    }


def _fleeting_places(moves: list[list[tuple[str, str]]]) -> set[str]:
    """Those that one block alone uses, and writes before it reads."""
    homes: dict[str, int] = {}
    for block, row in enumerate(moves):
        for name, place in row:
            if homes.setdefault(place, block if name == "fstpt" else NONE) != block:
                homes[place] = NONE
    return {place for place, block in homes.items() if block != NONE}


def _find_regions(blocks: list[MachineBlock]) -> list[_Region]:
    """Any set of blocks would be right. A loop lies between the two ends of an edge backwards."""
    last_latch = [NONE] * len(blocks)
    for number, block in enumerate(blocks):
        for target in block.successors:
            last_latch[target] = number
    regions: list[_Region] = []
    end = NONE
    for number, block in enumerate(blocks):
        if end < number <= last_latch[number]:
            regions.append(_Region())
        end = max(end, last_latch[number])
        if number <= end and block.successors and not _calls(block):
            regions[-1].blocks.append(number)
    return regions


def _calls(block: MachineBlock) -> bool:
    return any(OPCODES[each.opcode].kind == "call" for each in block.instructions)


def _choose_lasting(
    region: _Region,
    blocks: list[MachineBlock],
    moves: list[list[tuple[str, str]]],
    fleeting: set[str],
) -> None:
    uses: dict[str, float] = {}
    for block in region.blocks:
        for _, place in moves[block]:
            if place not in fleeting:
                uses[place] = uses.get(place, 0.0) + blocks[block].frequency
    worthwhile = sorted([(-runs, place) for place, runs in uses.items() if runs > region.crossings])
    region.lasting = [place for _, place in worthwhile[:_MOST_LASTING]]
    region.size = len(region.lasting)


def _rewrite(
    region: _Region, lines: list[str], moves: list[tuple[str, str]], fleeting: set[str]
) -> None:
    """A fleeting place has a register from its first store to its last use, if one is free."""
    remaining: dict[str, int] = {}
    for _, place in moves:
        remaining[place] = remaining.get(place, 0) + 1
    registers = {place: index for index, place in enumerate(region.lasting)}
    free = list(range(len(region.lasting), _REGISTERS))
    depth = 0
    for index, line in enumerate(lines):
        steps = line.split("\n")
        for position, step in enumerate(steps):
            move = re.match(_MOVE, step)
            if move is not None and move[2] in remaining:
                place = move[2]
                if place in fleeting and place not in registers:
                    registers[place] = free.pop(0) if free else NONE
                register = registers.get(place, NONE)
                remaining[place] -= 1
                if register != NONE:
                    steps[position] = f"\t{move[1][:-1]} %st({register + depth})"
                    region.size = max(region.size, register + 1)
                    if place in fleeting and not remaining[place]:
                        free = sorted([*free, register])
            if re.match(_PUSH, step):
                depth += 1
            elif re.match(_POP, step):
                depth -= 1
        lines[index] = re.sub(_COMMUTING, _take_in_place, "\n".join(steps))
    for index in range(1, len(lines)):
        popped, pushed = re.search(_LAST_POP, lines[index - 1]), re.match(_FIRST_PUSH, lines[index])
        if popped is not None and pushed is not None and int(popped[1]) == int(pushed[1]) + 1:
            lines[index - 1] = f"{lines[index - 1][: popped.start()]}\tfst %st({popped[1]})"
            lines[index] = lines[index][pushed.end() :]


def _take_in_place(match: re.Match[str]) -> str:
    return f"\tf{match[2]} %st({match[1]}), %st"
