"""Reads, writes and copies of objects whose address is at hand, and what may be promised of them.

The value of a struct or union is the address of memory that holds it, aligned as its type asks.
That may be the very object that was read, so it is copied if anything could change the object
before the value is used.
"""

from __future__ import annotations

from typing import final

from c89.contracts.ir import Access
from c89.contracts.typed import (
    AddressOf,
    Convert,
    Dereference,
    Expression,
    Member,
    PointerAdd,
    Variable,
)
from c89.contracts.types import VOLATILE, RecordType, Type
from c89.plugins.irgen_std import bit_fields
from c89.plugins.irgen_std.builder import Builder
from c89.plugins.irgen_std.queries import bits_of, may_alias_anything, member_offset
from c89.plugins.irgen_std.type_lowering import TypeLowering, aligned_at


@final
class Memory:
    def __init__(self, builder: Builder, types: TypeLowering) -> None:
        self.builder = builder
        self.types = types

    def temporary(self, type: Type) -> int:
        return self.builder.stack_object(self.types.size(type), self.types.alignment(type))

    def access(self, scalar: Expression) -> Access:
        type = scalar.type
        may_alias = self.types.uses_alias_tags and may_alias_anything(scalar, self.types)
        access = self.types.scalar_access(type, type.qualifiers & VOLATILE != 0, may_alias)
        if isinstance(scalar, Variable) and not type.alignment:
            return access
        if self.types.uses_alias_tags and not may_alias and not access.is_volatile:
            offset = member_offset(scalar)
            # An array of characters may be the storage for anything.
            if offset is not None and (access.size > 1 or isinstance(scalar, Member)):
                access = self.types.member_access(access.type, offset)
        return aligned_at(access, self._offsets(scalar))

    def read(self, designator: Expression, address: int) -> int:
        type = designator.type
        if not isinstance(type, RecordType):
            access = self.access(designator)
            return bit_fields.load(self.builder, address, access, bits_of(designator), type)
        access = self._block_access(designator)
        if access.is_volatile or access.alignment < self.types.alignment(type):
            return self._copy_out(address, type, access)
        return address

    def snapshot(self, value: int, type: Type) -> int:
        """A copy of the value of a struct or union."""
        return self._copy_out(value, type, self.types.block_access(type))

    def assign_record(self, target: Expression, address: int, value: int) -> int:
        """Copy `value` to the struct or union at `address`, and give the assignment's value."""
        access = self._block_access(target)
        self.builder.write("copy_memory", [address, value], access)
        if access.is_volatile or access.alignment < self.types.alignment(target.type):
            return value
        return address

    def as_stored(self, target: Expression, value: int) -> int:
        """What the scalar `target` holds once `value` is stored in it."""
        bits = bits_of(target)
        if bits is None:
            return value
        return bit_fields.extract(self.builder, value, target.type, 0, bits.width)

    def _block_access(self, record: Expression) -> Access:
        return aligned_at(self.types.block_access(record.type), self._offsets(record))

    def _copy_out(self, address: int, type: Type, access: Access) -> int:
        copy = self.temporary(type)
        self.builder.write("copy_memory", [copy, address], access)
        return copy

    def _offsets(self, node: Expression) -> int:
        """A number that is no better aligned than the address of what `node` designates.

        A pointer is taken at its word, unless it visibly points into something less aligned, as an
        array that is a member of a packed struct does.
        """
        offsets = 0
        while True:
            while isinstance(node, Member):
                offsets |= node.offset
                node = node.base
            offsets |= self.types.alignment(node.type) | node.type.alignment
            if not isinstance(node, Dereference):
                return offsets
            pointer = node.pointer
            while isinstance(pointer, PointerAdd):
                pointer = pointer.pointer
            if isinstance(pointer, Convert):
                pointer = pointer.operand
            if not isinstance(pointer, AddressOf):
                return offsets
            node = pointer.operand
