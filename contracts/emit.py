"""Role 14, emit: allocated machine functions and data → AT&T assembly, with frames.

It lays out each frame, saves the registers that the callee must, turns the allocator's parallel
moves into instructions, and writes each opcode as `x86` spells it.

A unit is emitted in parts, one function at a time and then its data. The parts are joined in order,
so each sets its own section, and its labels are its own.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import ByteText, Dialect, Request, Target
from c89.contracts.ir import Data
from c89.contracts.machine import MachineFunction
from c89.contracts.regalloc import Allocation


@final
class AllocatedFunction:
    """A machine function, and where its values are.

    - function: its instructions, still on virtual values.
    - allocation: their locations, and the moves to put between them.
    """

    def __init__(self, function: MachineFunction, allocation: Allocation) -> None:
        self.function = function
        self.allocation = allocation


@final
class EmitAnswer:
    """Text for the GNU assembler.

    - assembly: whole lines, in AT&T syntax.
    """

    def __init__(self, assembly: ByteText) -> None:
        self.assembly = assembly


@final
class EmitRequest(Request[EmitAnswer]):
    """One part of a unit.

    - functions: those to define in this part.
    - data: the static objects to define in this part.
    - is_last: it marks the part that must close the unit.
    - files: those that locations refer to, the same in every part. The first is the unit's own.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        functions: list[AllocatedFunction],
        data: list[Data],
        is_last: bool,
        files: tuple[ByteText, ...] = (),
    ) -> None:
        super().__init__(target, dialect)
        self.functions = functions
        self.data = data
        self.is_last = is_last
        self.files = files
