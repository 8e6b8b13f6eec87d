"""Vector code before it has a place in the function, so that it can be weighed and thrown away.

Vectors are numbered from 0. A step whose operands never change goes ahead of the loop, and no step
is made twice.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_LOCATION, NO_VALUE
from c89.contracts.machine import NONE

VECTOR_SIZE: Final = 16
SETUP: Final = 0


@final
class Step:
    """A machine instruction, which defines the vector `result` unless that is NONE.

    `scalar` is an IR value: the address of a load or store, to which `number` is added, or what
    goes into or comes out of a vector. A load without one is of the constant `number`. For other
    opcodes `number` is the immediate.
    """

    def __init__(
        self,
        opcode: str,
        result: int,
        operands: list[int],
        number: int | None,
        scalar: int,
        location: int,
    ) -> None:
        self.opcode = opcode
        self.result = result
        self.operands = operands
        self.number = number
        self.scalar = scalar
        self.location = location


@final
class Carried:
    """A vector that goes round the loop, or round the inner one: `start`, then `following`."""

    def __init__(self, vector: int, start: int, is_inner: bool) -> None:
        self.vector = vector
        self.start = start
        self.following = NONE
        self.is_inner = is_inner


@final
class Code:
    """`sections` has the setup, each stage of the nest, and the finish. Steps go to the last."""

    def __init__(self) -> None:
        self.sections: list[list[Step]] = [[]]
        self.carried: list[Carried] = []
        self.location = NO_LOCATION
        self.is_invariant: list[bool] = []
        self._made: dict[tuple[str, tuple[int, ...], int | None, int], int] = {}
        self._zero = NONE

    def compute(self, opcode: str, operands: list[int], immediate: int | None = None) -> int:
        is_invariant = all(self.is_invariant[each] for each in operands)
        return self._once(opcode, operands, immediate, NO_VALUE, is_invariant)

    def constant(self, numbers: list[int], width: int) -> int:
        """The numbers in lanes of `width` bytes, repeated to fill the vector."""
        bits = 0
        for lane in range(VECTOR_SIZE // width):
            bits |= numbers[lane % len(numbers)] % (1 << 8 * width) << 8 * width * lane
        if bits == 0:
            self._zero = self._once("zero_vector", [], None, NO_VALUE, True)
            return self._zero
        return self._once("load_vector", [], bits, NO_VALUE, True)

    def is_zero(self, vector: int) -> bool:
        return vector == self._zero

    def from_scalar(self, opcode: str, scalar: int, is_invariant: bool) -> int:
        return self._once(opcode, [], None, scalar, is_invariant)

    def to_scalar(self, opcode: str, vector: int, scalar: int) -> None:
        self.sections[-1].append(Step(opcode, NONE, [vector], None, scalar, self.location))

    def load(self, pointer: int, displacement: int) -> int:
        vector = self._new_vector(False)
        step = Step("load_vector", vector, [], displacement, pointer, self.location)
        self.sections[-1].append(step)
        return vector

    def store(self, vector: int, pointer: int, displacement: int) -> None:
        step = Step("store_vector", NONE, [vector], displacement, pointer, self.location)
        self.sections[-1].append(step)

    def carry(self, start: int, is_inner: bool) -> Carried:
        self.carried.append(Carried(self._new_vector(False), start, is_inner))
        return self.carried[-1]

    def _once(
        self, opcode: str, operands: list[int], number: int | None, scalar: int, is_invariant: bool
    ) -> int:
        key = (opcode, tuple(operands), number, scalar)
        if key not in self._made:
            self._made[key] = self._new_vector(is_invariant)
            step = Step(opcode, self._made[key], operands, number, scalar, self.location)
            self.sections[SETUP if is_invariant else -1].append(step)
        return self._made[key]

    def _new_vector(self, is_invariant: bool) -> int:
        self.is_invariant.append(is_invariant)
        return len(self.is_invariant) - 1
