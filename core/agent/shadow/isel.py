"""Two selections, whatever their value numbers, block order, empty blocks and literals' names."""

from __future__ import annotations

from c89.contracts import x86
from c89.contracts.ir import Data, DataBytes
from c89.contracts.isel import IselAnswer, IselRequest
from c89.contracts.machine import NONE, Address, MachineFunction, MachineInstruction
from c89.core.agent.shadow import Comparison
from c89.core.agent.shadow.shapes import Step, compare_steps


def compare(request: IselRequest, agents: IselAnswer, defaults: IselAnswer) -> Comparison:
    ours, theirs = (_Walk(answer.function).steps() for answer in (agents, defaults))
    return compare_steps(request.function.name, ours, theirs)


class _Walk:
    """Goes through the blocks from the entry, and numbers each thing when it first meets it."""

    def __init__(self, function: MachineFunction) -> None:
        self._function = function
        self._numbers: dict[str, dict[object, int]] = {}
        self._literals = {data.name: _content(data) for data in function.data}
        endings = [block.instructions[-1] for block in function.blocks]
        self._tables = {each.symbol for each in endings if each.opcode == "jump_table"}

    def steps(self) -> list[Step]:
        function = self._function
        steps = [Step("frame", (), "", (function.outgoing_size, function.outgoing_alignment))]
        order, seen = [0], {0}
        for number in order:
            block = function.blocks[number]
            steps.append(Step(self._values(block.parameters), (), ""))
            steps += [self._step(each) for each in block.instructions if each.opcode != "nop"]
            for successor in _targets(block.instructions[-1], block.successors):
                target, arguments = self._beyond_empty(successor, block.arguments)
                steps.append(Step((self._number("block", target), self._values(arguments)), (), ""))
                if target not in seen:
                    seen.add(target)
                    order.append(target)
        return steps

    def _beyond_empty(self, target: int, arguments: list[int]) -> tuple[int, list[int]]:
        blocks = self._function.blocks
        # Empty blocks may form a loop.
        for _ in blocks:
            block = blocks[target]
            opcodes = [each.opcode for each in block.instructions if each.opcode != "nop"]
            if block.parameters or opcodes != ["jump"]:
                break
            target, arguments = block.successors[0], block.arguments
        return target, arguments

    def _step(self, instruction: MachineInstruction) -> Step:
        row = x86.OPCODES[instruction.opcode]
        # The order in which a call lists its registers is of no account.
        listed = len(row.operands) if row.kind in ("entry", "call", "return", "tail") else None
        operands = instruction.operands[:listed]
        rest = instruction.operands[len(operands) :]
        operands += sorted(rest, key=lambda each: (each.is_definition, each.which))
        condition = instruction.condition
        if _is_turned(instruction):
            condition = x86.OPPOSITE_CONDITIONS[condition]
        shape: list[object] = [instruction.opcode, condition]
        shape += [(self._number("value", each.value), each.which) for each in operands]
        constants: list[object] = [*instruction.immediates] if "{i}" in row.assembly else []
        if instruction.symbol:
            constants.append(self._symbol(instruction.symbol))
        words = [str(each) for each in constants]
        doubts: list[object] = []
        for address in filter(None, [instruction.address, *instruction.places]):
            shape.append(self._address_shape(address))
            symbol = self._symbol(address.symbol)
            constants.append((symbol, address.displacement, address.scale))
            words.append(self._address_text(address))
            if address.frame_object != NONE:
                each = self._function.frame_objects[address.frame_object]
                doubts.append((each.size, each.alignment, each.incoming_offset))
        text = f"{instruction.opcode} {', '.join(words)}"
        return Step(shape, tuple(constants), text, tuple(doubts))

    def _address_shape(self, address: Address) -> object:
        frame = address.frame_object
        number = NONE if frame == NONE else self._number("frame", frame)
        return address.base, address.index, address.is_outgoing, address.symbol != "", number

    def _address_text(self, address: Address) -> str:
        index = "" if address.index == NONE else f"+index*{address.scale}"
        return f"[{self._symbol(address.symbol) or 'base'}{index}{address.displacement:+}]"

    def _symbol(self, symbol: str) -> str:
        if symbol in self._tables:
            return f"(table {self._number('table', symbol)})"
        return self._literals.get(symbol, symbol)

    def _values(self, values: list[int]) -> list[int]:
        return [self._number("value", value) for value in values]

    def _number(self, kind: str, thing: object) -> int:
        numbers = self._numbers.setdefault(kind, {})
        return numbers.setdefault(thing, len(numbers))


def _is_turned(instruction: MachineInstruction) -> bool:
    """Of a branch and its opposite, the one whose condition is first in the alphabet stands."""
    is_branch = x86.OPCODES[instruction.opcode].kind == "branch"
    return is_branch and x86.OPPOSITE_CONDITIONS[instruction.condition] < instruction.condition


def _targets(last: MachineInstruction, successors: list[int]) -> list[int]:
    if last.opcode == "jump_table":
        return [successors[entry] for entry in last.immediates]
    return successors[::-1] if _is_turned(last) else successors


def _content(data: Data) -> str:
    pieces = [piece for piece in data.pieces if isinstance(piece, DataBytes)]
    if len(pieces) < len(data.pieces):
        return data.name
    bits = sum(int.from_bytes(piece.data, "little") << 8 * piece.offset for piece in pieces)
    return f"(literal {bits:#x})"
