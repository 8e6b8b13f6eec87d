"""What the rewriter is told, and what it tracks: the plan, the registers and the slots."""

from __future__ import annotations

from typing import final

from c89.contracts.machine import NONE, MachineFunction
from c89.contracts.regalloc import Edit, Location, Move, Slot
from c89.core.kit.interference import Interference


@final
class Plan:
    """`registers` gives each web's register, or NONE to leave it in memory.

    `changes`, if given, has a dictionary for each block, of the webs placed otherwise there.
    """

    def __init__(self, registers: list[int], changes: list[dict[int, int]] | None = None) -> None:
        self.registers = registers
        self.changes = changes or []


@final
class Holdings:
    """The value that each register holds, or NONE. A live value in no register is in its slot.

    `occupied` is the mask of registers that hold one, and `unsaved` of those whose value is not
    in its slot too.
    """

    def __init__(self, values: list[int], occupied: int, unsaved: int) -> None:
        self.values = values
        self.occupied = occupied
        self.unsaved = unsaved

    def copy(self) -> Holdings:
        return Holdings(self.values.copy(), self.occupied, self.unsaved)

    def put(self, value: int, register: int, is_unsaved: bool) -> None:
        self.values[register] = value
        self.occupied |= 1 << register
        if is_unsaved:
            self.unsaved |= 1 << register

    def drop(self, register: int) -> None:
        self.values[register] = NONE
        self.occupied &= ~(1 << register)
        self.unsaved &= ~(1 << register)

    def is_unsaved(self, register: int) -> bool:
        return self.unsaved >> register & 1 == 1

    def registers_by_value(self) -> dict[int, int]:
        return {value: register for register, value in enumerate(self.values) if value != NONE}


@final
class Memory:
    """Slots, given out when first asked for, and the stores into them.

    A web has one slot, which it shares with webs that it does not interfere with. After `longjmp`
    a dead value may be wanted again, so where `setjmp` is called each value has its own.
    """

    def __init__(self, function: MachineFunction, graph: Interference, remakes: list[bool]) -> None:
        self.slots: list[Slot] = []
        self.remakes = remakes
        self._function = function
        self._graph = graph
        self._slot_of: dict[int, Location] = {}
        self._home_of: dict[int, Location] = {}
        self._shared: dict[int, list[Location]] = {}
        self._stores: dict[int, list[Move]] = {}
        self._store_frequency: dict[int, float] = {}

    def needs_saving(self, value: int) -> bool:
        return not self.remakes[value] and self._function.values[value].home == NONE

    def shares_slot(self, first: int, second: int) -> bool:
        """Whether the two are sure to have one slot, without giving them it."""
        return self.needs_saving(first) and self._owner(first) == self._owner(second)

    def new_slot(self, size: int, home: int = NONE) -> Location:
        self.slots.append(Slot(size, home))
        return -len(self.slots)

    def source(self, value: int) -> Location | None:
        """Where to get a value that is in no register; None means by making it again."""
        return None if self.remakes[value] else self.slot(value)

    def slot(self, value: int) -> Location:
        details = self._function.values[value]
        if details.home != NONE:
            if value not in self._home_of:
                self._home_of[value] = self.new_slot(details.width, details.home)
            return self._home_of[value]
        owner = self._owner(value)
        if owner not in self._slot_of:
            self._slot_of[owner] = self._free_slot(owner, details.register_class)
        location = self._slot_of[owner]
        slot = self.slots[~location]
        slot.size = max(slot.size, details.width)
        return location

    def _owner(self, value: int) -> int:
        return value if self._function.calls_setjmp else self._graph.web_of(value)

    def _free_slot(self, web: int, register_class: int) -> Location:
        if self._function.calls_setjmp:
            return self.new_slot(0)
        taken = {self._slot_of.get(other, 0) for other in self._graph.neighbours[web]}
        shared = self._shared.setdefault(register_class, [])
        for location in shared:
            if location not in taken:
                return location
        shared.append(self.new_slot(0))
        return shared[-1]

    def store(self, value: int, register: int, frequency: float) -> Move:
        move = Move(value, register, self.slot(value))
        self._stores.setdefault(value, []).append(move)
        self._store_frequency[value] = self._store_frequency.get(value, 0.0) + frequency
        return move

    def hoist_stores(self, definitions: Definitions, frequencies: list[float]) -> list[Edit]:
        """Store values where they are defined, if that is no more often than where they were.

        The stores that this replaces become moves from a slot to itself, for the caller to remove.
        """
        edits: list[Edit] = []
        for value, moves in self._stores.items():
            block = definitions.block[value]
            location = definitions.location[value]
            # The margin keeps rounding from choosing many stores over one.
            if location >= 0 and frequencies[block] > self._store_frequency[value] * 1.001:
                continue
            for move in moves:
                move.source = move.destination
            if location >= 0:
                store = Move(value, location, self.slot(value))
                edits.append(Edit(block, definitions.next_index[value], [store]))
        return edits


@final
class Definitions:
    """For each value: its block, the instruction after its definition, and where it was put."""

    def __init__(self, block: list[int]) -> None:
        self.block = block
        self.next_index = [0] * len(block)
        self.location = [NONE] * len(block)
