"""Machine functions for a made-up target: built by hand, or at random from a seed."""

import random

from c89.contracts.machine import (
    NONE,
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
from c89.plugins.cfg_std.analysis import analyse
from tests.support import DEFAULT, TARGET


def register_file(count, saved=0):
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


def caller_saved(registers):
    return sum(1 << number for number, each in enumerate(registers.registers) if not each.save_cost)


def use(value, constraint="register", which=NONE, late=False):
    return Operand(value, False, late, constraint, which)


def define(value, constraint="register", which=NONE, late=True):
    return Operand(value, True, late, constraint, which)


def instruction(*operands, **fields):
    return MachineInstruction("op", list(operands), **fields)


def block(*instructions, takes=(), to=(), passes=(), tests=()):
    """Adds the last instruction, which reads the values in `tests`."""
    last = MachineInstruction("leave", [use(value) for value in tests])
    return MachineBlock(list(takes), [*instructions, last], list(to), list(passes))


def function_of(*blocks, values):
    """`values` is a list of them, or a count of 8-byte integers."""
    if isinstance(values, int):
        values = [VirtualValue(0, 8) for _ in range(values)]
    frame = [FrameObject(8, 8, 0)]
    return MachineFunction("f", "external", "default", list(blocks), values, frame, [])


def request_for(function, registers, frequencies=None):
    flow = analyse([each.successors for each in function.blocks])
    if frequencies is None:
        frequencies = [8.0 ** flow.depth(number) for number in range(len(function.blocks))]
    return RegallocRequest(TARGET, DEFAULT, function, registers, flow, frequencies)


def random_request(seed, register_count):
    """Any flow, reducible or not, in any layout, with every kind of operand."""
    chance = random.Random(seed)
    registers = register_file(register_count, chance.randrange(register_count))
    request = request_for(_Generator(chance, registers).function(), registers)
    request.frequencies[1:] = [
        frequency * chance.choice([0.01, 0.5, 1]) for frequency in request.frequencies[1:]
    ]
    return request


class _Generator:
    def __init__(self, chance, registers):
        self.chance = chance
        self.registers = registers
        self.values = []
        self.reach = chance.choice([3, 10, 60])

    def function(self):
        chance = self.chance
        successors = self._edges()
        flow = analyse(successors)
        blocks = [MachineBlock([], [], targets, []) for targets in successors]
        available = {}
        for number in flow.order:
            current = blocks[number]
            sources = flow.predecessors[number]
            if sources and all(len(successors[source]) == 1 for source in sources):
                current.parameters = [self._value() for _ in range(chance.randrange(5))]
            known = available.get(flow.dominator[number], []) + current.parameters
            if number == 0:
                for register_class, width in (0, 4), (0, 8), (1, 4), (1, 8):
                    known.append(self._value(register_class, width))
                    current.instructions.append(instruction(define(known[-1])))
            for _ in range(chance.randrange(8)):
                current.instructions.append(self._instruction(known))
                known += [op.value for op in current.instructions[-1].operands if op.is_definition]
            tested = [] if len(current.successors) == 1 else [use(self._pick(known))]
            current.instructions.append(instruction(*tested))
            available[number] = known
        for number, current in enumerate(blocks):
            for parameter in blocks[current.successors[0]].parameters if current.successors else []:
                wanted = self.values[parameter]
                current.arguments.append(
                    self._pick(available[number], wanted.register_class, wanted.width)
                )
        function = function_of(*blocks, values=self.values)
        function.calls_setjmp = chance.random() < 0.1
        return function

    def _edges(self):
        chance = self.chance
        count = chance.randint(1, 12)
        targets = [[] for _ in range(count)]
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
        layout = analyse(targets).order
        if chance.random() < 0.5:
            layout[1:] = chance.sample(layout[1:], len(layout) - 1)
        return [[layout.index(target) for target in targets[number]] for number in layout]

    def _value(self, register_class=None, width=None, **fields):
        if register_class is None:
            register_class = int(self.chance.random() < 0.2)
        width = width or self.chance.choice([4, 8])
        self.values.append(VirtualValue(register_class, width, **fields))
        return len(self.values) - 1

    def _pick(self, known, register_class=None, width=None):
        suitable = [
            value
            for value in known
            if register_class in (None, self.values[value].register_class)
            and width in (None, self.values[value].width)
        ]
        return self.chance.choice(suitable[-self.reach :])

    def _instruction(self, known):
        chance = self.chance
        kind = chance.random()
        loose = ["any", "register"]
        if kind < 0.12:
            return instruction(define(self._value(can_remake=True), chance.choice(loose)))
        if kind < 0.17:
            return instruction(define(self._value(home=0), chance.choice(loose)), memory_limit=1)
        if kind < 0.27:
            source = self._pick(known)
            copy = self._value(self.values[source].register_class)
            operands = [define(copy, chance.choice(loose)), use(source, chance.choice(loose))]
            return instruction(*operands, is_copy=True, memory_limit=chance.randrange(3))
        if kind < 0.3:
            operands = [use(self._pick(known), "any") for _ in range(6)]
            return instruction(*operands, memory_limit=6)
        return self._from_witness(known, chance.choice([0, 0, 0.3, 1]))

    def _from_witness(self, known, fixing):
        """Choose a right placement first, then constraints that it meets."""
        chance = self.chance
        classes = self.registers.classes
        pools = [chance.sample(each.order, len(each.order)) for each in classes]
        if fixing == 1:
            pools[0].append(len(self.registers.registers) - 1)
        operands = []
        lasting = 0

        def add(make, value, register, late):
            is_fixed = chance.random() < fixing
            constraint = "fixed" if is_fixed else chance.choice(["any", "register", "register"])
            operands.append(make(value, constraint, register if is_fixed else NONE, late))

        for _ in range(chance.randint(1, 4)):
            value = self._pick(known)
            register_class = self.values[value].register_class
            if not pools[register_class]:
                continue
            register = pools[register_class].pop()
            role = chance.random()
            if role < 0.1:
                add(use, value, register, True)
                lasting |= 1 << register
            elif role < 0.2:
                add(define, self._value(register_class), register, False)
                lasting |= 1 << register
            elif role < 0.4 and fixing < 1:
                operands.append(define(self._value(register_class), "reuse", len(operands) + 1))
                operands.append(use(value))
            else:
                if role < 0.9:
                    add(use, value, register, False)
                if role > 0.7:
                    add(define, self._value(register_class), register, True)
        clobbers = 0
        if fixing:
            everything = (1 << len(self.registers.registers)) - 1
            clobbers = chance.choice(
                [0, caller_saved(self.registers), everything, chance.randint(0, everything)]
            )
        return instruction(
            *operands, clobbers=clobbers & ~lasting, memory_limit=chance.randrange(3)
        )
