"""Keeps structs that are passed or returned by value out of memory.

The IR holds such a struct in a stack object, its *carrier*. Once calls are selected, most carriers
are only loaded from and stored to at constant places. A load then takes its bytes from the stores
of its own block, or of a block that dominates it and has all the object's stores. Stores that
nothing reads any more are dropped.

A load that spans several stores waits until they reach the cache, so one that has to stay is split
where they meet.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Function, Signature
from c89.contracts.machine import NONE, Address, MachineInstruction
from c89.contracts.x86 import FLOATING, OPCODES
from c89.core.kit.dominance import DominatorTree
from c89.plugins.x86_asm.isel.builder import Builder
from c89.plugins.x86_asm.isel.pieces import (
    WHOLE_SIZES,
    Piece,
    join_floating,
    join_general,
    load_piece,
    store_piece,
)
from c89.plugins.x86_asm.isel.selector import Selector

_LARGEST: Final = 64
_MOST_PIECES: Final = 4
_LOADS: Final = {"load64": 8, "loadsd": 8, "loadss": 4}
_STORES: Final = {"storess": 4, "storesd": 8} | {
    f"mov{size * 8}.m{source}": size for size in (1, 2, 4, 8) for source in "ri"
}
_UPDATES: Final = {
    f"{name}{size * 8}.m{source}": (size, f"{name}{max(size, 4) * 8}.r{source}")
    for name in ("add", "sub", "and", "or", "xor")
    for size in (1, 2, 4, 8)
    for source in "ri"
}
_IN_REGISTERS: Final = {"rm": "rr", "mi": "ri", "mr": "rr"}


@final
class _Carrier:
    """Masks have a bit for each byte. A store starts or ends at each of the `seams`."""

    def __init__(self, size: int, is_incoming: bool) -> None:
        self.size = size
        self.written = (1 << size) - 1 if is_incoming else 0
        self.still_read = 0
        self.seams: set[int] = set()
        # What each block that stores to it has stored so far, byte by byte.
        self.contents: dict[int, list[Piece | None]] = {}


def forward_carriers(selector: Selector) -> None:
    function = selector.function
    if selector.level > 0 and selector.out.frame_objects and _may_forward(function):
        carriers = _survey(selector.out, len(function.blocks))
        if carriers:
            _Forwarder(selector, carriers).run(selector.flow.order)


def _may_forward(function: Function) -> bool:
    """Whether a struct is passed, and nothing is volatile, which machine code does not show."""
    passes = _has_aggregate(function.signature)
    for block in function.blocks:
        for instruction in block.instructions:
            if instruction.access is not None and instruction.access.is_volatile:
                return False
            if instruction.signature is not None and not passes:
                passes = _has_aggregate(instruction.signature)
    return passes and not function.calls_setjmp


def _has_aggregate(signature: Signature) -> bool:
    for passed in [signature.result, *signature.parameters]:
        if passed is not None and passed.aggregate is not None:
            return True
    return False


def _survey(out: Builder, ir_blocks: int) -> dict[int, _Carrier]:
    """The small objects that nothing but plain reads and stores in the IR's blocks can reach."""
    carriers: dict[int, _Carrier] = {}
    for index, each in enumerate(out.frame_objects):
        if each.size <= _LARGEST:
            carriers[index] = _Carrier(each.size, each.incoming_offset != NONE)
    for number, block in enumerate(out.blocks):
        for instruction in block.instructions:
            for place in instruction.places:
                carriers.pop(place.frame_object, None)
            address = instruction.address
            if address is None or address.frame_object not in carriers:
                continue
            carrier, start = carriers[address.frame_object], address.displacement
            opcode = instruction.opcode
            written = _UPDATES[opcode][0] if opcode in _UPDATES else _STORES.get(opcode, 0)
            size = written or _size_read(opcode)
            is_inside = address.index == NONE and 0 <= start < start + size <= carrier.size
            if number >= ir_blocks or not is_inside:
                del carriers[address.frame_object]
            elif written:
                carrier.written |= _mask(start, size)
                carrier.seams.update([start, start + size])
                carrier.contents.setdefault(number, [None] * carrier.size)
    return carriers


def _mask(start: int, size: int) -> int:
    return ((1 << size) - 1) << start


def _in_registers(opcode: str) -> str:
    """The form of an instruction that reads a value in place of memory, or else ""."""
    name, _, form = opcode.rpartition(".")
    if form not in _IN_REGISTERS or (form != "rm" and "." not in name):
        return ""
    other = f"{name}.{_IN_REGISTERS[form]}"
    return other if other in OPCODES else ""


def _size_read(opcode: str) -> int:
    """How many bytes an instruction reads, if that is all that it does with its address; or 0."""
    other = _in_registers(opcode)
    size = OPCODES[other].operands[-1].width if other else _LOADS.get(opcode, 0)
    return size if size <= 8 else 0


@final
class _Forwarder:
    def __init__(self, selector: Selector, carriers: dict[int, _Carrier]) -> None:
        self._out = selector.out
        self._carriers = carriers
        self._tree = DominatorTree(selector.flow)
        self._block = 0
        self._first_new_value = len(selector.out.values)
        self._renamed: dict[int, int] = {}
        self._pieces_of: dict[int, list[Piece]] = {}

    def run(self, order: list[int]) -> None:
        out = self._out
        for number in order:
            self._block = number
            out.code = []
            for instruction in out.blocks[number].instructions:
                out.location = instruction.location
                self._visit(instruction)
            out.blocks[number].instructions = out.code
        self._sweep()

    def _visit(self, instruction: MachineInstruction) -> None:
        address = instruction.address
        carrier = None if address is None else self._carriers.get(address.frame_object)
        if address is not None and instruction.opcode in _STORES:
            self._store(instruction, address, carrier)
        elif address is None or carrier is None:
            self._out.code.append(instruction)
        elif instruction.opcode in _UPDATES:
            self._take_apart(instruction, address)
        elif not self._read(instruction, address, carrier):
            self._out.code.append(instruction)

    def _take_apart(self, update: MachineInstruction, address: Address) -> None:
        out = self._out
        size, opcode = _UPDATES[update.opcode]
        code, out.code = out.code, []
        old = load_piece(out, address, 0, size, False).value
        new = out.compute(opcode, [old, *[operand.value for operand in update.operands]])
        out.code[-1].immediates = update.immediates
        store_piece(out, address, Piece(0, size, new))
        steps, out.code = out.code, code
        for step in steps:
            self._visit(step)

    def _store(self, store: MachineInstruction, address: Address, carrier: _Carrier | None) -> None:
        size = _STORES[store.opcode]
        if store.immediates:
            pieces = [Piece(0, size, NONE, 0, store.immediates[0])]
        else:
            pieces = [Piece(0, size, store.operands[0].value)]
        value = pieces[0].value
        if size == 8 and value in self._pieces_of:
            # A copy need not put the pieces together.
            pieces = self._pieces_of[value]
            for piece in pieces:
                store_piece(self._out, _on_values(store, address), piece)
        else:
            self._out.code.append(store)
        if carrier is not None:
            contents, start = carrier.contents[self._block], address.displacement
            contents[start : start + size] = [Piece(start, size, NONE)] * size
            for piece in pieces:
                moved = piece.part(piece.offset, piece.size, -start)
                contents[moved.offset : moved.offset + moved.size] = [moved] * moved.size

    def _read(self, reader: MachineInstruction, address: Address, carrier: _Carrier) -> bool:
        """Replace the instruction, if that helps."""
        out = self._out
        size = _size_read(reader.opcode)
        other = _in_registers(reader.opcode)
        is_floating = OPCODES[other or reader.opcode].operands[-1].register_class == FLOATING
        pieces = self._gather(address, size, carrier, is_floating)
        if pieces is None:
            carrier.still_read |= _mask(address.displacement, size)
            return False
        value = join_floating(out, pieces, size) if is_floating else join_general(out, pieces)
        values = [operand.value for operand in reader.operands]
        if other:
            values.insert(len(values) - (1 if reader.opcode.endswith(".mr") else 0), value)
            replacement = out.add(other, values)
            replacement.immediates, replacement.condition = reader.immediates, reader.condition
        else:
            self._renamed[values[0]] = self._renamed.get(value, value)
            if size == 8 and all(piece.size in WHOLE_SIZES for piece in pieces):
                self._pieces_of[values[0]] = pieces
        return True

    def _gather(
        self, address: Address, size: int, carrier: _Carrier, is_floating: bool
    ) -> list[Piece] | None:
        """The pieces of a read, less those that are never written. None leaves it as it is."""
        contents = self._contents(carrier)
        start = address.displacement
        runs: list[tuple[int, int]] = []
        first = start
        for end in range(start + 1, start + size + 1):
            if (
                end == start + size
                or contents[end] is not contents[first]
                or (contents[end] is None and end in carrier.seams)
            ):
                if carrier.written & _mask(first, end - first):
                    runs.append((first, end - first))
                first = end
        if runs == [(start, size)] and contents[start] is None:
            return None
        if len(runs) > _MOST_PIECES:
            return None
        if any(contents[each] is None and length not in WHOLE_SIZES for each, length in runs):
            return None
        pieces: list[Piece] = []
        for first, length in runs:
            known = contents[first]
            if known is None:
                carrier.still_read |= _mask(first, length)
                pieces.append(load_piece(self._out, address, first - start, length, is_floating))
            else:
                pieces.append(known.part(first, length, start))
        return pieces

    def _contents(self, carrier: _Carrier) -> list[Piece | None]:
        if self._block in carrier.contents:
            return carrier.contents[self._block]
        if len(carrier.contents) == 1:
            for block, contents in carrier.contents.items():
                if self._tree.dominates(block, self._block):
                    return contents
        return [None] * carrier.size

    def _sweep(self) -> None:
        """Rename, and drop dead stores and the new values that have no use."""
        out, renamed = self._out, self._renamed
        uses = [0] * len(out.values)
        made: list[MachineInstruction] = []
        for block in out.blocks:
            block.instructions = [each for each in block.instructions if not self._is_dead(each)]
            block.arguments = [renamed.get(value, value) for value in block.arguments]
            for value in block.arguments:
                uses[value] += 1
            for instruction in block.instructions:
                for operand in instruction.operands:
                    operand.value = renamed.get(operand.value, operand.value)
                    if not operand.is_definition:
                        uses[operand.value] += 1
                    elif operand.value >= self._first_new_value:
                        made.append(instruction)
        unused: set[MachineInstruction] = set()
        for instruction in sorted(made, key=_result, reverse=True):
            if uses[_result(instruction)] == 0:
                unused.add(instruction)
                for operand in instruction.operands[1:]:
                    uses[operand.value] -= 1
        for block in out.blocks:
            block.instructions = [each for each in block.instructions if each not in unused]
        for index, carrier in self._carriers.items():
            if not carrier.still_read:
                out.frame_objects[index].size = 0

    def _is_dead(self, instruction: MachineInstruction) -> bool:
        address = instruction.address
        if address is None or instruction.opcode not in _STORES:
            return False
        carrier = self._carriers.get(address.frame_object)
        size = _STORES[instruction.opcode]
        return carrier is not None and not carrier.still_read & _mask(address.displacement, size)


def _result(instruction: MachineInstruction) -> int:
    return instruction.operands[0].value


def _on_values(instruction: MachineInstruction, address: Address) -> Address:
    """An instruction's address as the builder takes it, with values in place of operands."""
    base, index = [
        NONE if each == NONE else instruction.operands[each].value
        for each in (address.base, address.index)
    ]
    return Address(
        base,
        index,
        address.scale,
        address.displacement,
        address.symbol,
        address.frame_object,
        address.is_outgoing,
    )
