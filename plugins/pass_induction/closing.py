"""A counted loop that writes nothing runs only its last turn.

That needs each header phi's value in that turn. It has a closed form if every turn adds terms that
are invariant, or linear in a counter. Sums are worked out in 64 bits, and wrap as the loop would.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import NO_VALUE, Function, Instruction, Phi
from c89.core.kit.addresses import effect_of
from c89.core.kit.inner_loops import InnerLoop
from c89.core.kit.ir_editing import ConstantPool, end_with_jump
from c89.plugins.pass_induction.linear import Builder, Forms, Signs
from c89.plugins.pass_induction.turns import count_repeats

_LONGEST_SUM: Final = 6
_LONGEST_LOOP: Final = 200


def close_loops(function: Function, flow: ControlFlow, loops: list[InnerLoop]) -> bool:
    """Returns whether it closed any."""
    idle = [loop for loop in loops if _is_idle(function, flow, loop)]
    if not idle:
        return False
    pool, signs = ConstantPool(function), Signs(function, flow)
    closed = [loop for loop in idle if Closer(function, flow, loop, pool, signs).close([])]
    return bool(closed)


def _is_idle(function: Function, flow: ControlFlow, loop: InnerLoop) -> bool:
    if len(loop.definitions) > _LONGEST_LOOP or not (loop.counters or loop.cursors):
        return False
    for instruction in loop.instructions:
        access = instruction.access
        if effect_of(instruction) == "writes" or (access is not None and access.is_volatile):
            return False
    return all(
        flow.loop_of[target] == loop.index
        for number in loop.blocks[:-1]
        for target in flow.successors[number]
    )


@final
class Closer:
    def __init__(
        self,
        function: Function,
        flow: ControlFlow,
        loop: InnerLoop,
        pool: ConstantPool,
        signs: Signs,
    ) -> None:
        self._function = function
        self._flow = flow
        # A copy that forgets the invariants, of which a closed loop inside this one leaves some.
        self.loop = InnerLoop(function, loop.index, loop.blocks, loop.entry)
        self._invariants: list[Instruction] = []
        definitions = self.loop.definitions
        for instruction in loop.instructions:
            if instruction.result == NO_VALUE or effect_of(instruction) != "pure":
                continue
            if not any(value in definitions for value in instruction.arguments):
                self._invariants.append(instruction)
                del definitions[instruction.result]
        self._joins = {
            phi.result: (phi, number)
            for number in loop.blocks[1:]
            for phi in function.blocks[number].phis
        }
        self.builder = Builder(function, pool)
        self.forms = Forms(function, self.loop, self.builder, signs)
        self.repeats = count_repeats(function, self.loop, self.builder)

    def close(self, done: list[Instruction]) -> bool:
        """Returns whether it could. The builder's code has done the work of `done`, which go."""
        if self.repeats == NO_VALUE:
            return False
        function, loop, builder = self._function, self.loop, self.builder
        header = function.blocks[loop.header]
        lasts: list[Instruction] = []
        for phi in header.phis:
            type = function.value_types[phi.result]
            gain = self._gain(phi.incoming[loop.latch], phi.result, 0)
            if gain == NO_VALUE or type not in ("i32", "i64", "ptr"):
                return False
            gain = builder.compute("trunc", type, [gain]) if type == "i32" else gain
            operands = [phi.incoming[loop.entry], gain]
            lasts.append(Instruction("offset" if type == "ptr" else "add", phi.result, operands))
        moved = {*self._invariants, *done}
        for number in loop.blocks:
            block = function.blocks[number]
            block.instructions = [item for item in block.instructions if item not in moved]
        header.phis = []
        header.instructions = [*self._invariants, *builder.code, *lasts, *header.instructions]
        targets = function.blocks[loop.latch].terminator.targets
        end_with_jump(function, loop.latch, targets[1 if targets[0] == loop.header else 0])
        return True

    def _gain(self, value: int, carried: int, depth: int) -> int:
        """The sum of `value - carried` over all turns but the last, or NO_VALUE."""
        if value == carried:
            return self.builder.integer(0)
        if depth == _LONGEST_SUM:
            return NO_VALUE
        if value in self._joins:
            phi, number = self._joins[value]
            return self._gain_at_join(phi, number, carried, depth + 1)
        step = self.loop.definitions.get(value)
        if step is None or step.op not in ("add", "sub", "offset", "select"):
            return NO_VALUE
        if step.op == "select":
            return self._gain_by_choice(step.arguments, carried, depth + 1)
        for side in (0, 1) if step.op == "add" else (0,):
            earlier = self._gain(step.arguments[side], carried, depth + 1)
            term = NO_VALUE if earlier == NO_VALUE else self._sum(step.arguments[1 - side])
            if term != NO_VALUE:
                return self.builder.binary("sub" if step.op == "sub" else "add", earlier, term)
        return NO_VALUE

    def _gain_at_join(self, phi: Phi, number: int, carried: int, depth: int) -> int:
        if len(phi.incoming) == 1:
            return self._gain(next(iter(phi.incoming.values())), carried, depth)
        flow = self._flow
        fork = flow.dominator[number]
        branch = self._function.blocks[fork].terminator
        if len(phi.incoming) != 2 or branch.op != "branch":
            return NO_VALUE
        arms: dict[int, int] = {}
        for source, value in phi.incoming.items():
            first = number
            while source != fork:
                first, source = source, flow.dominator[source]
            if first == number or len(flow.predecessors[first]) == 1:
                arms[first] = value
        if len(arms) != 2:
            return NO_VALUE
        operands = [branch.arguments[0], *[arms[target] for target in branch.targets]]
        return self._gain_by_choice(operands, carried, depth)

    def _gain_by_choice(self, operands: list[int], carried: int, depth: int) -> int:
        """`operands` are as a select's."""
        if operands[0] in self.loop.definitions:
            return NO_VALUE
        first, second = [self._gain(value, carried, depth) for value in operands[1:]]
        if NO_VALUE in (first, second):
            return NO_VALUE
        return self.builder.choose(operands[0], first, second)

    def _sum(self, term: int) -> int:
        """That of the term over all turns but the last, or NO_VALUE."""
        form, builder, count = self.forms.of(term), self.builder, self.repeats
        if form is None:
            return NO_VALUE
        total = builder.binary("mul", count, form.base)
        if form.counter == NO_VALUE:
            return total
        counter, one = self.loop.counters[form.counter], builder.integer(1)
        # count * (count - 1) / 2, with the even factor halved first so that no bit is lost.
        half = builder.compute("lshr", "i64", [count, one])
        odd = builder.compute("or", "i64", [builder.binary("sub", count, one), one])
        steps = builder.binary(
            "mul", builder.binary("mul", half, odd), builder.widened(counter.step)
        )
        starts = builder.binary("mul", count, builder.widened(counter.start))
        counted = builder.binary("mul", form.factor, builder.binary("add", starts, steps))
        return builder.binary("add", total, counted)
