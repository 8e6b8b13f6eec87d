"""The state of selection: which IR values are needed in registers, and where constants are made.

Selection runs backwards, so every use of a value is seen before its definition. An instruction that
no use has asked for, being dead or folded into all of them, is skipped.

A constant is made again at each use. In a loop without calls, the dearer ones are made once, on the
edge into the loop; an allocator that is short of registers can still remake them.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_LOOP
from c89.contracts.ir import NO_LOCATION, Constant, Instruction
from c89.contracts.ir_ops import VALUE_SIZES, ValueType
from c89.contracts.isel import IselRequest
from c89.contracts.machine import NONE, Address, MachineInstruction
from c89.core.kit.dominance import DominatorTree
from c89.plugins.x86_asm.isel.builder import LOADS, SUFFIXES, Builder
from c89.plugins.x86_asm.isel.facts import Facts, fits_immediate

NEAR: Final = 1 << 24
"""How far from a symbol or a frame object a displacement may reach (System V ABI, 3.5.1)."""

_MOST_HOISTED: Final = 12


@final
class Selector:
    """`block` and `epoch` tell where in the IR the code now being written will run."""

    def __init__(self, request: IselRequest) -> None:
        self.function = request.function
        self.flow = request.flow
        self.level = request.level
        self.local_symbols = set(request.local_symbols)
        self.facts = Facts(request.function, request.flow)
        self.out = Builder(request.function.name)
        self.block = 0
        self.epoch = 0
        self.machine_value = [NONE] * len(request.function.value_types)
        self.hoisted_code: dict[int, list[MachineInstruction]] = {}
        self._hoisted: dict[tuple[int, str, str, int, str], int] = {}
        self._can_hoist = self._find_loops_to_hoist_from()
        self._frame_objects = [NONE] * len(request.function.stack_objects)

    def use(self, value: int) -> int:
        """The machine value that holds an IR value. For an f80 it is a frame object."""
        value = self.facts.holder[value]
        known = self.machine_value[value]
        if known != NONE:
            return known
        type = self.facts.types[value]
        constant = self.facts.constant[value]
        if constant is not None:
            return self.use_constant(constant, type)
        if type == "f80":
            known = self.out.new_frame_object(16, 16)
        else:
            known = self.out.new_value(type)
            self.out.values[known].origin = value
        self.machine_value[value] = known
        return known

    def place(self, value: int) -> Address:
        """Where a long double is."""
        constant = self.facts.constant[self.facts.holder[value]]
        if constant is not None:
            return self.out.literal(constant.number, 16)
        return Address(frame_object=self.use(value))

    def dies_here(self, value: int) -> bool:
        """A guess that nothing needs the value after this use. Ask before calling `use`."""
        value = self.facts.holder[value]
        return self.machine_value[value] == NONE and self.is_of_this_loop(value)

    def is_of_this_loop(self, value: int) -> bool:
        loop_of = self.flow.loop_of
        return loop_of[self.facts.block[value]] == loop_of[self.block]

    def sole_use(self, value: int) -> Instruction | None:
        """The value's definition, if it is in this block and has no other use."""
        facts = self.facts
        if facts.uses[value] == 1 and facts.block[value] == self.block:
            return facts.definition[value]
        return None

    def delayed_load(self, value: int) -> Instruction | None:
        """The load that defines the value, if its only use may read the memory itself."""
        facts = self.facts
        if facts.epoch[value] == self.epoch and facts.uses[value] == 1:
            return facts.definition[value]
        return None

    def frame_object(self, stack_object: int) -> int:
        if self._frame_objects[stack_object] == NONE:
            wanted = self.function.stack_objects[stack_object]
            made = self.out.new_frame_object(wanted.size, wanted.alignment)
            self._frame_objects[stack_object] = made
        return self._frame_objects[stack_object]

    def point_at(self, value: int, frame_object: int) -> None:
        """Treat a parameter as the constant address of a frame object."""
        self.facts.constant[value] = Constant("stack", len(self._frame_objects))
        self._frame_objects.append(frame_object)

    def use_constant(self, constant: Constant, type: ValueType) -> int:
        loop = self.flow.loop_of[self.block]
        if loop == NO_LOOP or not self._can_hoist[loop] or not _is_dear(constant):
            return self.make_constant(constant, type)
        key = (loop, type, constant.kind, constant.number, constant.symbol)
        value = self._hoisted.get(key)
        if value is not None:
            return value
        hoisted = self.hoisted_code.setdefault(self.flow.loops[loop].header, [])
        if len(hoisted) >= _MOST_HOISTED:
            return self.make_constant(constant, type)
        code, location = self.out.code, self.out.location
        self.out.code, self.out.location = hoisted, NO_LOCATION
        value = self._hoisted[key] = self.make_constant(constant, type)
        self.out.code, self.out.location = code, location
        return value

    def make_constant(self, constant: Constant, type: ValueType) -> int:
        """A new machine value, defined here."""
        out = self.out
        number = constant.number
        if constant.kind == "stack":
            return out.remakeable("lea64", None, Address(frame_object=self.frame_object(number)))
        if constant.kind == "global":
            return self._make_global(constant.symbol, number)
        if type == "f32" or type == "f64":
            if number == 0:
                return out.remakeable("zero" + SUFFIXES[type])
            return out.remakeable(LOADS[type], None, out.literal(number, VALUE_SIZES[type]))
        return out.integer(number & 0xFFFF_FFFF if type == "i32" else number)

    def _make_global(self, symbol: str, distance: int) -> int:
        out = self.out
        if symbol not in self.local_symbols:
            base = out.remakeable("load_got")
            out.code[-1].symbol = symbol
        elif abs(distance) < NEAR:
            return out.remakeable("lea64", None, Address(symbol=symbol, displacement=distance))
        else:
            base = out.remakeable("lea64", None, Address(symbol=symbol))
        if fits_immediate(distance):
            return out.pointer_to(Address(base, displacement=distance))
        return out.compute("add64.rr", [base, out.integer(distance)])

    def _find_loops_to_hoist_from(self) -> list[bool]:
        """Those without calls, and with only one edge in."""
        flow = self.flow
        if self.level == 0 or not flow.loops:
            return [False] * len(flow.loops)
        can_hoist = [True] * len(flow.loops)
        for block, loop in enumerate(flow.loop_of):
            if loop != NO_LOOP and self.facts.has_call[block]:
                can_hoist[loop] = False
        tree = DominatorTree(flow)
        for loop, each in enumerate(flow.loops):
            for source in flow.predecessors[each.header]:
                if source != flow.dominator[each.header] and not tree.dominates(
                    each.header, source
                ):
                    can_hoist[loop] = False
        return can_hoist


def _is_dear(constant: Constant) -> bool:
    if constant.kind == "integer":
        return not fits_immediate(constant.number)
    return constant.kind == "global" or constant.kind == "float"
