"""Reads one instruction, such as `v3 = add32.rm v1, [v2+8]`. Its constraints are its row's."""

from __future__ import annotations

import difflib
import re

from c89.contracts import x86
from c89.contracts.breach import Breach
from c89.contracts.machine import MachineInstruction, Operand
from c89.plugins.isel_agent.memory import NUMBER, VALUE, Memory, parse_number
from c89.plugins.isel_agent.values import Values

_INSTRUCTION = re.compile(r"(?:([^=]*)= ?)?([\w.]+)(?:\((\w+)\))?(?: (.*))?", re.ASCII)
_OPERAND = re.compile(rf"{VALUE}(?::\w+)?")
_OPEN_ENDED = ("entry", "call", "return", "tail")


def split_list(text: str | None) -> list[str]:
    return [word.strip() for word in text.split(",")] if text else []


def read_instruction(text: str, values: Values, memory: Memory) -> MachineInstruction:
    found = _INSTRUCTION.fullmatch(text)
    if found is None:
        raise Breach("known-opcode", "it is no declaration, label or instruction")
    opcode, words = found[2], split_list(found[4])
    row = x86.OPCODES.get(opcode)
    if row is None:
        near = ", ".join(difflib.get_close_matches(opcode[:40], x86.OPCODES))
        raise Breach("known-opcode", f"there is no {opcode}" + f"; there are {near}" * bool(near))
    uses = [word for word in words if _OPERAND.fullmatch(word)]
    instruction = MachineInstruction(
        opcode,
        _operands(row, split_list(found[1]), uses, values),
        row.clobbers,
        2 if row.kind == "copy" else row.memory_limit,
        row.kind == "copy",
        condition=found[3] or "",
    )
    for word in words:
        if word not in uses:
            _add_field(instruction, word, values, memory)
    return instruction


def _operands(
    row: x86.Opcode, definitions: list[str], uses: list[str], values: Values
) -> list[Operand]:
    forms = row.operands
    if row.kind == "copy":
        forms = [x86.OperandForm("=rm8"), x86.OperandForm("rm8")]
    results = sum(form.is_definition for form in forms)
    inputs = len(forms) - results
    if row.kind in _OPEN_ENDED:
        is_right = len(uses) >= inputs
    else:
        is_right = (len(definitions), len(uses)) == (results, inputs)
    if not is_right:
        raise Breach("operand-forms", f"it defines {results} and takes {inputs} values")
    listed = definitions[:results] + uses[:inputs]
    operands = [
        Operand(
            values.number(word.partition(":")[0]),
            form.is_definition,
            form.is_late,
            form.constraint,
            form.which,
        )
        for word, form in zip(listed, forms)
    ]
    operands += [_fixed(word, False, values) for word in uses[inputs:]]
    return operands + [_fixed(word, True, values) for word in definitions[results:]]


def _fixed(word: str, is_definition: bool, values: Values) -> Operand:
    name, _, register = word.partition(":")
    if register not in x86.REGISTER_NAMES:
        raise Breach("operand-forms", f"{name} needs a whole register, as in {name}:rax")
    which = x86.REGISTER_NAMES.index(register)
    return Operand(values.number(name), is_definition, is_definition, "fixed", which)


def _add_field(instruction: MachineInstruction, word: str, values: Values, memory: Memory) -> None:
    """A field that the row would ignore is refused: the model meant something by it."""

    def use(name: str) -> int:
        instruction.operands.append(Operand(values.number(name), False, False, "register"))
        return len(instruction.operands) - 1

    row = x86.OPCODES[instruction.opcode]
    if re.fullmatch(NUMBER, word):
        if "{i}" not in row.assembly:
            raise Breach("opaque-fields", "it takes no immediate")
        instruction.immediates += (parse_number(word),)
    elif word.startswith("[") and word.endswith("]"):
        address = memory.address(word[1:-1], use)
        if "{a}" in row.assembly and instruction.address is None:
            instruction.address = address
        elif "{p[" in row.assembly:
            instruction.places += (address,)
        else:
            raise Breach("address-form", f"it has no use for {word}")
    elif instruction.symbol or ("{s}" not in row.assembly and row.kind != "table"):
        raise Breach("opaque-fields", f"it has no use for `{word}`")
    else:
        instruction.symbol = memory.symbol(word)
