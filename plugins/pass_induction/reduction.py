"""Strength reduction of addresses, and widening of counters, in innermost loops.

An address `base + factor * counter` becomes just that if an addressing mode has the factor, and
otherwise a pointer that steps with the counter. A 32-bit counter that the loop extends is kept in
64 bits. Each new base or pointer holds a register, so a loop gets only a few. Pointers that pass
through phis hide their objects from alias analysis, so this pass comes last. `dce` clears up.

Loops that `closing` or `idioms` can do away with go first.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import CfgRequest, ControlFlow
from c89.contracts.host import Host
from c89.contracts.ir import NO_VALUE, Function, Instruction, Phi
from c89.contracts.ir_ops import Op
from c89.contracts.passes import FunctionPassRequest
from c89.core.kit.inner_loops import Counter, InnerLoop, find_inner_loops
from c89.core.kit.ir_editing import ConstantPool, block_targets
from c89.core.kit.ir_values import replace_operands, replace_values
from c89.core.kit.loops import Loops, fill_preheaders
from c89.plugins.pass_induction.chains import shorten_chains
from c89.plugins.pass_induction.closing import close_loops
from c89.plugins.pass_induction.forwarding import forward_store
from c89.plugins.pass_induction.idioms import Idioms
from c89.plugins.pass_induction.linear import Builder, Form, Forms, Signs

_DEEPEST_NEST: Final = 6
_MOST_REGISTERS: Final = 5
_LONGEST_LOOP: Final = 200
_SHIFTS: Final = {1: 0, 2: 1, 4: 2, 8: 3}


def reduce_strength(request: FunctionPassRequest, host: Host) -> bool:
    """Returns whether any edge changed."""
    function, flow = request.function, request.flow
    loops = find_inner_loops(function, flow)
    for _ in range(_DEEPEST_NEST):
        if not close_loops(function, flow, loops):
            break
        targets = block_targets(function)
        flow = host.ask(CfgRequest(request.target, request.dialect, function.name, targets))
        loops = find_inner_loops(function, flow)
    changed_edges = _reduce_loops(function, flow, loops, bool(request.library))
    return changed_edges or flow is not request.flow


def _reduce_loops(
    function: Function, flow: ControlFlow, inner: list[InnerLoop], knows_library: bool
) -> bool:
    loops = [
        loop
        for loop in inner
        if (loop.counters or loop.cursors)
        and not loop.has_call
        and len(loop.instructions) <= _LONGEST_LOOP
    ]
    if not loops:
        return False
    pool, signs, turns = ConstantPool(function), Signs(function, flow), Loops(flow)
    preheaders: list[list[Instruction]] = [[] for _ in flow.loops]
    replacements: dict[int, int] = {}
    kept = loops
    if knows_library:
        idioms = Idioms(function, flow, pool, signs)
        kept = [loop for loop in loops if not idioms.replace(loop)]
    for loop in kept:
        if not loop.counters:
            continue
        reducer = _Reducer(function, loop, Builder(function, pool), signs, replacements)
        sure = [number for number in loop.blocks if turns.runs_every_turn(number, loop.index)]
        reducer.forward_store(sure)
        for number in loop.blocks:
            reducer.reduce_addresses(number, number in sure)
        preheaders[loop.index] = reducer.finish()
    for code in preheaders:
        for instruction in code:
            replace_operands(instruction.arguments, replacements)
    replace_values(function, replacements)
    shorten_chains(function, kept)
    added_blocks = fill_preheaders(function, flow, preheaders)
    return added_blocks or len(kept) < len(loops)


@final
class _Reducer:
    def __init__(
        self,
        function: Function,
        loop: InnerLoop,
        builder: Builder,
        signs: Signs,
        replacements: dict[int, int],
    ) -> None:
        self._function = function
        self._loop = loop
        self._builder = builder
        self._signs = signs
        self._replacements = replacements
        self._forms = Forms(function, loop, builder, signs)
        self._room = _MOST_REGISTERS
        self._addresses: dict[tuple[int, int, int], int] = {}
        # The 64-bit phi and update of each widened counter, by the 32-bit ones.
        self._wide: dict[int, int] = {}
        # New code: before some of the loop's instructions, atop its header, and to end its latch.
        self._before: dict[Instruction, list[Instruction]] = {}
        self._first: list[Instruction] = []
        self._last: list[Instruction] = []
        self._rewritten: dict[Instruction, tuple[Op, list[int]]] = {}
        self._is_changed = False

    def forward_store(self, sure_blocks: list[int]) -> None:
        function = self._function
        sure = [item for number in sure_blocks for item in function.blocks[number].instructions]
        spared = forward_store(function, self._loop, sure, self._forms, self._builder)
        self._replacements.update(spared)
        self._is_changed = self._is_changed or bool(spared)

    def reduce_addresses(self, number: int, runs_every_turn: bool) -> None:
        for instruction in self._function.blocks[number].instructions:
            if instruction.op != "load" and instruction.op != "store":
                continue
            offset = self._variable_part(instruction.arguments[0])
            if offset is None or offset in self._rewritten or offset.result in self._replacements:
                continue
            form = self._forms.of(offset.result)
            if form is None or form.counter == NO_VALUE or form.cost == 0 or self._room <= 0:
                continue
            shift = _SHIFTS.get(self._builder.number(form.factor) or 0)
            if shift is not None:
                self._index(offset, form, shift)
            elif form.cost > 1 and runs_every_turn:
                self._replacements[offset.result] = self._stepping_pointer(form)

    def finish(self) -> list[Instruction]:
        """Widen counters and put the new code in place. Returns that for the preheader."""
        self._replace_extensions()
        if not self._is_changed:
            return []
        blocks, loop = self._function.blocks, self._loop
        for instruction, (op, operands) in self._rewritten.items():
            instruction.op, instruction.arguments, instruction.no_wrap = op, operands, False
        for number in loop.blocks:
            code = self._first if number == loop.header else []
            for instruction in blocks[number].instructions:
                code += self._before.get(instruction, [])
                code.append(instruction)
            blocks[number].instructions = code
        # A comparison stays next to its branch.
        latch = blocks[loop.latch]
        place = len(latch.instructions)
        if place and latch.instructions[-1].result in latch.terminator.arguments:
            place -= 1
        latch.instructions[place:place] = self._last
        return self._builder.code

    def _variable_part(self, pointer: int) -> Instruction | None:
        """The loop's `offset` that gives the pointer, but for a constant displacement."""
        offset = self._loop.definitions.get(pointer)
        if offset is None or offset.op != "offset":
            return None
        if offset.arguments[1] in self._function.constants:
            offset = self._loop.definitions.get(offset.arguments[0])
        return offset if offset is not None and offset.op == "offset" else None

    def _index(self, offset: Instruction, form: Form, shift: int) -> None:
        counter = self._loop.counters[form.counter]
        # Past the update, the old count would need a register of its own.
        code = self._loop.instructions
        if code.index(counter.update) < code.index(offset):
            return
        index = self._widen(counter)
        if shift:
            operands = [index, self._builder.integer(shift)]
            index = self._function.new_value("i64")
            self._before[offset] = [Instruction("shl", index, operands, offset.location)]
        self._rewritten[offset] = "offset", [form.base, index]
        self._room -= 1
        self._is_changed = True

    def _stepping_pointer(self, form: Form) -> int:
        key = (form.counter, form.base, form.factor)
        if key not in self._addresses:
            builder, counter = self._builder, self._loop.counters[form.counter]
            step = builder.binary("mul", form.factor, builder.widened(counter.step))
            update = self._add_phi("offset", form.first(counter, builder), step)
            self._last.append(update)
            self._addresses[key] = update.arguments[0]
            self._room -= 1 if step in self._function.constants else 2
        return self._addresses[key]

    def _add_phi(self, op: Op, start: int, step: int) -> Instruction:
        """Give the header a new phi. Returns its update, which has no place yet."""
        function, loop = self._function, self._loop
        type = function.value_types[start]
        current, following = function.new_value(type), function.new_value(type)
        phi = Phi(current, {loop.entry: start, loop.latch: following})
        function.blocks[loop.header].phis.append(phi)
        self._is_changed = True
        return Instruction(op, following, [current, step])

    def _widen(self, counter: Counter) -> int:
        """The counter in 64 bits. The 32-bit one becomes its low half."""
        narrow, builder = counter.phi.result, self._builder
        if self._function.value_types[narrow] == "i64":
            return narrow
        if narrow not in self._wide:
            wide = self._add_phi(
                "add", builder.widened(counter.start), builder.widened(counter.step)
            )
            wide.location = counter.update.location
            self._function.blocks[self._loop.header].phis.remove(counter.phi)
            self._first.append(Instruction("trunc", narrow, [wide.arguments[0]]))
            self._before[counter.update] = [wide]
            self._rewritten[counter.update] = "trunc", [wide.result]
            self._wide[narrow] = wide.arguments[0]
            self._wide[counter.update.result] = wide.result
        return self._wide[narrow]

    def _replace_extensions(self) -> None:
        """A `zext` of a 32-bit result is free, so only a `sext` is a reason to widen."""
        extended = {item.arguments[0] for item in self._loop.instructions if item.op == "sext"}
        # An unsigned counter may be wide too, but once past INT_MAX that is not its `sext`.
        signed: set[int] = set()
        for counter in self._loop.counters.values():
            if not counter.update.no_wrap:
                continue
            signed.update((counter.phi.result, counter.update.result))
            if counter.phi.result in extended or counter.update.result in extended:
                self._widen(counter)
        for instruction in self._loop.instructions:
            if instruction.op != "sext" and instruction.op != "zext":
                continue
            narrow = instruction.arguments[0]
            if narrow not in self._wide or narrow not in signed:
                continue
            if instruction.op == "sext" or self._signs.is_non_negative(narrow):
                self._replacements[instruction.result] = self._wide[narrow]
