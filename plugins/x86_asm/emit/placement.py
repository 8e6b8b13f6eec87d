"""The order of blocks in memory, so that the likely way out of each is to fall through.

After Pettis and Hansen, "Profile Guided Code Positioning" (PLDI 1990): edges join blocks into
chains, the hottest first. This comes after allocation, which decides what edges hold code.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.machine import NONE, MachineBlock
from c89.contracts.x86 import OPCODES, Kind

# Falling through in place of a jump saves an instruction, as well as a taken branch.
_JUMP_WEIGHT: Final = 2.0
_COLD: Final = 0.02
_STAYING: Final = 0.99
_LEAVING: Final = 1 / 32


def edge_frequency(blocks: list[MachineBlock], source: int, index: int) -> float:
    """Critical edges are split, so an edge runs as often as one of its ends."""
    successors = blocks[source].successors
    return blocks[source if len(successors) == 1 else successors[index]].frequency


def top_tests(blocks: list[MachineBlock], targets: dict[int, list[int]]) -> dict[int, int]:
    """The headers that test whether to leave a loop that jumps back, each with its next block."""
    tops: dict[int, int] = {}
    for source, row in targets.items():
        if len(row) != 1 or row[0] >= source or _kind(blocks[row[0]]) != "branch":
            continue
        header = row[0]
        for index, target in enumerate(targets[header]):
            runs = blocks[header].frequency
            stays = edge_frequency(blocks, header, index) >= runs * _STAYING
            if stays and edge_frequency(blocks, header, 1 - index) >= runs * _LEAVING:
                tops[header] = target
    return tops


def _kind(block: MachineBlock) -> Kind:
    return OPCODES[block.instructions[-1].opcode].kind


def chain_blocks(
    blocks: list[MachineBlock], targets: dict[int, list[int]], rotated: dict[int, int]
) -> list[list[int]]:
    """The chains, in order. `targets` has the blocks that are kept, and where each leads.

    The top tests that are `rotated` go to the bottom of their loops, whose entries get a copy.
    """
    edges: list[tuple[float, int, int]] = []
    for source, row in targets.items():
        kind = _kind(blocks[source])
        for index, target in enumerate(row):
            frequency = edge_frequency(blocks, source, index)
            if kind == "jump":
                goal = rotated.get(target, target) if target > source else target
                edges.append((-frequency * _JUMP_WEIGHT, source, goal))
            elif kind == "branch" and target > source and target != rotated.get(source):
                edges.append((-frequency, source, target))
    following = [NONE] * len(blocks)
    is_head = [True] * len(blocks)
    other_end = list(range(len(blocks)))
    for _, source, target in sorted(edges):
        if following[source] == NONE and is_head[target] and other_end[source] != target:
            following[source] = target
            is_head[target] = False
            head, tail = other_end[source], other_end[target]
            other_end[head], other_end[tail] = tail, head
    chains: list[tuple[bool, int, list[int]]] = []
    for block in targets:
        if is_head[block]:
            chain = [block]
            while following[chain[-1]] != NONE:
                chain.append(following[chain[-1]])
            is_cold = block != 0 and max([blocks[each].frequency for each in chain]) < _COLD
            chains.append((is_cold, min(chain), chain))
    return [chain for _, _, chain in sorted(chains)]
