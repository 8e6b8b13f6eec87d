"""The text of instructions, from the table of opcodes, and of the moves that an allocator adds."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.machine import NONE, Address, MachineFunction, MachineInstruction
from c89.contracts.regalloc import Move
from c89.contracts.x86 import OPCODES, REGISTER_NAMES, SCRATCH_REGISTERS, XMM0
from c89.core.kit.parallel_moves import sequence_moves
from c89.plugins.x86_asm.emit.frame import Frame
from c89.plugins.x86_asm.emit.symbols import spell


def _register_names(legacy: str, suffix: str) -> list[str]:
    names = legacy.split() + [name + suffix for name in REGISTER_NAMES[8:XMM0]]
    return ["%" + name for name in names + REGISTER_NAMES[XMM0:]]


_FULL_NAMES: Final = ["%" + name for name in REGISTER_NAMES]
_NAMES_BY_WIDTH: Final = {
    1: _register_names("al cl dl bl spl bpl sil dil", "b"),
    2: _register_names("ax cx dx bx sp bp si di", "w"),
    4: _register_names("eax ecx edx ebx esp ebp esi edi", "d"),
    8: _FULL_NAMES,
    16: _FULL_NAMES,
}
_SUM_WIDTHS: Final = {"add32.rr": 4, "add32.ri": 4, "add64.rr": 8, "add64.ri": 8}
_XMM_MOVES: Final = {4: "movd", 8: "movq", 16: "movups"}


def _is_general_swap(first: tuple[int, int], second: tuple[int, int]) -> bool:
    return first == (second[1], second[0]) and 0 <= min(first) < max(first) < XMM0


@final
class InstructionWriter:
    """Appends to `lines`."""

    def __init__(self, function: MachineFunction, frame: Frame) -> None:
        self.lines: list[str] = []
        self._function = function
        self._object_offsets = frame.object_offsets
        self._object_bases = frame.object_bases
        self._slots = [
            f"{offset}({base})" for offset, base in zip(frame.slot_offsets, frame.slot_bases)
        ]
        self._makers: dict[int, MachineInstruction] = {}

    def write(self, instruction: MachineInstruction, locations: list[int]) -> None:
        if instruction.is_copy:
            self._copy(instruction, locations)
            return
        row = OPCODES[instruction.opcode]
        template = row.assembly
        if not template:
            return
        if row.when_apart and min(locations) >= 0 and locations.count(locations[0]) == 1:
            template = row.when_apart
        elif row.in_registers and min(locations) >= 0:
            template = row.in_registers
        names = [self._name(place, form.width) for place, form in zip(locations, row.operands)]
        address = instruction.address
        memory = "" if address is None else self._address(address, locations)
        immediate = instruction.immediates[0] if instruction.immediates else 0
        if instruction.condition or instruction.symbol or instruction.places:
            text = template.format(
                *names,
                a=memory,
                i=immediate,
                c=instruction.condition,
                s=spell(instruction.symbol),
                p=[self._address(place, locations) for place in instruction.places],
                low=self._name(locations[0], 1) if locations else "",
            )
        else:
            text = template.format(*names, a=memory, i=immediate)
        self.lines.append("\t" + text.replace("; ", "\n\t"))

    def write_sum(self, moves: list[Move], add: MachineInstruction, locations: list[int]) -> bool:
        """Write a move and the addition to its copy as one `lea`, if that is what they are."""
        width = _SUM_WIDTHS.get(add.opcode, 0)
        if not width or len(moves) != 1 or moves[0].destination != locations[0]:
            return False
        source = moves[0].source
        if source is None or not 0 <= source < XMM0:
            return False
        if add.immediates:
            terms = f"{add.immediates[0]}({_FULL_NAMES[source]})"
        elif locations[2] >= 0 and locations[2] != locations[0]:
            terms = f"({_FULL_NAMES[source]},{_FULL_NAMES[locations[2]]},1)"
        else:
            return False
        mnemonic = "leal" if width == 4 else "leaq"
        self.lines.append(f"\t{mnemonic} {terms}, {self._name(locations[0], width)}")
        return True

    def write_moves(self, moves: list[Move]) -> None:
        """Moves that act all at once. Remakes read nothing, so they go last."""
        values = self._function.values
        pairs: list[tuple[int, int]] = []
        widths: list[int] = []
        for move in moves:
            if move.source is not None:
                pairs.append((move.source, move.destination))
                widths.append(values[move.value].width)
        if len(pairs) == 1:
            self._move(pairs[0][0], pairs[0][1], widths[0])
        elif len(pairs) == 2 and _is_general_swap(pairs[0], pairs[1]):
            self.lines.append(f"\txchgq {_FULL_NAMES[pairs[0][0]]}, {_FULL_NAMES[pairs[0][1]]}")
        elif pairs:
            for index, source, destination in sequence_moves(pairs, SCRATCH_REGISTERS[1]):
                self._move(source, destination, widths[index])
        for move in moves:
            if move.source is None:
                self.write(self._maker(move.value), [move.destination])

    def _maker(self, value: int) -> MachineInstruction:
        if not self._makers:
            for block in self._function.blocks:
                for instruction in block.instructions:
                    operands = instruction.operands
                    if len(operands) == 1 and operands[0].is_definition:
                        self._makers[operands[0].value] = instruction
        return self._makers[value]

    def _copy(self, copy: MachineInstruction, locations: list[int]) -> None:
        values = self._function.values
        width = min([values[operand.value].width for operand in copy.operands])
        self._move(locations[1], locations[0], width)

    def _move(self, source: int, destination: int, width: int) -> None:
        if source == destination:
            return
        if source < 0 and destination < 0:
            self._move(source, SCRATCH_REGISTERS[0], width)
            source = SCRATCH_REGISTERS[0]
        if source < XMM0 and destination < XMM0:
            mnemonic = "movl" if width == 4 else "movq"
        elif source >= XMM0 and destination >= XMM0:
            mnemonic = "movaps"
        else:
            mnemonic = _XMM_MOVES[width]
        operands = f"{self._name(source, width)}, {self._name(destination, width)}"
        self.lines.append(f"\t{mnemonic} {operands}")

    def _name(self, location: int, width: int) -> str:
        return _NAMES_BY_WIDTH[width][location] if location >= 0 else self._slots[~location]

    def _address(self, address: Address, locations: list[int]) -> str:
        displacement = address.displacement
        if address.frame_object != NONE:
            displacement += self._object_offsets[address.frame_object]
            registers = self._object_bases[address.frame_object]
        elif address.base != NONE:
            registers = _FULL_NAMES[locations[address.base]]
        elif address.symbol:
            distance = f"{displacement:+}" if displacement else ""
            return f"{spell(address.symbol)}{distance}(%rip)"
        else:
            registers = "%rsp" if address.is_outgoing else ""
        if address.index != NONE:
            registers += f",{_FULL_NAMES[locations[address.index]]},{address.scale}"
        elif not registers:
            return str(displacement)
        return f"{displacement}({registers})" if displacement else f"({registers})"
