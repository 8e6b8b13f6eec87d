"""`va_arg`, by section 3.5.7 of the ABI, since LLVM's own cannot take every type.

It needs no branch: each piece is read from one of two addresses, as a `select` says.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Instruction, Passed
from c89.plugins.llvm.abi import GENERAL_REGISTERS, VECTOR_REGISTERS, Piece, Shape, count_vector
from c89.plugins.llvm.builder import Builder
from c89.plugins.llvm.spelling import TYPES

# The offsets of a va_list's members.
_GP_OFFSET: Final = 0
_FP_OFFSET: Final = 4
_OVERFLOW_ARG_AREA: Final = 8
_REG_SAVE_AREA: Final = 16

_GENERAL_END: Final = 8 * GENERAL_REGISTERS
_VECTOR_END: Final = _GENERAL_END + 16 * VECTOR_REGISTERS


@final
class _Cursor:
    """A va_list's place among the saved registers of one kind, which lie `step` bytes apart."""

    def __init__(self, builder: Builder, member: str, step: int) -> None:
        self._builder = builder
        self._member = member
        self._step = step
        self._start = builder.load("i32", member, 4)
        self._next = self._start

    def has_room(self, count: int, end: int) -> str:
        return self._builder.compute(f"icmp ule i32 {self._start}, {end - count * self._step}")

    def take(self, save_area: str) -> str:
        address = self._builder.compute(f"getelementptr i8, ptr {save_area}, i32 {self._next}")
        self._next = self._builder.compute(f"add i32 {self._next}, {self._step}")
        return address

    def write_back(self, fits: str) -> None:
        place = self._builder.compute(f"select i1 {fits}, i32 {self._next}, i32 {self._start}")
        self._builder.store(f"i32 {place}", self._member, 4)


def write_va_arg(builder: Builder, instruction: Instruction, passed: Passed) -> None:
    shape = Shape(passed)
    pieces = shape.argument_pieces()
    va_list = builder.operands[instruction.arguments[0]]
    overflow_member = builder.offset(va_list, _OVERFLOW_ARG_AREA)
    overflow = on_stack = builder.load("ptr", overflow_member, 8)
    if shape.alignment > 8:
        beyond = builder.offset(overflow, shape.alignment - 1)
        on_stack = builder.compute(
            f"call ptr @llvm.ptrmask.p0.i64(ptr {beyond}, i64 {-shape.alignment})"
        )
    following = builder.offset(on_stack, (shape.size + 7) // 8 * 8)
    sources = [on_stack]
    if pieces is not None:
        fits, sources = _take_registers(builder, va_list, pieces, on_stack)
        following = builder.compute(f"select i1 {fits}, ptr {overflow}, ptr {following}")
    builder.store(f"ptr {following}", overflow_member, 8)
    if not shape.is_aggregate:
        type = TYPES[passed.type]
        builder.define(instruction.result, f"freeze {type} {builder.load(type, sources[0], 8)}")
        return
    destination = builder.operands[instruction.arguments[1]]
    if pieces is None:
        builder.copy(destination, on_stack, shape.size, 1)
        return
    for piece, source in zip(pieces, sources):
        builder.copy(builder.offset(destination, piece.offset), source, piece.size, 1)


def _take_registers(
    builder: Builder, va_list: str, pieces: list[Piece], on_stack: str
) -> tuple[str, list[str]]:
    """Whether the argument came in registers, and the address of each piece either way."""
    general = _Cursor(builder, builder.offset(va_list, _GP_OFFSET), 8)
    vector = _Cursor(builder, builder.offset(va_list, _FP_OFFSET), 16)
    vector_count = count_vector(pieces)
    general_fit = general.has_room(len(pieces) - vector_count, _GENERAL_END)
    vector_fit = vector.has_room(vector_count, _VECTOR_END)
    fits = builder.compute(f"and i1 {general_fit}, {vector_fit}")
    save_area = builder.load("ptr", builder.offset(va_list, _REG_SAVE_AREA), 8)
    sources: list[str] = []
    for piece in pieces:
        saved = (vector if piece.is_vector() else general).take(save_area)
        stacked = builder.offset(on_stack, piece.offset)
        sources.append(builder.compute(f"select i1 {fits}, ptr {saved}, ptr {stacked}"))
    general.write_back(fits)
    vector.write_back(fits)
    return fits, sources
