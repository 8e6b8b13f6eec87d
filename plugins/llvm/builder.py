"""Collects the lines of one LLVM function, and has the steps that its writers share.

An operand is a string, such as `%v3` or `7`. Where it is called `typed`, its type stands before it.
"""

from __future__ import annotations

from typing import final

from c89.contracts.ir import NO_VALUE, Function
from c89.plugins.llvm.abi import Piece
from c89.plugins.llvm.spelling import TYPES, Symbols
from c89.plugins.llvm.support import CHUNK


@final
class Builder:
    """`operands` and `types` are indexed by the IR's values. `frame` goes before `lines`."""

    def __init__(self, function: Function, symbols: Symbols, stack_alignment: int) -> None:
        self.function = function
        self.symbols = symbols
        self.stack_alignment = stack_alignment
        self.lines: list[str] = []
        self.frame: list[str] = []
        self.types = [TYPES[type] for type in function.value_types]
        self.operands = [f"%v{value}" for value in range(len(self.types))]
        for value, constant in function.constants.items():
            self.operands[value] = symbols.constant(constant, function.value_types[value])
        self._temporary_count = 0

    def typed(self, value: int) -> str:
        return f"{self.types[value]} {self.operands[value]}"

    def emit(self, instruction: str) -> None:
        self.lines.append("  " + instruction)

    def define(self, value: int, expression: str) -> None:
        if value == NO_VALUE:
            self.compute(expression)
        else:
            self.lines.append(f"  %v{value} = {expression}")

    def compute(self, expression: str) -> str:
        self._temporary_count += 1
        name = f"%t{self._temporary_count}"
        self.lines.append(f"  {name} = {expression}")
        return name

    def aligned_copy(self, source: str, size: int, alignment: int) -> str:
        name = f"%copy{len(self.frame)}"
        self.frame.append(f"  {name} = alloca [{size} x i8], align {alignment}")
        self.copy(name, source, size, 1)
        return name

    def hide(self, type: str, operand: str, condition: str = "true") -> str:
        """The same value, of which LLVM can assume nothing where `condition` holds."""
        return self.compute(f"call {type} @.llvm.hide.{type}({type} {operand}, i1 {condition})")

    def offset(self, address: str, distance: int) -> str:
        if distance == 0:
            return address
        return self.compute(f"getelementptr i8, ptr {address}, i64 {distance}")

    def load(self, type: str, address: str, alignment: int, is_volatile: bool = False) -> str:
        """Memory never written holds some value, where LLVM would see `undef`: hence `freeze`."""
        word = "load volatile" if is_volatile else "load"
        loaded = self.compute(f"{word} {type}, ptr {address}, align {alignment}")
        return self.compute(f"freeze {type} {loaded}")

    def store(self, typed: str, address: str, alignment: int, is_volatile: bool = False) -> None:
        word = "store volatile" if is_volatile else "store"
        self.emit(f"{word} {typed}, ptr {address}, align {alignment}")

    def copy(
        self, target: str, source: str, size: int, alignment: int, is_volatile: bool = False
    ) -> None:
        if size > CHUNK:
            whole = size - size % CHUNK
            self.emit(f"call void @.llvm.copy(ptr {target}, ptr {source}, i64 {whole})")
            target, source = self.offset(target, whole), self.offset(source, whole)
            size, alignment = size - whole, 1
        self.emit(
            f"call void @llvm.memcpy.inline.p0.p0.i64(ptr align {alignment} {target}, "
            f"ptr align {alignment} {source}, i64 {size}, i1 {int(is_volatile)})"
        )

    def clear(self, target: str, size: int, alignment: int, is_volatile: bool) -> None:
        if size > CHUNK:
            whole = size - size % CHUNK
            self.emit(f"call void @.llvm.clear(ptr {target}, ptr null, i64 {whole})")
            target, size, alignment = self.offset(target, whole), size - whole, 1
        self.emit(
            f"call void @llvm.memset.inline.p0.i64(ptr align {alignment} {target}, "
            f"i8 0, i64 {size}, i1 {int(is_volatile)})"
        )

    def load_piece(self, piece: Piece, aggregate: str) -> str:
        """A register's worth of an aggregate, typed. Nothing past the aggregate's end is read."""
        address = self.offset(aggregate, piece.offset)
        if piece.size >= 8:
            return f"{piece.type} {self.load(piece.type, address, 1)}"
        exact = f"i{8 * piece.size}"
        bits = self.compute(f"zext {exact} {self.load(exact, address, 1)} to i64")
        return f"{piece.type} {self.compute(f'bitcast i64 {bits} to {piece.type}')}"

    def store_piece(self, piece: Piece, operand: str, aggregate: str) -> None:
        typed = f"{piece.type} {operand}"
        if piece.size < 8:
            exact = f"i{8 * piece.size}"
            bits = self.compute(f"bitcast {typed} to i64")
            typed = f"{exact} {self.compute(f'trunc i64 {bits} to {exact}')}"
        self.store(typed, self.offset(aggregate, piece.offset), 1)
