"""Joins the bodies of a function's blocks with jumps and labels.

Blocks that came out empty, as most split edges do, are dropped, jumps are sent straight to where
they end up, and branches are turned round to fall through. A jump to a short way out is replaced by
a copy of it: a return, the test that ends a loop, or the likely path to a dispatch through a table.
That gives each case of an interpreter an indirect branch of its own to be predicted.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.machine import NONE, MachineFunction
from c89.contracts.x86 import OPCODES, OPPOSITE_CONDITIONS, Kind
from c89.plugins.x86_asm.emit.frame import Frame
from c89.plugins.x86_asm.emit.line_table import Body, LineTable
from c89.plugins.x86_asm.emit.placement import chain_blocks, edge_frequency, top_tests
from c89.plugins.x86_asm.emit.symbols import label_prefix, spell
from c89.plugins.x86_asm.emit.wrapping import Wrapping

_ALIGN_LOOP: Final = "\t.p2align 4,,10\n\t.p2align 3"
_LONGEST_DISPATCH: Final = 16
_LONGEST_RETURN: Final = 2
_LONGEST_TURN: Final = 4
_LONGEST_TOP_TEST: Final = 6
_LIKELY: Final = 0.7
_WARM: Final = 0.1


@final
class Linker:
    """`tables` gets the lines of the jump tables."""

    def __init__(self, function: MachineFunction, bodies: list[Body], frame: Frame) -> None:
        self.tables: list[str] = []
        self._prefix = label_prefix(function.name)
        self._frame = frame
        self._is_estimated = all(block.frequency > 0.0 for block in function.blocks)
        wrapping = Wrapping(function.blocks, bodies)
        prologue = frame.prologue()
        if self._is_estimated and prologue and not frame.has_pointer:
            wrapping.shrink()
        self._blocks = wrapping.blocks
        self._bodies = wrapping.bodies
        self._is_framed = wrapping.is_framed
        self._openers = wrapping.openers
        self._opening = prologue if 0 in self._openers else []
        for block in self._openers - {0}:
            self._bodies[block].prepend(prologue)
        destination = self._thread_jumps()
        self._targets = {
            block: [destination[each] for each in self._blocks[block].successors]
            for block, goal in enumerate(destination)
            if block == goal
        }
        self._is_target = [False] * len(self._blocks)
        self._rotated: dict[int, int] = {}
        self._following: dict[int, int] = {}

    def write(self, lines: list[str], line_table: LineTable | None) -> None:
        order = self._order()
        self._following = dict(zip(order, [*order[1:], NONE]))
        code = [self._finish(block, after) for block, after in self._following.items()]
        aligned = self._loop_tops(order) if self._is_estimated else set()
        if line_table is None:
            lines.extend(self._opening)
            lines.extend(code[0].lines)
        else:
            line_table.write_entry(self._opening, code[0], self._frame.has_pointer)
        for before, block, body in zip(order, order[1:], code[1:]):
            if self._starts_framed(block) != self._is_framed[before]:
                lines.extend(self._frame.rules(self._starts_framed(block)))
            if self._is_target[block]:
                if block in aligned:
                    lines.append(_ALIGN_LOOP)
                lines.append(f"{self._prefix}{block}:")
            if line_table is None:
                lines.extend(body.lines)
            else:
                line_table.write_block(body, self._is_target[block])
        if line_table is not None:
            line_table.finish()

    def _starts_framed(self, block: int) -> bool:
        return self._is_framed[block] and block not in self._openers

    def _order(self) -> list[int]:
        if not self._is_estimated:
            return list(self._targets)
        self._rotated = {
            header: top
            for header, top in top_tests(self._blocks, self._targets).items()
            if len(self._bodies[header].lines) <= _LONGEST_TOP_TEST
            and header not in self._openers
            and not self._way_to_table(header)
        }
        chains = chain_blocks(self._blocks, self._targets, self._rotated)
        # A prologue goes above all the code that relies on one, for whoever reads from the top.
        for index, chain in enumerate(chains):
            if not self._openers.isdisjoint(chain):
                chains.insert(min(index, 1), chains.pop(index))
                break
        return [block for chain in chains for block in chain]

    def _thread_jumps(self) -> list[int]:
        """The first block from each one on that does anything. An empty loop keeps one."""
        destination = [NONE] * len(self._blocks)
        destination[0] = 0
        for start in range(len(self._blocks)):
            path: list[int] = []
            block = start
            while destination[block] == NONE:
                destination[block] = block
                path.append(block)
                successors = self._blocks[block].successors
                if len(successors) == 1 and not self._bodies[block].lines:
                    block = successors[0]
            for passed in path:
                destination[passed] = destination[block]
        return destination

    def _loop_tops(self, order: list[int]) -> set[int]:
        """The hot blocks that are mostly reached by a jump backwards."""
        blocks = self._blocks
        from_below: dict[int, float] = {}
        for block in order:
            from_below[block] = 0.0
            for index, target in enumerate(self._targets[block]):
                if target in from_below:
                    from_below[target] += edge_frequency(blocks, block, index)
        return {
            block
            for block, frequency in from_below.items()
            if frequency >= max(1.0, blocks[block].frequency * _LIKELY)
        }

    def _kind(self, block: int) -> Kind:
        return OPCODES[self._blocks[block].instructions[-1].opcode].kind

    def _finish(self, block: int, following: int) -> Body:
        """The block's code with its jumps, and any blocks that are copied to its end."""
        path = [block]
        if (
            self._is_estimated
            and self._kind(block) == "jump"
            and following not in self._targets[block]
        ):
            path.extend(self._short_way_out(block))
        code = Body()
        for each, after in zip(path, [*path[1:], following]):
            code.extend(self._bodies[each])
            self._leave(each, after, code.lines)
        if self._kind(block) == "table":
            self._write_table(block)
        return code

    def _short_way_out(self, source: int) -> list[int]:
        """The blocks to copy in place of the jump that ends `source`, if any."""
        block = self._targets[source][0]
        if self._kind(block) == "return":
            is_short = len(self._bodies[block].lines) <= _LONGEST_RETURN
            return [block] if is_short and self._blocks[source].frequency >= _WARM else []
        if self._rotated.get(block) == self._following[source] != NONE:
            return [block]
        # The edge into a loop is not worth a copy of a dispatch.
        path = self._way_to_table(block) if block <= source else []
        if not path and self._blocks[source].frequency >= 1.0 and self._is_short_turn(block):
            return [block]
        return path

    def _way_to_table(self, block: int) -> list[int]:
        """The likely path from a block to a dispatch, if there is a short one."""
        path: list[int] = []
        length = 0
        while block != NONE:
            path.append(block)
            length += len(self._bodies[block].lines) + 1
            if length > _LONGEST_DISPATCH or block in self._openers:
                break
            if self._kind(block) == "table":
                return path
            block = self._likely_successor(block)
        return []

    def _is_short_turn(self, block: int) -> bool:
        """Whether it is a short test that mostly jumps, so that a copy saves a jump of two."""
        if self._kind(block) != "branch" or block in self._openers:
            return False
        is_taken = self._likely_successor(block) not in (NONE, self._following[block])
        return is_taken and len(self._bodies[block].lines) <= _LONGEST_TURN

    def _likely_successor(self, block: int) -> int:
        least = self._blocks[block].frequency * _LIKELY
        for index, target in enumerate(self._targets[block]):
            if edge_frequency(self._blocks, block, index) >= least:
                return target
        return NONE

    def _leave(self, block: int, following: int, lines: list[str]) -> None:
        kind = self._kind(block)
        if kind == "branch":
            self._branch(block, following, lines)
        elif kind == "jump":
            if self._targets[block][0] != following:
                self._jump("jmp", self._targets[block][0], lines)
        elif kind == "return" or kind == "tail":
            leave = lines.pop() if kind == "tail" else "\tret"
            lines.append(self._frame.epilogue(leave) if self._is_framed[block] else leave)

    def _write_table(self, block: int) -> None:
        jump = self._blocks[block].instructions[-1]
        table = spell(jump.symbol)
        self.tables.append(f"{table}:")
        for entry in jump.immediates:
            target = self._targets[block][entry]
            self._is_target[target] = True
            self.tables.append(f"\t.long {self._prefix}{target}-{table}")

    def _branch(self, block: int, following: int, lines: list[str]) -> None:
        condition = self._blocks[block].instructions[-1].condition
        taken, other = self._targets[block]
        is_rarer = edge_frequency(self._blocks, block, 0) < edge_frequency(self._blocks, block, 1)
        # When neither follows, the likelier is tried first.
        if taken == following or (other != following and is_rarer):
            condition, taken, other = OPPOSITE_CONDITIONS[condition], other, taken
        if condition == "oe":
            self._jump("jp", other, lines)
            self._jump("je", taken, lines)
        elif condition == "une":
            self._jump("jne", taken, lines)
            self._jump("jp", taken, lines)
        else:
            self._jump("j" + condition, taken, lines)
        if other != following:
            self._jump("jmp", other, lines)

    def _jump(self, mnemonic: str, target: int, lines: list[str]) -> None:
        self._is_target[target] = True
        lines.append(f"\t{mnemonic} {self._prefix}{target}")
