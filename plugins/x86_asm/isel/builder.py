"""Builds a machine function: values, frame objects, constants, blocks and instructions.

An instruction's constraints and clobbers come from the table of opcodes. Every general value is
eight bytes wide, so that moves and spills keep whatever is known about its high half.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_LOCATION, Data, DataBytes
from c89.contracts.ir_ops import ValueType
from c89.contracts.machine import (
    NONE,
    Address,
    FrameObject,
    MachineBlock,
    MachineInstruction,
    Operand,
    VirtualValue,
)
from c89.contracts.x86 import FLOATING, GENERAL, OPCODES

LOADS: Final = {
    "s8": "sext8.rm",
    "u8": "zext8.rm",
    "s16": "sext16.rm",
    "u16": "zext16.rm",
    "i32": "zext32.rm",
    "i64": "load64",
    "ptr": "load64",
    "f32": "loadss",
    "f64": "loadsd",
}
STORES: Final = {
    "s8": "mov8.mr",
    "u8": "mov8.mr",
    "s16": "mov16.mr",
    "u16": "mov16.mr",
    "i32": "mov32.mr",
    "i64": "mov64.mr",
    "ptr": "mov64.mr",
    "f32": "storess",
    "f64": "storesd",
}
SUFFIXES: Final = {"i32": "32", "i64": "64", "ptr": "64", "f32": "ss", "f64": "sd", "f80": "_x87"}
"""How an opcode's name tells the type that it works on."""


def displaced(address: Address, distance: int) -> Address:
    return Address(
        address.base,
        address.index,
        address.scale,
        address.displacement + distance,
        address.symbol,
        address.frame_object,
        address.is_outgoing,
    )


def signed(number: int, bits: int) -> int:
    """The low `bits` of `number`, as a signed number."""
    half = 1 << (bits - 1)
    return (number + half) % (2 * half) - half


@final
class Builder:
    """Instructions go to the end of `code`.

    Until `add` puts it in an instruction, an address has values for its base and index.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.code: list[MachineInstruction] = []
        self.location = NO_LOCATION
        self.blocks: list[MachineBlock] = []
        self.values: list[VirtualValue] = []
        self.frame_objects: list[FrameObject] = []
        self.data: list[Data] = []
        self.outgoing_size = 0
        self.outgoing_alignment = 1
        self.allocas: list[MachineInstruction] = []
        self._literals: dict[bytes, str] = {}

    def new_value(self, type: ValueType) -> int:
        if type == "f64":
            self.values.append(VirtualValue(FLOATING, 8))
        elif type == "f32":
            self.values.append(VirtualValue(FLOATING, 4))
        else:
            self.values.append(VirtualValue(GENERAL, 8))
        return len(self.values) - 1

    def new_block(self) -> int:
        self.blocks.append(MachineBlock([], [], [], []))
        return len(self.blocks) - 1

    def new_frame_object(self, size: int, alignment: int, incoming_offset: int = NONE) -> int:
        self.frame_objects.append(FrameObject(size, alignment, incoming_offset))
        return len(self.frame_objects) - 1

    def temporary(self, size: int) -> Address:
        return Address(frame_object=self.new_frame_object(size, size))

    def literal(self, bits: int, size: int) -> Address:
        """Read-only memory that holds `bits`."""
        content = bits.to_bytes(size, "little")
        symbol = self._literals.get(content)
        if symbol is None:
            symbol = self._literals[content] = f".{self.name}.literal{len(self.data)}"
            self.data.append(Data(symbol, "internal", size, size, True, [DataBytes(0, content)]))
        return Address(symbol=symbol)

    def add(
        self,
        opcode: str,
        values: list[int],
        immediate: int | None = None,
        address: Address | None = None,
    ) -> MachineInstruction:
        row = OPCODES[opcode]
        operands = [
            Operand(value, form.is_definition, form.is_late, form.constraint, form.which)
            for value, form in zip(values, row.operands)
        ]
        if address is not None and (address.base != NONE or address.index != NONE):
            address = displaced(address, 0)
            if address.base != NONE:
                operands.append(Operand(address.base, False, False, "register"))
                address.base = len(operands) - 1
            if address.index != NONE:
                operands.append(Operand(address.index, False, False, "register"))
                address.index = len(operands) - 1
        instruction = MachineInstruction(
            opcode,
            operands,
            row.clobbers,
            row.memory_limit,
            False,
            () if immediate is None else (immediate,),
            address,
            "",
            self.location,
        )
        self.code.append(instruction)
        return instruction

    def compute(
        self,
        opcode: str,
        uses: list[int],
        immediate: int | None = None,
        address: Address | None = None,
    ) -> int:
        """Add an instruction that defines a new value, and return that."""
        form = OPCODES[opcode].operands[0]
        value = len(self.values)
        width = 8 if form.register_class == GENERAL else form.width
        self.values.append(VirtualValue(form.register_class, width))
        self.add(opcode, [value, *uses], immediate, address)
        return value

    def remakeable(
        self, opcode: str, immediate: int | None = None, address: Address | None = None
    ) -> int:
        value = self.compute(opcode, [], immediate, address)
        self.values[value].can_remake = True
        return value

    def integer(self, number: int) -> int:
        """A new value that holds `number` in all 64 bits."""
        if number == 0:
            return self.remakeable("zero")
        if 0 < number <= 0xFFFF_FFFF:
            return self.remakeable("constant32", signed(number, 32))
        return self.remakeable("constant64", number)

    def pointer_to(self, address: Address) -> int:
        if address.index == NONE:
            if address.base == NONE:
                return self.remakeable("lea64", None, address)
            if address.displacement == 0:
                return address.base
        return self.compute("lea64", [], None, address)
