"""The blocks of a vector loop, with all of its scalar IR, put on the edge into the scalar loop.

    guards -> setup -> vector loop -> finish -> after -> merge
       |                                          |        ^
       +---------------> resume <-----------------+        |
                            +----------> scalar loop ------+

The vector loop works out addresses as the first of its turns would. `after` asks the scalar loop's
own question about the last of them. A scalar loop that nothing then reaches is dropped.
"""

from __future__ import annotations

from typing import final

from c89.contracts.ir import NO_VALUE, Block, Instruction, Phi, Terminator
from c89.core.kit.ir_editing import rename_predecessor
from c89.plugins.x86_asm.vectors.plans import Plan
from c89.plugins.x86_asm.vectors.scalars import Scalars, Turn


@final
class Cycle:
    """The block that leads into a loop, its header, and the block that leads back there."""

    def __init__(self, entry: Block, header: Block, back: Block) -> None:
        self.entry = entry
        self.header = header
        self.back = back


@final
class Skeleton:
    """Each section of the vector code belongs at the end of its block in `homes`.

    `cycles` has the vector loop and then any inner one. `guards` end in a branch that should hold.
    `exit` is the block that the code after the loop now follows.
    """

    def __init__(self, plan: Plan, entry: int) -> None:
        self.code = plan.lanes.code
        self.homes: list[Block] = []
        self.cycles: list[Cycle] = []
        self.guards: list[Block] = []
        self.exit = plan.nest.latch
        self._plan = plan
        self._nest = nest = plan.nest
        self._function = nest.function
        self._blocks = blocks = nest.function.blocks
        self._first = plan.guards.first
        self._resume = self._new_block([])
        self._jump(self._resume, nest.header)
        self._ways_in = [Phi(self._like(each.value), {}) for each in nest.recurrences]
        blocks[self._resume].phis = self._ways_in
        for phi, way_in in zip(blocks[nest.header].phis, self._ways_in):
            del phi.incoming[entry]
            phi.incoming[self._resume] = way_in.result
        branch = blocks[entry].terminator
        branch.targets = [len(blocks) if each == nest.header else each for each in branch.targets]
        for guard in plan.guards.guards:
            number = self._new_block(guard.code)
            self._branch(number, guard.condition, number + 1, self._resume)
            self.guards.append(blocks[number])
            for recurrence, way_in in zip(nest.recurrences, self._ways_in):
                way_in.incoming[number] = recurrence.start
        setup = plan.guards.scalars
        spare = setup.plus(plan.guards.turns, -1 if plan.keeps_last_turn else 0)
        self._turns = setup.with_number("and", spare, -plan.lanes.count)
        self._add_loop(self._new_block(setup.code))
        self._add_after()

    def _add_loop(self, setup: int) -> None:
        plan, blocks = self._plan, self._blocks
        self._place(setup, self._first)
        counters = {each.value: self._like(each.value) for each in plan.strides.counters}
        turn = Turn(Scalars(self._nest), plan.strides, dict(counters), self._first)
        header = self._follow(turn.scalars)
        self._place(header, turn)
        if len(self._nest.stages) > 1:
            self._add_inner_loop(turn)
            self._place(self._follow(turn.scalars), turn)
        used = {value for block in blocks[header:] for value in operands_of(block)}
        used.update([step.scalar for section in self.code.sections for step in section])
        needed = [each for each in plan.strides.counters if counters[each.value] in used]
        control = next((each for each in plan.controls if each in needed), plan.controls[0])
        latch = self._follow(turn.scalars)
        lanes = self._nest.pool.integer("i64", plan.lanes.count)
        for counter in [*[each for each in needed if each is not control], control]:
            following = turn.scalars.advanced(counters[counter.value], plan.stride(counter), lanes)
            incoming = {setup: counter.start, latch + 1: following}
            blocks[header].phis.append(Phi(counters[counter.value], incoming))
        end = self._first.scalars.advanced(control.start, plan.stride(control), self._turns)
        self._close(header, turn.scalars.emit("ne", "i32", [following, end]))
        self.cycles.reverse()
        self.homes.append(blocks[self._follow(turn.scalars)])

    def _add_inner_loop(self, turn: Turn) -> None:
        nest, strides = self._nest, self._plan.strides
        for instruction in nest.stages[0]:
            if instruction.result != NO_VALUE and strides.of(instruction.result) is not None:
                turn.value(instruction.result)
        starts = [turn.value(each.start) for each in strides.inner_counters]
        for counter in strides.inner_counters:
            turn.values[counter.value] = self._like(counter.value)
        header = self._follow(turn.scalars)
        self._place(header, turn)
        latch = self._follow(turn.scalars)
        for counter, start in zip(strides.inner_counters, starts):
            incoming = {header - 1: start, latch + 1: turn.value(counter.following)}
            self._blocks[header].phis.append(Phi(turn.values[counter.value], incoming))
        self._close(header, turn.value(nest.inner_branch.arguments[0]))

    def _close(self, header: int, condition: int) -> None:
        """Make the newest block a latch, which leaves for the next block to be made."""
        blocks, back = self._blocks, self._new_block([])
        self._branch(back - 1, condition, back, back + 1)
        self._jump(back, header)
        self.cycles.append(Cycle(blocks[header - 1], blocks[header], blocks[back]))

    def _place(self, block: int, turn: Turn) -> None:
        """Give the next section its block, and the scalars that it reads."""
        for step in self.code.sections[len(self.homes)]:
            if step.scalar != NO_VALUE:
                step.scalar = turn.value(step.scalar)
        self.homes.append(self._blocks[block])

    def _add_after(self) -> None:
        plan, nest, scalars = self._plan, self._nest, Scalars(self._nest)
        after = self._follow(scalars)
        resumed = self._counters_at(scalars, self._turns)
        totals: dict[int, int] = {}
        for reduction in plan.reductions:
            recurrence = reduction.recurrence
            resumed[recurrence.value] = totals[recurrence.following] = reduction.result(scalars)
        self._jump(after, self._resume)
        if not plan.keeps_last_turn:
            counters = self._counters_at(scalars, scalars.plus(self._turns, -1))
            last = Turn(scalars, plan.strides, {**counters, **totals}, self._first)
            condition = last.value(nest.branch.arguments[0])
            known = nest.number(condition)
            if known is None or bool(known) != nest.repeats_if_true:
                self._add_merge(after, [last.value(each) for each in plan.results])
                if known is not None:
                    self._jump(after, self.exit)
                    return
                targets = [self._resume, self.exit][:: 1 if nest.repeats_if_true else -1]
                self._branch(after, condition, targets[0], targets[1])
        for recurrence, way_in in zip(nest.recurrences, self._ways_in):
            way_in.incoming[after] = resumed[recurrence.value]

    def _counters_at(self, scalars: Scalars, turn: int) -> dict[int, int]:
        plan = self._plan
        return {
            counter.value: scalars.advanced(counter.start, plan.stride(counter), turn)
            for counter in plan.strides.counters
        }

    def _add_merge(self, after: int, finals: list[int]) -> None:
        """Its phis take over the results' numbers, so that no later code need change."""
        nest, blocks = self._nest, self._blocks
        renamed = {value: self._like(value) for value in self._plan.results}
        for number in nest.blocks:
            _rename(blocks[number], renamed)
        self.exit = self._new_block([])
        for value, final_value in zip(self._plan.results, finals):
            incoming = {nest.latch: renamed[value], after: final_value}
            blocks[self.exit].phis.append(Phi(value, incoming))
        targets = blocks[nest.latch].terminator.targets
        way_out = 1 if nest.repeats_if_true else 0
        self._jump(self.exit, targets[way_out])
        rename_predecessor(self._function, [targets[way_out]], nest.latch, self.exit)
        targets[way_out] = self.exit

    def _like(self, value: int) -> int:
        return self._function.new_value(self._function.value_types[value])

    def _follow(self, scalars: Scalars) -> int:
        """A new block, to which the code of `scalars` goes from now on."""
        scalars.code = []
        return self._new_block(scalars.code)

    def _new_block(self, code: list[Instruction]) -> int:
        """It leads to the next block to be made."""
        number = len(self._blocks)
        jump = Terminator("jump", [], [number + 1], self._nest.branch.location)
        self._blocks.append(Block([], code, jump))
        return number

    def _jump(self, block: int, target: int) -> None:
        self._blocks[block].terminator.targets = [target]

    def _branch(self, block: int, condition: int, if_true: int, if_false: int) -> None:
        branch = Terminator("branch", [condition], [if_true, if_false], self._nest.branch.location)
        self._blocks[block].terminator = branch


def operands_of(block: Block) -> list[int]:
    values = [value for phi in block.phis for value in phi.incoming.values()]
    for instruction in block.instructions:
        values += instruction.arguments
    return values + block.terminator.arguments


def _rename(block: Block, renamed: dict[int, int]) -> None:
    """The instructions are the request's, and so are replaced rather than changed."""
    for phi in block.phis:
        phi.result = renamed.get(phi.result, phi.result)
        phi.incoming = {source: renamed.get(value, value) for source, value in phi.incoming.items()}
    block.instructions = [
        Instruction(
            old.op,
            renamed.get(old.result, old.result),
            [renamed.get(value, value) for value in old.arguments],
            old.location,
            old.no_wrap,
            old.access,
        )
        for old in block.instructions
    ]
    block.terminator.arguments = [renamed.get(value, value) for value in block.terminator.arguments]
