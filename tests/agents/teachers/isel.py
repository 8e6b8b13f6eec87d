from c89.contracts import x86
from c89.contracts.ir import NO_LOCATION, unpack_location
from c89.contracts.machine import NONE
from c89.plugins.isel_agent.question import aliases_of


def answer(lesson):
    request, function = lesson.request, lesson.default.function
    names = {name: f"@{alias}" for name, alias in aliases_of(request.function).items()}
    lines = []
    for number, each in enumerate(function.frame_objects):
        incoming = "" if each.incoming_offset == NONE else f" incoming {each.incoming_offset}"
        lines.append(f"frame{number}: size {each.size} align {each.alignment}{incoming}")
    if function.outgoing_size:
        lines.append(f"outgoing: size {function.outgoing_size} align {function.outgoing_alignment}")
    for number, data in enumerate(function.data):
        names[data.name] = f"literal{number}"
        bits = int.from_bytes(data.pieces[0].data, "little")
        lines.append(f"literal{number}: size {data.size} bits {bits:#x}")
    for number, block in enumerate(function.blocks):
        if block.instructions[-1].opcode == "jump_table":
            names[block.instructions[-1].symbol] = f"table{number}"
    for number, block in enumerate(function.blocks):
        lines.append(f"b{number}{_values(block.parameters)}:")
        for instruction in block.instructions:
            line = _instruction(instruction, names)
            if instruction is block.instructions[-1] and block.successors:
                line += f" -> {_targets(block)}"
            if request.target.debug_directory and instruction.location != NO_LOCATION:
                line += " at {}:{}:{}".format(*unpack_location(instruction.location))
            lines.append(line)
    return {"lines": lines}


def _values(values):
    return f"({', '.join(f'v{value}' for value in values)})" if values else ""


def _targets(block):
    last, targets = block.instructions[-1], block.successors
    if last.opcode == "jump_table":
        targets = [targets[entry] for entry in last.immediates]
    return ", ".join(f"b{target}{_values(block.arguments)}" for target in targets)


def _instruction(instruction, names):
    row = x86.OPCODES[instruction.opcode]
    definitions, words = [], []
    for index, operand in enumerate(instruction.operands):
        side = definitions if operand.is_definition else words
        if index < len(row.operands) or instruction.is_copy:
            side.append(f"v{operand.value}")
        elif operand.constraint == "fixed":
            side.append(f"v{operand.value}:{x86.REGISTER_NAMES[operand.which]}")
    if "{i}" in row.assembly:
        words += map(str, instruction.immediates)
    if instruction.symbol:
        words.insert(0, names.get(instruction.symbol, f"@{instruction.symbol}"))
    for address in filter(None, [instruction.address, *instruction.places]):
        words.append(_address(address, instruction.operands, names))
    condition = f"({instruction.condition})" if instruction.condition else ""
    text = f"{instruction.opcode}{condition} {', '.join(words)}".rstrip()
    return f"{', '.join(definitions)} = {text}" if definitions else text


def _address(address, operands, names):
    parts = [names[address.symbol]] if address.symbol else ["outgoing"] * address.is_outgoing
    if address.frame_object != NONE:
        parts.append(f"frame{address.frame_object}")
    if address.base != NONE:
        parts.append(f"v{operands[address.base].value}")
    if address.index != NONE:
        parts.append(f"v{operands[address.index].value}*{address.scale}")
    distance = f"{address.displacement:+}" if address.displacement or not parts else ""
    return f"[{'+'.join(parts)}{distance}]"
