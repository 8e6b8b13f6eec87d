"""Numbers the model's values, and works out the class and width of each from the opcodes."""

from __future__ import annotations

import re

from c89.contracts import x86
from c89.contracts.breach import Breach
from c89.contracts.machine import MachineBlock, MachineInstruction, VirtualValue
from c89.plugins.isel_agent.memory import VALUE

# Every scalar is given eight bytes, so a float and a double need not be told apart.
_SCALAR_WIDTH = 8
_CONSTANT_OPCODES = ("zero", "constant", "load_got", "lea")


class Values:
    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def number(self, name: str) -> int:
        if not re.fullmatch(VALUE, name):
            raise Breach("operand-forms", f"`{name}` is no value, such as v1")
        return self.numbers.setdefault(name, len(self.numbers))

    def table(self, blocks: list[MachineBlock]) -> list[VirtualValue]:
        values = [VirtualValue(x86.GENERAL, _SCALAR_WIDTH) for _ in self.numbers]
        flows: list[tuple[int, int]] = []
        for block in blocks:
            for successor in block.successors[:1]:
                flows += zip(block.arguments, blocks[successor].parameters)
            for instruction in block.instructions:
                _learn_from(instruction, values)
                if instruction.is_copy:
                    flows.append((instruction.operands[1].value, instruction.operands[0].value))
        _spread(values, flows)
        return values


def _learn_from(instruction: MachineInstruction, values: list[VirtualValue]) -> None:
    forms = x86.OPCODES[instruction.opcode].operands
    for index, operand in enumerate(instruction.operands):
        value = values[operand.value]
        if index < len(forms):
            value.width = max(value.width, forms[index].width)
        if not operand.is_definition:
            continue
        if index < len(forms):
            value.register_class = forms[index].register_class
        elif operand.which >= x86.XMM0:
            value.register_class = x86.FLOATING
        # The space for arguments moves when the stack grows.
        may_move = instruction.address is not None and instruction.address.is_outgoing
        is_constant = instruction.opcode.startswith(_CONSTANT_OPCODES) and not may_move
        value.can_remake = is_constant and len(instruction.operands) == 1


def _spread(values: list[VirtualValue], flows: list[tuple[int, int]]) -> None:
    """A parameter or a copy takes the class of what it is given, and both take the larger width."""
    has_changed = True
    while has_changed:
        has_changed = False
        for source, target in flows:
            given, taken = values[source], values[target]
            if given.register_class > taken.register_class or given.width != taken.width:
                taken.register_class = max(given.register_class, taken.register_class)
                given.width = taken.width = max(given.width, taken.width)
                has_changed = True
