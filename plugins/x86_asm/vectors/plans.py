"""Decides whether a nest becomes a vector loop, and writes that loop's vector code."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Instruction
from c89.core.kit.addresses import Addresses
from c89.plugins.x86_asm.vectors.code import Carried
from c89.plugins.x86_asm.vectors.gathering import Gathering
from c89.plugins.x86_asm.vectors.guards import Guards
from c89.plugins.x86_asm.vectors.lanes import Lanes
from c89.plugins.x86_asm.vectors.nests import Nest, Recurrence, Unfit
from c89.plugins.x86_asm.vectors.ranges import Ranges
from c89.plugins.x86_asm.vectors.reductions import find_reductions
from c89.plugins.x86_asm.vectors.strides import Strides

# What going round costs, in instructions.
_LOOP_COST: Final = 2
# The most that vector code may cost, as a share of the scalar code for as many turns.
_WORTHWHILE: Final = 0.85
# Fewer turns do not repay tests at run time.
_FEWEST_TURNS: Final = 8


@final
class Plan:
    """Raises `Unfit` unless the nest can and should run `lanes.count` turns at a time.

    `results` are its values that later code uses. If one of those is varying, the scalar loop must
    have the last turn, and the plan `keeps_last_turn`. Each of `controls` can end the vector loop.
    """

    def __init__(
        self,
        nest: Nest,
        results: list[int],
        addresses: Addresses,
        definitions: list[Instruction | None],
    ) -> None:
        self.nest = nest
        self.results = results
        self._scalar_code = list(nest.stages[len(nest.stages) // 2])
        self.strides = strides = Strides(nest, addresses)
        self.reductions = find_reductions(nest, strides.counters)
        self.guards = Guards(nest, strides, addresses)
        self.controls = [each for each in strides.counters if self._never_repeats(each)]
        inner_test = strides.of(nest.inner_branch.arguments[0])
        if not self.controls or (len(nest.stages) > 1 and (not inner_test or inner_test.stride)):
            raise Unfit
        self.keeps_last_turn = not all(self._is_known_after(value) for value in results)
        turns = nest.number(self.guards.turns)
        self._ranges = Ranges(nest, strides, definitions, turns)
        self.lanes = self._write_narrowest()
        if not self._pays():
            raise Unfit
        least = self.lanes.count + self.keeps_last_turn
        self.guards.require_turns(max(least, _FEWEST_TURNS) if turns is None else least)
        self.guards.require_independence(self.lanes.count)

    def stride(self, counter: Recurrence) -> int:
        form = self.strides.of(counter.value)
        assert form is not None
        return form.stride

    def _never_repeats(self, counter: Recurrence) -> bool:
        is_wide = self.nest.function.value_types[counter.value] != "i32"
        return is_wide or abs(self.stride(counter)) <= 2

    def _is_known_after(self, value: int) -> bool:
        form = self.strides.of(value)
        if form is not None:
            return not form.is_inner
        return any(value == each.recurrence.following for each in self.reductions)

    def _write_narrowest(self) -> Lanes:
        sizes = [each.size for each in self.guards.references if each.form.stride]
        sizes += [self._ranges.size(each.gathered) for each in self.reductions]
        if not sizes:
            raise Unfit
        try:
            return self._write(min(sizes))
        except Unfit:
            if min(sizes) < 8:
                raise
        # There may be a narrower value on the way from one wide element to another.
        return self._write(4)

    def _write(self, narrowest: int) -> Lanes:
        nest, references = self.nest, self.guards.references
        lanes = Lanes(nest, self.strides, self._ranges, references, narrowest)
        code = lanes.code
        code.location = nest.branch.location
        loads = self._write_stage(lanes, nest.stages[0])
        if len(nest.stages) > 1:
            self._write_inner_loop(lanes, loads)
            self._write_stage(lanes, nest.stages[2])
        gatherings = [Gathering(nest, self._ranges, lanes, each) for each in self.reductions]
        lanes.step_counters()
        code.sections.append([])
        for gathering in gatherings:
            gathering.finish()
        return lanes

    def _write_stage(self, lanes: Lanes, stage: list[Instruction]) -> list[Instruction]:
        """Returns the loads after the last store, which are made only when they are needed."""
        code = lanes.code
        code.sections.append([])
        loads: list[Instruction] = []
        for reference in self.guards.references:
            instruction = reference.instruction
            if instruction not in stage or reference.form.stride == 0:
                continue
            if not reference.is_store:
                loads.append(instruction)
                continue
            code.location = instruction.location
            vectors = lanes.parts(instruction.arguments[1], reference.size)
            _make_loads(lanes, loads)
            lanes.store(reference, vectors)
        return loads

    def _write_inner_loop(self, lanes: Lanes, loads: list[Instruction]) -> None:
        nest = self.nest
        varying = [each for each in nest.inner_recurrences if self.strides.of(each.value) is None]
        carried: list[Carried] = []
        for recurrence in varying:
            for index, start in enumerate(self._whole(lanes, recurrence.start)):
                carried.append(lanes.carry(recurrence.value, index, start))
        _make_loads(lanes, loads)
        loads = self._write_stage(lanes, nest.stages[1])
        vectors = [vector for each in varying for vector in self._whole(lanes, each.following)]
        for each, vector in zip(carried, vectors):
            each.following = vector
        _make_loads(lanes, loads)

    def _whole(self, lanes: Lanes, value: int) -> list[int]:
        return lanes.parts(value, self._ranges.size(value))

    def _pays(self) -> bool:
        """Judged by the stage that runs most often."""
        lanes, counted = self.lanes, set(self.lanes.computed)
        for reduction in self.reductions:
            counted.update(reduction.chain)
        work = [each for each in self._scalar_code if each.access or each.result in counted]
        cost = len(lanes.code.sections[1 + len(self.nest.stages) // 2]) + _LOOP_COST
        return cost <= (len(work) + _LOOP_COST) * lanes.count * _WORTHWHILE


def _make_loads(lanes: Lanes, loads: list[Instruction]) -> None:
    """Empties the list."""
    for load in loads:
        assert load.access is not None
        lanes.parts(load.result, load.access.size)
    loads.clear()
