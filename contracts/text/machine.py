"""The text form of a machine function, alone or with its allocation. It knows no target.

    v3:reuse(1) int32 = add v1, v2:any           before allocation
    v3@rax int32 = add v1@rax, v2@slot0          after it

Uses are early, definitions late and operands in any register, unless they say otherwise. Moves that
act all at once share a line. A wrong allocation has a text too, for the checker to show.
"""

from __future__ import annotations

from c89.contracts.machine import (
    NONE,
    Address,
    MachineFunction,
    MachineInstruction,
    Operand,
    RegisterFile,
)
from c89.contracts.regalloc import Allocation, Location, Move


def render_function(
    function: MachineFunction, registers: RegisterFile, allocation: Allocation | None = None
) -> str:
    lines = [
        f"function {function.name}"
        + (" calls_setjmp" if function.calls_setjmp else "")
        + (" grows_stack" if function.grows_stack else "")
        + (" keeps_frame_pointer" if function.keeps_frame_pointer else "")
    ]
    for number, frame_object in enumerate(function.frame_objects):
        line = f"  frame{number}: size {frame_object.size}, alignment {frame_object.alignment}"
        if frame_object.incoming_offset != NONE:
            line += f", incoming at {frame_object.incoming_offset}"
        lines.append(line)
    before: dict[tuple[int, int], list[str]] = {}
    leaving: dict[int, list[str]] = {}
    locations = [] if allocation is None else allocation.locations
    if allocation is not None:
        for number, slot in enumerate(allocation.slots):
            home = "" if slot.home == NONE else f", home frame{slot.home}"
            lines.append(f"  slot{number}: size {slot.size}{home}")
        for edit in allocation.edits:
            line = f"    move {_moves(edit.moves, registers)}"
            before.setdefault((edit.block, edit.index), []).append(line)
        for edge in allocation.edge_edits:
            line = f"    to b{edge.target}: move {_moves(edge.moves, registers)}"
            leaving.setdefault(edge.source, []).append(line)
    for number, block in enumerate(function.blocks):
        parameters = [f"v{value} {_kind(function, registers, value)}" for value in block.parameters]
        runs = f" runs {block.frequency:.3g}" if number and block.frequency else ""
        lines.append(f"b{number}{_in_brackets(parameters)}:{runs}")
        rows = locations[number] if number < len(locations) else []
        for index, instruction in enumerate(block.instructions):
            lines.extend(before.get((number, index), []))
            row = rows[index] if index < len(rows) else None
            lines.append("  " + _instruction(function, registers, instruction, row))
        if block.successors:
            lines[-1] += " -> " + ", ".join([f"b{target}" for target in block.successors])
            lines[-1] += _in_brackets([f"v{value}" for value in block.arguments])
        lines.extend(leaving.get(number, []))
    return "\n".join(lines) + "\n"


def location_name(location: Location, registers: RegisterFile) -> str:
    if location >= len(registers.registers):
        return f"register{location}"
    return f"slot{~location}" if location < 0 else registers.registers[location].name


def _in_brackets(words: list[str]) -> str:
    return f"({', '.join(words)})" if words else ""


def _moves(moves: list[Move], registers: RegisterFile) -> str:
    parts = []
    for move in moves:
        source = "remake" if move.source is None else location_name(move.source, registers)
        parts.append(f"v{move.value} {source} -> {location_name(move.destination, registers)}")
    return ", ".join(parts)


def _kind(function: MachineFunction, registers: RegisterFile, number: int) -> str:
    value = function.values[number]
    text = f"{registers.classes[value.register_class].name}{value.width * 8}"
    if value.home != NONE:
        text += f" home frame{value.home}"
    return text + " remake" if value.can_remake else text


def _instruction(
    function: MachineFunction,
    registers: RegisterFile,
    instruction: MachineInstruction,
    row: list[Location] | None,
) -> str:
    definitions: list[str] = []
    inputs: list[str] = []
    for index, operand in enumerate(instruction.operands):
        text = _operand(operand, registers, row[index] if row and index < len(row) else None)
        if operand.is_definition:
            definitions.append(f"{text} {_kind(function, registers, operand.value)}")
        else:
            inputs.append(text)
    inputs.extend([f"${number}" for number in instruction.immediates])
    if instruction.symbol:
        inputs.append(instruction.symbol)
    if instruction.address is not None:
        inputs.append(_address(instruction.address, instruction.operands))
    inputs.extend([_address(place, instruction.operands) for place in instruction.places])
    condition = f"({instruction.condition})" if instruction.condition else ""
    text = f"{instruction.opcode}{condition} {', '.join(inputs)}".rstrip()
    if definitions:
        text = f"{', '.join(definitions)} = {text}"
    if row == [] and instruction.operands:
        text += " (dropped)"
    if instruction.clobbers:
        text += f" clobbers({_register_runs(instruction.clobbers, registers)})"
    return text


def _operand(operand: Operand, registers: RegisterFile, location: Location | None) -> str:
    text = f"v{operand.value}"
    if location is not None:
        text += "@" + location_name(location, registers)
    elif operand.constraint == "fixed":
        text += ":" + registers.registers[operand.which].name
    elif operand.constraint == "reuse":
        text += f":reuse({operand.which})"
    elif operand.constraint == "any":
        text += ":any"
    if operand.is_late != operand.is_definition:
        text += ":late" if operand.is_late else ":early"
    return text


def _address(address: Address, operands: list[Operand]) -> str:
    parts = [address.symbol] if address.symbol else []
    if address.is_outgoing:
        parts.append("outgoing")
    if address.frame_object != NONE:
        parts.append(f"frame{address.frame_object}")
    if address.base != NONE:
        parts.append(f"v{operands[address.base].value}")
    if address.index != NONE:
        parts.append(f"v{operands[address.index].value}*{address.scale}")
    if address.displacement or not parts:
        parts.append(str(address.displacement))
    return f"[{' + '.join(parts)}]"


def _register_runs(mask: int, registers: RegisterFile) -> str:
    """The names of the registers in `mask`, with each run of neighbours as `first..last`."""
    runs: list[list[str]] = []
    for number, register in enumerate(registers.registers):
        if mask >> number & 1:
            if number == 0 or not mask >> (number - 1) & 1:
                runs.append([])
            runs[-1].append(register.name)
    return " ".join([f"{run[0]}..{run[-1]}" if len(run) > 2 else " ".join(run) for run in runs])
