"""Allocated functions and data as the model sees them. Values are gone: only locations matter."""

from __future__ import annotations

from c89.contracts import x86
from c89.contracts.emit import AllocatedFunction
from c89.contracts.ir import NO_LOCATION, Data, DataAddress, unpack_location
from c89.contracts.machine import NONE, Address, MachineFunction, MachineInstruction
from c89.contracts.regalloc import Location, Move
from c89.contracts.text.machine import location_name
from c89.plugins.emit_agent.names import Names, quote

_BYTES_PER_LINE = 32


def describe_data(data: Data, names: Names) -> list[str]:
    flags = {
        "hidden": data.visibility == "hidden",
        "read_only": data.is_read_only,
        "common": data.is_common,
    }
    heading = f"data {names.shown(data.name)} {data.linkage} size {data.size}"
    lines = [f"{heading} align {data.alignment}{_flags(flags)}"]
    for piece in data.pieces:
        if isinstance(piece, DataAddress):
            addend = f"{piece.addend:+}" if piece.addend else ""
            lines.append(f"{piece.offset}: address {names.shown(piece.symbol)}{addend}")
            continue
        for start in range(0, len(piece.data), _BYTES_PER_LINE):
            chunk = piece.data[start : start + _BYTES_PER_LINE]
            if any(chunk):
                lines.append(f"{piece.offset + start}: {quote(chunk.decode('latin-1'))}")
    return lines


def describe_function(allocated: AllocatedFunction, names: Names, has_lines: bool) -> list[str]:
    return _Describer(allocated, names, has_lines).describe()


class _Describer:
    def __init__(self, allocated: AllocatedFunction, names: Names, has_lines: bool) -> None:
        self._function, self._allocation = allocated.function, allocated.allocation
        self._names = names
        self._has_lines = has_lines
        self._lines: list[str] = []
        self._opcodes: dict[str, x86.Opcode] = {}
        self._source_line = ""
        self._makers = {
            each.operands[0].value: each
            for block in self._function.blocks
            for each in block.instructions
            if len(each.operands) == 1 and each.operands[0].is_definition
        }

    def describe(self) -> list[str]:
        function, allocation, lines = self._function, self._allocation, self._lines
        self._add_heading()
        self._add_source_line(function.location)
        before: dict[tuple[int, int], list[list[Move]]] = {}
        for edit in allocation.edits:
            before.setdefault((edit.block, edit.index), []).append(edit.moves)
        for edge in allocation.edge_edits:
            # No edge is critical, so it has one of its ends to itself.
            source = function.blocks[edge.source]
            if len(source.successors) == 1:
                end = (edge.source, len(source.instructions) - 1)
                before.setdefault(end, []).append(edge.moves)
        for edge in reversed(allocation.edge_edits):
            if len(function.blocks[edge.source].successors) > 1:
                before.setdefault((edge.target, 0), []).insert(0, edge.moves)
        for number, block in enumerate(function.blocks):
            lines.append(f"b{number}:")
            for index, instruction in enumerate(block.instructions):
                self._add_source_line(instruction.location)
                for moves in before.get((number, index), []):
                    self._add_moves(moves)
                self._add_instruction(instruction, allocation.locations[number][index])
            last, targets = block.instructions[-1], block.successors
            if last.opcode == "jump_table":
                targets = [targets[entry] for entry in last.immediates]
            if targets:
                lines[-1] += " -> " + ", ".join(f"b{target}" for target in targets)
        for data in function.data:
            lines += describe_data(data, self._names)
        legend = [_legend(name, row) for name, row in self._opcodes.items() if row.assembly]
        return [*lines, "opcodes:", *legend] if legend else lines

    def _add_heading(self) -> None:
        function, lines = self._function, self._lines
        alignment = x86.frame_alignment(function)
        pointers = x86.frame_registers(function)
        flags = {
            "hidden": function.visibility == "hidden",
            f"align {function.alignment}": function.alignment > 1,
            "frame_pointer": x86.RBP in pointers,
            f"realign {alignment}": alignment > x86.STACK_ALIGNMENT,
            "grows_stack": function.grows_stack,
        }
        name = self._names.shown(function.name)
        lines.append(f"function {name} {function.linkage}{_flags(flags)}")
        if function.outgoing_size:
            lines.append(f"outgoing: size {function.outgoing_size}")
        for number, each in enumerate(function.frame_objects):
            is_incoming = each.incoming_offset != NONE
            where = f"incoming {each.incoming_offset}" if is_incoming else f"align {each.alignment}"
            lines.append(f"frame{number}: size {each.size} {where}")
        for number, slot in enumerate(self._allocation.slots):
            if slot.home == NONE:
                lines.append(f"slot{number}: size {slot.size}")

    def _add_source_line(self, location: int) -> None:
        if not self._has_lines or (location == NO_LOCATION and self._source_line):
            return
        text = _source_line(self._function, location)
        if text != self._source_line:
            self._source_line = text
            self._lines.append(text)

    def _add_moves(self, moves: list[Move]) -> None:
        values = self._function.values
        copies = [
            f"{self._place(each.source)} -> {self._place(each.destination)} "
            f"({values[each.value].width})"
            for each in moves
            if each.source is not None and each.source != each.destination
        ]
        if copies:
            self._lines.append(f"move {', '.join(copies)}")
        for each in moves:
            if each.source is None:
                self._add_instruction(self._makers[each.value], [each.destination])

    def _add_instruction(self, instruction: MachineInstruction, places: list[Location]) -> None:
        if instruction.operands and not places:
            return
        if instruction.is_copy:
            values = [operand.value for operand in instruction.operands]
            narrower = min(values, key=lambda value: self._function.values[value].width)
            self._add_moves([Move(narrower, places[1], places[0])])
            return
        row = self._opcodes[instruction.opcode] = x86.OPCODES[instruction.opcode]
        parts = [self._place(place) for place in places[: len(row.operands)]]
        if "{i}" in row.assembly:
            parts.append(f"i={instruction.immediates[0]}")
        if instruction.condition:
            parts.append(f"c={instruction.condition}")
        if instruction.symbol:
            parts.append(f"s={self._names.shown(instruction.symbol)}")
        if instruction.address is not None:
            parts.append(f"a={self._address(instruction.address, places)}")
        for number, address in enumerate(instruction.places):
            parts.append(f"p[{number}]={self._address(address, places)}")
        self._lines.append(f"{instruction.opcode} {', '.join(parts)}".rstrip())

    def _place(self, location: Location) -> str:
        home = self._allocation.slots[~location].home if location < 0 else NONE
        return location_name(location, x86.REGISTER_FILE) if home == NONE else f"frame{home}"

    def _address(self, address: Address, places: list[Location]) -> str:
        terms = {
            self._names.shown(address.symbol): address.symbol != "",
            "outgoing": address.is_outgoing,
            f"frame{address.frame_object}": address.frame_object != NONE,
        }
        parts = [term for term, is_there in terms.items() if is_there]
        if address.base != NONE:
            parts.append("%" + self._place(places[address.base]))
        if address.index != NONE:
            parts.append(f"%{self._place(places[address.index])}*{address.scale}")
        distance = f"{address.displacement:+}" if address.displacement or not parts else ""
        return f"[{'+'.join(parts)}{distance}]"


def _source_line(function: MachineFunction, location: int) -> str:
    file, line, _ = unpack_location(location)
    return f"line {1 + (function.inlined_calls[~file].file if file < 0 else file)} {line}"


def _legend(name: str, row: x86.Opcode) -> str:
    widths = ",".join(str(form.width) for form in row.operands)
    return f"{name}({widths}): {row.assembly}"


def _flags(flags: dict[str, bool]) -> str:
    return "".join(f" {word}" for word, is_set in flags.items() if is_set)
