"""Role 12, regalloc: machine function and register file → a location per operand, and moves.

It is asked once for each function, between `isel` and `emit`. It changes no instruction: it says
where each operand is, and which moves go between instructions. So a value may be in different
places at different times, and in several at once. `machine` says when an instruction reads and
writes its operands.

A location is an integer: register n is n, and slot n is `~n`, which is negative.

Block parameters have no location of their own. On an edge each parameter takes the name of its
argument, so it is wherever that argument is after the edge's moves.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import Dialect, Request, Target
from c89.contracts.cfg import ControlFlow
from c89.contracts.machine import NONE, MachineFunction, RegisterFile

Location = int
"""A register's number, or `~n` for slot n."""


@final
class Slot:
    """Space for spilled values. `emit` gives it a place in the frame.

    - size: in bytes, no less than the width of any value in it.
    - home: the frame object that it is, or NONE. Such a slot is never written.
    """

    def __init__(self, size: int, home: int = NONE) -> None:
        self.size = size
        self.home = home


@final
class Move:
    """A copy of one value. `emit` resolves cycles, and moves from slot to slot.

    - value: the index of the value.
    - source: where it is; or None to make it again, in a register, if it `can_remake`.
    - destination: where it is wanted.
    """

    def __init__(self, value: int, source: Location | None, destination: Location) -> None:
        self.value = value
        self.source = source
        self.destination = destination


@final
class Edit:
    """Moves that act all at once, before the instruction at `index` of `block`.

    Several edits at one point act one after another, in the order listed.
    """

    def __init__(self, block: int, index: int, moves: list[Move]) -> None:
        self.block = block
        self.index = index
        self.moves = moves


@final
class EdgeEdit:
    """Moves that act all at once, on the way from block `source` to block `target`.

    They name arguments, not parameters. Several on one edge act in the order listed.
    """

    def __init__(self, source: int, target: int, moves: list[Move]) -> None:
        self.source = source
        self.target = target
        self.moves = moves


@final
class Allocation:
    """Where every value is.

    - locations: indexed by block, instruction and operand. An instruction that defines a value with
      `can_remake` may be given no locations, to drop it.
    - slots: those that the locations name.
    - edits: the moves within blocks.
    - edge_edits: the moves between blocks.
    """

    def __init__(
        self,
        locations: list[list[list[Location]]],
        slots: list[Slot],
        edits: list[Edit],
        edge_edits: list[EdgeEdit],
    ) -> None:
        self.locations = locations
        self.slots = slots
        self.edits = edits
        self.edge_edits = edge_edits


@final
class RegallocRequest(Request[Allocation]):
    """One function.

    - function: its instructions, in SSA form, with critical edges split.
    - registers: what may be allocated. `--registers` makes it smaller.
    - flow: the function's predecessors, dominators and loops.
    - frequencies: an estimate of how often each block runs, for each run of the entry.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        function: MachineFunction,
        registers: RegisterFile,
        flow: ControlFlow,
        frequencies: list[float],
    ) -> None:
        super().__init__(target, dialect)
        self.function = function
        self.registers = registers
        self.flow = flow
        self.frequencies = frequencies
