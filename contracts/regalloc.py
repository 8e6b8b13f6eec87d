"""Role 12, regalloc: machine function and register file → a location per operand, and moves.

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


@final
class Slot:
    """Space for spilled values. With a `home` it is that frame object, and is never written."""

    def __init__(self, size: int, home: int = NONE) -> None:
        self.size = size
        self.home = home


@final
class Move:
    """Copy `value` from `source`; or if that is None, make it again, in a register.

    `emit` resolves cycles, and moves from slot to slot.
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
    """The answer. `locations` is indexed by block, instruction and operand.

    An instruction that defines a value with `can_remake` may be given no locations, to drop it.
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
    """`frequencies` estimate how often each block runs, for each run of the entry."""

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
