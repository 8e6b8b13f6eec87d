"""Shrink-wrapping: paths that return without needing the frame never make it.

A block is *framed* if it needs the frame, comes after one that does, or leads only to such blocks.
Critical edges are split, so each way from the other blocks into these ends in a block of its own,
which takes the prologue. A short *tail* that both kinds of path end in is copied.
"""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.machine import MachineBlock
from c89.plugins.x86_asm.emit.line_table import Body

_NEEDS_FRAME: Final = re.compile(r"\tcall|%rsp|%[re]?b[xpl]|%r1[2-5]")
_LONGEST_TAIL: Final = 16
_MOST_PROLOGUES: Final = 6
_LEAST_SPARED: Final = 0.05


@final
class Wrapping:
    """The `blocks` and their `bodies`, with any copies. The `openers` start with the prologue."""

    def __init__(self, blocks: list[MachineBlock], bodies: list[Body]) -> None:
        self.blocks = blocks
        self.bodies = bodies
        self.is_framed = [True] * len(blocks)
        self.openers = {0}

    def shrink(self) -> None:
        if _needs_frame(self.bodies[0]):
            return
        blocks = self.blocks
        is_framed = [_needs_frame(body) for body in self.bodies]
        is_tail = self._find_tails(is_framed)
        _spread_forwards(blocks, is_framed)
        _spread_backwards(blocks, is_framed, is_tail)
        openers = {
            successor
            for number, block in enumerate(blocks)
            if not is_framed[number]
            for successor in block.successors
            if is_framed[successor] and not is_tail[successor]
        }
        opened = sum([blocks[each].frequency for each in sorted(openers)], 0.0)
        if is_framed[0] or len(openers) > _MOST_PROLOGUES or opened > 1.0 - _LEAST_SPARED:
            return
        self.is_framed, self.openers = is_framed, openers
        self._copy_tails(is_tail)

    def _find_tails(self, needs_frame: list[bool]) -> list[bool]:
        """The blocks from which every way out is short, and needs no frame."""
        lengths = [_LONGEST_TAIL + 1] * len(self.blocks)
        for number in range(len(self.blocks) - 1, -1, -1):
            successors = self.blocks[number].successors
            has_table = bool(successors) and bool(self.blocks[number].instructions[-1].symbol)
            if not needs_frame[number] and not has_table:
                length = len(self.bodies[number].lines) + sum([lengths[n] for n in successors])
                lengths[number] = min(length, _LONGEST_TAIL + 1)
        return [length <= _LONGEST_TAIL for length in lengths]

    def _copy_tails(self, is_tail: list[bool]) -> None:
        blocks = self.blocks = self.blocks.copy()
        copies: dict[int, int] = {}
        number = 0
        while number < len(blocks):
            block = blocks[number]
            if not self.is_framed[number]:
                for each in block.successors:
                    if self.is_framed[each] and is_tail[each] and each not in copies:
                        copies[each] = len(blocks)
                        blocks.append(blocks[each])
                        self.bodies.append(self.bodies[each])
                        self.is_framed.append(False)
                successors = [copies.get(each, each) for each in block.successors]
                blocks[number] = MachineBlock(
                    [], block.instructions, successors, [], block.frequency
                )
            number += 1


def _needs_frame(body: Body) -> bool:
    return _NEEDS_FRAME.search("".join(body.lines)) is not None


def _spread_forwards(blocks: list[MachineBlock], is_framed: list[bool]) -> None:
    pending = [number for number in range(len(blocks)) if is_framed[number]]
    while pending:
        for successor in blocks[pending.pop()].successors:
            if not is_framed[successor]:
                is_framed[successor] = True
                pending.append(successor)


def _spread_backwards(
    blocks: list[MachineBlock], is_framed: list[bool], is_tail: list[bool]
) -> None:
    predecessors: list[list[int]] = [[] for _ in blocks]
    for number, block in enumerate(blocks):
        for successor in block.successors:
            predecessors[successor].append(number)
    other_ways = [len(block.successors) for block in blocks]
    pending = [n for n in range(len(blocks)) if is_framed[n] and not is_tail[n]]
    while pending:
        for source in predecessors[pending.pop()]:
            other_ways[source] -= 1
            if other_ways[source] == 0 and not is_framed[source]:
                is_framed[source] = True
                pending.append(source)
