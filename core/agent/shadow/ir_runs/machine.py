"""The interpreter. A call is recorded, and is not followed."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from c89.contracts.ir import NO_VALUE, Aggregate, Constant, Function, Instruction, Passed
from c89.contracts.ir_ops import VALUE_SIZES, MemoryType, ValueType
from c89.core.agent.shadow.ir_runs.memory import LARGEST_BLOCK, Memory, Misstep, Undecided, View
from c89.core.agent.shadow.ir_runs.statics import Statics
from c89.core.agent.shadow.ir_runs.world import World
from c89.core.kit.folding import chosen_target, fold, width_of
from c89.core.kit.ir_editing import wrap

_EXACT = {"add": int.__add__, "sub": int.__sub__, "mul": int.__mul__}
_LONG_DOUBLE_BYTES = 10
_VA_LIST_BYTES = 24


@dataclass
class Event:
    """Something that others can see.

    - operands: a call's callee and arguments, an access's address and value, or the result. An
      aggregate is 0 here, under a type that says how it is passed.
    - contents: the bytes of those aggregates, end to end.
    """

    kind: Literal["call", "volatile load", "volatile store", "return"]
    operands: list[tuple[str, int]]
    contents: bytes = b""
    view: View = field(default_factory=View)
    is_variadic: bool = False


@dataclass
class Run:
    """It ends with a "return", or with a `misstep`, or else was cut short."""

    events: list[Event]
    misstep: str
    steps: int

    @property
    def has_returned(self) -> bool:
        return bool(self.events) and self.events[-1].kind == "return"


class Machine:
    """If it `is_strict`, what C leaves undefined is a misstep even where the IR gives a value."""

    def __init__(
        self, function: Function, statics: Statics, world: World, garbage: int, is_strict: bool
    ) -> None:
        self._function, self._statics, self._world = function, statics, world
        self._is_strict = is_strict
        self._memory = Memory(world, statics, garbage)
        self._types = function.value_types
        self._values: dict[int, int] = {}
        self._events: list[Event] = []

    def run(self, arguments: list[int], most_steps: int) -> Run:
        misstep = ""
        try:
            self._enter(arguments)
            self._follow_blocks(most_steps)
        except Misstep as fault:
            misstep = str(fault)
        except Undecided:
            pass
        return Run(self._events, misstep, self._memory.work)

    def _enter(self, arguments: list[int]) -> None:
        function, memory = self._function, self._memory
        slots = [memory.allocate(slot.size) for slot in function.stack_objects]
        for value, constant in function.constants.items():
            number = constant.number
            if constant.kind == "stack":
                number = slots[number]
            elif constant.kind == "global":
                number += self._statics.address(constant.symbol)
            elif constant.kind == "undefined":
                number = self._garbage(self._types[value])
            self._values[value] = number
        for index, passed in enumerate(function.signature.parameters):
            number = arguments[index]
            if passed.aggregate is not None:
                number = memory.allocate(passed.aggregate.size)
                self._fill(number, passed.aggregate.size, "argument", index)
            self._values[function.parameters[index]] = number

    def _follow_blocks(self, most_steps: int) -> None:
        values, previous, number = self._values, 0, 0
        while self._memory.work < most_steps:
            block = self._function.blocks[number]
            self._memory.work += len(block.instructions) + 1
            values.update({phi.result: values[phi.incoming[previous]] for phi in block.phis})
            for step in block.instructions:
                values[step.result] = self._perform(step, [values[each] for each in step.arguments])
            end = block.terminator
            operands = [values[each] for each in end.arguments]
            if end.op == "return":
                result = self._function.signature.result
                self._record("return", [] if result is None else [result], operands)
                return
            if end.op == "unreachable":
                # The callee may be one that never returns.
                if self._events and self._events[-1].kind == "call":
                    raise Undecided
                raise Misstep("reaches 'unreachable'")
            previous, number = number, chosen_target(end, operands[0] if operands else 0)

    def _perform(self, step: Instruction, operands: list[int]) -> int:
        op, memory = step.op, self._memory
        if step.access is not None:
            return self._access(step, operands)
        if op in ("call", "va_arg"):
            return self._call(step, operands)
        if op == "alloca":
            return memory.allocate(operands[0])
        if op == "va_start":
            memory.write(operands[0], bytes(_VA_LIST_BYTES))
        return 0 if step.result == NO_VALUE else self._compute(step, operands)

    def _compute(self, step: Instruction, operands: list[int]) -> int:
        type, source = self._types[step.result], self._types[step.arguments[0]]
        constants = [
            Constant("float" if self._types[value][0] == "f" else "integer", number)
            for value, number in zip(step.arguments, operands)
        ]
        result = fold(step.op, type, source, constants)
        if result is None and type[0] == "f":
            raise Undecided
        if result is None and source[0] != "f":
            raise Misstep("divides by zero, or overflows in a division")
        is_shift = step.op in ("shl", "lshr", "ashr")
        if self._is_strict and is_shift and not 0 <= operands[1] < width_of(type):
            raise Misstep("shifts too far")
        if result is not None and not (step.no_wrap and _exact(step, operands) != result.number):
            return result.number
        if self._is_strict:
            raise Misstep("overflows")
        return self._garbage(type)

    def _access(self, step: Instruction, operands: list[int]) -> int:
        access, memory, address = step.access, self._memory, operands[0]
        assert access is not None
        if access.size > LARGEST_BLOCK:
            raise Undecided
        if access.type == "bytes":
            is_copy = step.op == "copy_memory"
            if is_copy and 0 < abs(address - operands[1]) < access.size:
                raise Misstep("copies between blocks that overlap")
            data = memory.read(operands[1], access.size) if is_copy else bytes(access.size)
            memory.write(address, data, is_block=True)
            return 0
        size = _LONG_DOUBLE_BYTES if access.type == "f80" else access.size
        is_seen = access.is_volatile and not memory.is_local(address)
        if step.op == "load":
            if is_seen:
                self._events.append(Event("volatile load", [("ptr", address)]))
            return _number(memory.read(address, size), access.type)
        stored = operands[1] % (1 << 8 * size)
        memory.write(address, stored.to_bytes(size, "little"))
        if is_seen:
            memory.start_view()
            shown = [("ptr", address), (f"{size} bytes", memory.shown(stored))]
            self._events.append(Event("volatile store", shown))
        return 0

    def _call(self, step: Instruction, operands: list[int]) -> int:
        signature, memory = step.signature, self._memory
        assert signature is not None
        result = signature.result
        destination = operands.pop(1) if result is not None and result.aggregate else 0
        key: object
        if step.op == "va_arg":
            key = count = _number(memory.read(operands[0], 4), "i32")
            memory.write(operands[0], ((count + 1) % (1 << 32)).to_bytes(4, "little"))
        else:
            event = self._record("call", [Passed("ptr"), *signature.parameters], operands)
            event.is_variadic = signature.fixed_count is not None
            key = event.operands if self._world.ignores_order else len(self._events)
            if not self._world.ignores_order:
                memory.overwrite_viewed()
        if result is not None and result.aggregate is not None:
            self._fill(destination, result.aggregate.size, step.op, key)
        return 0 if result is None else self._world.value(result.type, step.op, key)

    def _record(
        self, kind: Literal["call", "return"], passed: list[Passed], numbers: list[int]
    ) -> Event:
        memory, event = self._memory, Event(kind, [])
        memory.start_view()
        for each, number in zip(passed, numbers):
            if each.aggregate is None:
                event.operands.append((each.type, memory.shown(number)))
            else:
                event.operands.append((passing_of(each.aggregate), 0))
                event.contents += memory.shown_bytes(memory.read(number, each.aggregate.size))
        if kind == "return" or not self._world.ignores_order:
            event.view = memory.view(with_locals=kind == "call")
        self._events.append(event)
        return event

    def _fill(self, address: int, size: int, *key: object) -> None:
        if size > LARGEST_BLOCK:
            raise Undecided
        words = [self._world.word(*key, at).to_bytes(8, "little") for at in range(0, size, 8)]
        self._memory.write(address, b"".join(words)[:size], is_block=True)

    def _garbage(self, type: ValueType) -> int:
        size = _LONG_DOUBLE_BYTES if type == "f80" else VALUE_SIZES[type]
        return _number(bytes([self._memory.garbage]) * size, type)


def passing_of(aggregate: Aggregate) -> str:
    """All that bears on how it is passed (ABI 3.2.3), however its scalars are listed."""
    classes = ["none"] * ((aggregate.size + 7) // 8) if aggregate.size <= 16 else []
    if aggregate.in_memory or not classes:
        return f"{{{aggregate.size} bytes in memory}}"
    for scalar in aggregate.scalars:
        index = scalar.offset // 8
        if scalar.type[0] != "f":
            classes[index] = "integer"
        elif classes[index] in ("none", "floating"):
            classes[index] = "x87" if scalar.type == "f80" else "floating"
    return f"{{{aggregate.size} bytes: {', '.join(classes)}}}"


def _number(data: bytes, type: MemoryType) -> int:
    number = int.from_bytes(data, "little", signed=type[0] == "s")
    return wrap(number, type) if type == "i32" or type == "i64" or type == "ptr" else number


def _exact(step: Instruction, operands: list[int]) -> int:
    if step.op in _EXACT:
        return _EXACT[step.op](*operands)
    return -operands[0] if step.op == "neg" else operands[0] << operands[1] % 64
