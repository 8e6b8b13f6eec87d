"""A signature in the form that makes LLVM follow the System V AMD64 ABI, section 3.2.3.

LLVM places scalars by itself, but knows nothing of C's aggregates. One that travels in registers
becomes a scalar for each eightbyte; any other becomes a `byval` or `sret` pointer.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Aggregate, Passed, Signature
from c89.contracts.ir_ops import VALUE_SIZES
from c89.plugins.llvm.spelling import TYPES

GENERAL_REGISTERS: Final = 6
VECTOR_REGISTERS: Final = 8

# The classes of the scalars that overlap an eightbyte are kept as a set of bits.
_INTEGER: Final = 1
_SSE: Final = 2
_X87: Final = 4


@final
class Piece:
    """`size` bytes of a value, from `offset` on, which one register holds as an LLVM `type`."""

    def __init__(self, offset: int, size: int, type: str) -> None:
        self.offset = offset
        self.size = size
        self.type = type

    def is_vector(self) -> bool:
        return self.type in ("float", "double")


@final
class Shape:
    """How a value travels while registers last. Without `pieces`, it is always in memory."""

    def __init__(self, passed: Passed) -> None:
        aggregate = passed.aggregate
        self.is_aggregate = aggregate is not None
        self.size = VALUE_SIZES[passed.type] if aggregate is None else aggregate.size
        self.alignment = self.size if aggregate is None else aggregate.alignment
        self.pieces = (
            [Piece(0, self.size, TYPES[passed.type])] if aggregate is None else _split(aggregate)
        )

    def argument_pieces(self) -> list[Piece] | None:
        """The x87's registers carry results, but never arguments."""
        return None if self.pieces and self.pieces[0].type == "x86_fp80" else self.pieces

    def pointer(self, attribute: str) -> str:
        return f"ptr {attribute}([{self.size} x i8]) align {self.alignment}"


@final
class Parameter:
    """`types` are the LLVM parameters that stand for it. It has `pieces` if it is taken apart."""

    def __init__(self, shape: Shape, types: list[str], pieces: list[Piece] | None) -> None:
        self.shape = shape
        self.types = types
        self.pieces = pieces


@final
class Prototype:
    """A lowered signature. `fixed_types` are its LLVM parameters up to any `...`."""

    def __init__(self, signature: Signature) -> None:
        self.result = None if signature.result is None else Shape(signature.result)
        self.result_type = _result_type(self.result)
        self.result_pointer = ""
        self.is_variadic = signature.fixed_count is not None
        self.fixed_types: list[str] = []
        self._general_left = GENERAL_REGISTERS
        self._vector_left = VECTOR_REGISTERS
        if self.result is not None and self.result.pieces is None:
            self.result_pointer = self.result.pointer("sret")
            self.fixed_types.append(self.result_pointer)
            self._general_left -= 1
        self.parameters = [self._lower(passed) for passed in signature.parameters]
        for parameter in self.parameters[: signature.fixed_count]:
            self.fixed_types.extend(parameter.types)

    def function_type(self) -> str:
        types = [type.partition(" ")[0] for type in self.fixed_types]
        if self.is_variadic:
            types.append("...")
        return f"{self.result_type} ({', '.join(types)})"

    def _lower(self, passed: Passed) -> Parameter:
        shape = Shape(passed)
        pieces = shape.argument_pieces()
        is_in_registers = pieces is not None and self._take_registers(pieces)
        if not shape.is_aggregate:
            return Parameter(shape, [TYPES[passed.type]], None)
        if pieces is not None and is_in_registers:
            return Parameter(shape, [piece.type for piece in pieces], pieces)
        return Parameter(shape, [shape.pointer("byval")], None)

    def _take_registers(self, pieces: list[Piece]) -> bool:
        """An argument gets a register for every piece, or none at all."""
        vector = count_vector(pieces)
        general = len(pieces) - vector
        if general > self._general_left or vector > self._vector_left:
            return False
        self._general_left -= general
        self._vector_left -= vector
        return True


def count_vector(pieces: list[Piece]) -> int:
    return len([piece for piece in pieces if piece.is_vector()])


def _result_type(result: Shape | None) -> str:
    if result is None or not result.pieces:
        return "void"
    if not result.is_aggregate:
        return result.pieces[0].type
    return "{" + ", ".join([piece.type for piece in result.pieces]) + "}"


def _split(aggregate: Aggregate) -> list[Piece] | None:
    """The eightbytes that are more than padding, or None for the class MEMORY."""
    if aggregate.size > 16 or aggregate.in_memory:
        return None
    classes = [0, 0]
    for scalar in aggregate.scalars:
        if scalar.type == "f80":
            classes = [_merge(classes[0], _X87), _merge(classes[1], _X87)]
        else:
            added = _SSE if scalar.type in ("f32", "f64") else _INTEGER
            classes[scalar.offset // 8] = _merge(classes[scalar.offset // 8], added)
    if classes == [_X87, _X87]:
        return [Piece(0, 16, "x86_fp80")]
    if (classes[0] | classes[1]) & _X87:
        return None
    return [
        Piece(8 * index, min(8, aggregate.size - 8 * index), "double" if found == _SSE else "i64")
        for index, found in enumerate(classes)
        if found
    ]


def _merge(found: int, added: int) -> int:
    """INTEGER wins over all but MEMORY, which is what SSE and X87 make together."""
    if found != _SSE | _X87 and (found | added) & _INTEGER:
        return _INTEGER
    return found | added
