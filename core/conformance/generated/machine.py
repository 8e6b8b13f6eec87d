"""Machine functions for a made-up target: any flow, in any layout, with every kind of operand."""

from __future__ import annotations

from random import Random

from c89.contracts.base import Dialect, Target
from c89.contracts.machine import (
    NONE,
    Constraint,
    FrameObject,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    Register,
    RegisterClass,
    RegisterFile,
    VirtualValue,
)
from c89.contracts.regalloc import RegallocRequest
from c89.core.conformance.generated.defaults import flow_of

_WIDTHS = ((4, 8), (4, 8, 16))
_LOOSE: tuple[Constraint, ...] = ("any", "register")


def register_file(count: int, saved: int = 0) -> RegisterFile:
    """r0... and then f0..., `count` of each; then `special`, which is in no class.

    The last `saved` of the r registers have a save cost.
    """
    registers = [Register(f"r{number}", 2 * (number >= count - saved)) for number in range(count)]
    registers += [Register(f"f{number}", 0) for number in range(count)]
    classes = [
        RegisterClass("int", list(range(count))),
        RegisterClass("float", list(range(count, 2 * count))),
    ]
    return RegisterFile([*registers, Register("special", 0)], classes)


def caller_saved(registers: RegisterFile) -> int:
    return sum(1 << number for number, each in enumerate(registers.registers) if not each.save_cost)


def use(
    value: int, constraint: Constraint = "register", which: int = NONE, late: bool = False
) -> Operand:
    return Operand(value, False, late, constraint, which)


def define(
    value: int, constraint: Constraint = "register", which: int = NONE, late: bool = True
) -> Operand:
    return Operand(value, True, late, constraint, which)


def regalloc_request(chance: Random, register_count: int | None = None) -> RegallocRequest:
    """`register_count` is that of each class."""
    register_count = register_count or chance.choice([2, 3, 3, 5, 12])
    registers = register_file(register_count, chance.randrange(register_count))
    function = _Generator(chance, registers).function()
    flow = flow_of([block.successors for block in function.blocks])
    frequencies = [
        8.0 ** flow.depth(number) * chance.choice([0.01, 0.5, 1]) if number else 1.0
        for number in range(len(function.blocks))
    ]
    return RegallocRequest(Target(), Dialect(), function, registers, flow, frequencies)


class _Generator:
    def __init__(self, chance: Random, registers: RegisterFile) -> None:
        self._chance = chance
        self._registers = registers
        self._values: list[VirtualValue] = []
        self._frame: list[FrameObject] = []
        # How far back a use may look, which sets the pressure.
        self._reach = chance.choice([3, 10, 60])

    def function(self) -> MachineFunction:
        chance = self._chance
        successors = self._edges()
        flow = flow_of(successors)
        blocks = [MachineBlock([], [], targets, []) for targets in successors]
        available: dict[int, list[int]] = {}
        for number in flow.order:
            block = blocks[number]
            sources = flow.predecessors[number]
            if sources and all(len(successors[source]) == 1 for source in sources):
                block.parameters = [self._value() for _ in range(chance.randrange(5))]
            known = available.get(flow.dominator[number], []) + block.parameters
            if number == 0:
                block.instructions = self._one_of_each_kind(known)
            self._fill(block, known)
            available[number] = known
        for number, block in enumerate(blocks):
            for parameter in blocks[block.successors[0]].parameters if block.successors else []:
                block.arguments.append(self._pick(available[number], self._values[parameter]))
        function = MachineFunction(
            "f", "external", "default", blocks, self._values, self._frame, []
        )
        function.calls_setjmp = chance.random() < 0.1
        return function

    def _edges(self) -> list[list[int]]:
        chance = self._chance
        count = chance.randint(1, 12)
        targets: list[list[int]] = [[] for _ in range(count)]
        for number in range(1, count):
            targets[max(0, number - chance.randint(1, 3))].append(number)
        for _ in range(chance.randrange(count)):
            source, target = chance.randrange(count), chance.randrange(1, count)
            if target not in targets[source]:
                targets[source].append(target)
        arrivals = [sum(number in row for row in targets) for number in range(count)]
        for row in targets[:count]:
            for index, target in enumerate(row):
                if len(row) > 1 and arrivals[target] > 1:
                    row[index] = len(targets)
                    targets.append([target])
        layout = flow_of(targets).order
        if chance.random() < 0.5:
            layout[1:] = chance.sample(layout[1:], len(layout) - 1)
        return [[layout.index(target) for target in targets[number]] for number in layout]

    def _one_of_each_kind(self, known: list[int]) -> list[MachineInstruction]:
        """So that every block parameter can be given an argument."""
        for register_class, widths in enumerate(_WIDTHS):
            known += [self._value(register_class, width) for width in widths]
        return [MachineInstruction("op", [define(value)]) for value in known]

    def _fill(self, block: MachineBlock, known: list[int]) -> None:
        for _ in range(self._chance.randrange(8)):
            instruction = self._instruction(known)
            block.instructions.append(instruction)
            known += [operand.value for operand in instruction.operands if operand.is_definition]
        if len(block.successors) == 1:
            last = MachineInstruction("jump", [])
        else:
            opcode = "branch" if block.successors else "return"
            last = MachineInstruction(opcode, [use(self._pick(known))])
        block.instructions.append(last)

    def _value(self, register_class: int | None = None, width: int | None = None) -> int:
        if register_class is None:
            register_class = int(self._chance.random() < 0.25)
        width = width or self._chance.choice(_WIDTHS[register_class])
        self._values.append(VirtualValue(register_class, width))
        return len(self._values) - 1

    def _pick(self, known: list[int], like: VirtualValue | None = None) -> int:
        if like is not None:
            known = [
                value
                for value in known
                if self._values[value].register_class == like.register_class
                and self._values[value].width == like.width
            ]
        return self._chance.choice(known[-self._reach :])

    def _instruction(self, known: list[int]) -> MachineInstruction:
        chance = self._chance
        kind = chance.random()
        if kind < 0.12:
            value = self._value()
            self._values[value].can_remake = True
            return MachineInstruction("constant", [define(value, chance.choice(_LOOSE))])
        if kind < 0.17:
            value = self._value()
            self._values[value].home = len(self._frame)
            self._frame.append(FrameObject(16, 16, 16 * len(self._frame)))
            operands = [define(value, chance.choice(_LOOSE))]
            return MachineInstruction("argument", operands, memory_limit=1)
        if kind < 0.27:
            source = self._pick(known)
            copy = self._value(self._values[source].register_class)
            operands = [define(copy, chance.choice(_LOOSE)), use(source, chance.choice(_LOOSE))]
            return MachineInstruction("copy", operands, 0, chance.randrange(3), is_copy=True)
        if kind < 0.3:
            operands = [use(self._pick(known), "any") for _ in range(6)]
            return MachineInstruction("op", operands, memory_limit=6)
        return self._from_witness(known, chance.choice([0, 0, 0.3, 1]))

    def _from_witness(self, known: list[int], fixing: float) -> MachineInstruction:
        """Choose a right placement first, then constraints that it meets."""
        chance = self._chance
        pools = [chance.sample(each.order, len(each.order)) for each in self._registers.classes]
        if fixing == 1:
            pools[0].append(len(self._registers.registers) - 1)
        operands: list[Operand] = []
        lasting = 0

        def add(operand: Operand, register: int) -> None:
            if chance.random() < fixing:
                operand.constraint, operand.which = "fixed", register
            elif chance.random() < 1 / 3:
                operand.constraint = "any"
            operands.append(operand)

        for _ in range(chance.randint(1, 4)):
            value = self._pick(known)
            register_class = self._values[value].register_class
            if not pools[register_class]:
                continue
            register = pools[register_class].pop()
            role = chance.random()
            if role < 0.1:
                add(use(value, late=True), register)
                lasting |= 1 << register
            elif role < 0.2:
                add(define(self._value(register_class), late=False), register)
                lasting |= 1 << register
            elif role < 0.4 and fixing < 1:
                operands.append(define(self._value(register_class), "reuse", len(operands) + 1))
                operands.append(use(value))
            else:
                if role < 0.9:
                    add(use(value), register)
                if role > 0.7:
                    add(define(self._value(register_class)), register)
        clobbers = self._clobbers() & ~lasting if fixing else 0
        opcode = "call" if clobbers else "op"
        return MachineInstruction(opcode, operands, clobbers, chance.randrange(3))

    def _clobbers(self) -> int:
        everything = (1 << len(self._registers.registers)) - 1
        some = self._chance.randint(0, everything)
        return self._chance.choice([0, caller_saved(self._registers), everything, some])
