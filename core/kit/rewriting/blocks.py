"""Rewriting between blocks: what the registers hold where each starts, and the moves on edges."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_LOOP
from c89.contracts.machine import NONE
from c89.contracts.regalloc import Allocation, EdgeEdit, Edit, Location, Move, RegallocRequest
from c89.core.kit.constraints import class_masks, is_crowded
from c89.core.kit.interference import Interference
from c89.core.kit.liveness import Liveness
from c89.core.kit.rewriting.instructions import BlockRewriter
from c89.core.kit.rewriting.state import Definitions, Holdings, Memory, Plan

# A value is kept in its register at a join if this share of the arrivals has it in one. It is below
# a half because the paths that lost it made a call, and feel one more load the least.
_SHARE_IN_REGISTER: Final = 0.2


def apply_plan(
    request: RegallocRequest, liveness: Liveness, graph: Interference, plan: Plan
) -> Allocation:
    """The allocation that follows `plan`, which names the webs of `graph`, as nearly as it can."""
    if not plan.changes:
        unchanged: dict[int, int] = {}
        plan = Plan(plan.registers, [unchanged] * len(request.function.blocks))
    return _Rewriter(request, liveness, graph, plan).run()


def _remade_values(request: RegallocRequest) -> list[bool]:
    """Those with `can_remake`, less any that an instruction may have to read from a slot."""
    values = request.function.values
    masks = class_masks(request.registers)
    fewest = min([mask.bit_count() for mask in masks if mask], default=0)
    remakes = [value.can_remake for value in values]
    for block in request.function.blocks:
        for instruction in block.instructions:
            if instruction.memory_limit and (
                len(instruction.operands) > fewest or is_crowded(instruction, values, masks)
            ):
                for operand in instruction.operands:
                    if operand.constraint == "any" and not operand.is_definition:
                        remakes[operand.value] = False
    return remakes


@final
class _LoopSummary:
    """For each loop, the values from outside that it `reads`, and the registers it `clobbers`."""

    def __init__(self, request: RegallocRequest, liveness: Liveness) -> None:
        loops = request.flow.loops
        self.reads: list[set[int]] = [set() for _ in loops]
        self.clobbers = [0] * len(loops)
        for block, loop in zip(request.function.blocks, request.flow.loop_of):
            if loop != NO_LOOP:
                reads = self.reads[loop]
                reads.update(block.arguments)
                for instruction in block.instructions:
                    self.clobbers[loop] |= instruction.clobbers
                    for operand in instruction.operands:
                        reads.add(operand.value)
        for loop in range(len(loops) - 1, -1, -1):
            self.reads[loop].intersection_update(liveness.live_in[loops[loop].header])
            parent = loops[loop].parent
            if parent != NO_LOOP:
                self.reads[parent].update(self.reads[loop])
                self.clobbers[parent] |= self.clobbers[loop]


@final
class _Rewriter:
    def __init__(
        self, request: RegallocRequest, liveness: Liveness, graph: Interference, plan: Plan
    ) -> None:
        self.request = request
        self.blocks = request.function.blocks
        self.liveness = liveness
        self.plan = plan
        self.webs = [graph.web_of(value) for value in range(len(request.function.values))]
        self.memory = Memory(request.function, graph, _remade_values(request))
        self.definitions = Definitions(liveness.defined_in)
        self.loops = _LoopSummary(request, liveness)
        self.at_start: dict[int, Holdings] = {}
        self.at_end: dict[int, Holdings] = {}
        self.edge_edits: list[EdgeEdit] = []

    def run(self) -> Allocation:
        request = self.request
        inside = BlockRewriter(request, self.plan, self.webs, self.memory, self.definitions)
        locations: list[list[list[Location]]] = [[] for _ in self.blocks]
        for number in request.flow.order:
            predecessors = request.flow.predecessors[number]
            if len(predecessors) == 1 and not self.blocks[number].parameters:
                held = self._inherit(predecessors[0], number)
            else:
                self.at_start[number] = self._choose_start(number)
                held = self.at_start[number].copy()
            locations[number] = inside.rewrite(number, held, self.liveness.live_out[number])
            self.at_end[number] = held
        for number in self.at_start:
            for predecessor in request.flow.predecessors[number]:
                self._join_edge(predecessor, number)

        edits = self.memory.hoist_stores(self.definitions, request.frequencies) + inside.edits
        for edit in edits:
            edit.moves = _real_moves(edit.moves)
        for edge in self.edge_edits:
            edge.moves = _real_moves(edge.moves)
        return Allocation(
            locations,
            self.memory.slots,
            sorted([edit for edit in edits if edit.moves], key=_place_of),
            [edge for edge in self.edge_edits if edge.moves],
        )

    def _inherit(self, predecessor: int, number: int) -> Holdings:
        held = self.at_end[predecessor].copy()
        live = set(self.liveness.live_in[number])
        for register, value in enumerate(held.values):
            if value != NONE and value not in live:
                held.drop(register)
        return held

    def _choose_start(self, number: int) -> Holdings:
        held = Holdings([NONE] * len(self.request.registers.registers), 0, 0)
        predecessors = self.request.flow.predecessors[number]
        arrived = [block for block in predecessors if block in self.at_end]
        is_complete = len(arrived) == len(predecessors)
        in_register: dict[int, float] = {}
        unsaved: set[int] = set()
        total = 0.0
        for predecessor in arrived:
            total += self.request.frequencies[predecessor]
            self._tally(predecessor, number, in_register, unsaved)
        parameters = [
            value for value in self.blocks[number].parameters if self.liveness.is_used[value]
        ]
        if not is_complete:
            unsaved.update(parameters)
        changes = self.plan.changes[number]
        for value in parameters + self.liveness.live_in[number]:
            web = self.webs[value]
            register = changes.get(web, self.plan.registers[web])
            if register == NONE or held.values[register] != NONE:
                continue
            if is_complete:
                wanted = in_register.get(value, -1.0) >= total * _SHARE_IN_REGISTER
            else:
                wanted = self._is_kept_in_loop(value, register, number, value in in_register)
            if wanted:
                held.put(value, register, value in unsaved)
                if self.liveness.defined_in[value] == number:
                    self.definitions.location[value] = register
        return held

    def _tally(
        self, source: int, target: int, in_register: dict[int, float], unsaved: set[int]
    ) -> None:
        """Count one arrival: the values that it has in registers, and those not in their slots."""
        held = self.at_end[source]
        frequency = self.request.frequencies[source]
        registers = held.registers_by_value()
        parameters = self.blocks[target].parameters
        for value, register in registers.items():
            if self.liveness.defined_in[value] != target:
                in_register[value] = in_register.get(value, 0.0) + frequency
                if held.is_unsaved(register):
                    unsaved.add(value)
        for argument, parameter in zip(self.blocks[source].arguments, parameters):
            shares_slot = self.memory.shares_slot(argument, parameter)
            if argument in registers or not shares_slot:
                in_register[parameter] = in_register.get(parameter, 0.0) + frequency
                if not shares_slot or held.is_unsaved(registers[argument]):
                    unsaved.add(parameter)

    def _is_kept_in_loop(self, value: int, register: int, header: int, arrives: bool) -> bool:
        """A value that only passes through a loop is never reloaded for the loop's sake."""
        flow = self.request.flow
        loop = flow.loop_of[header]
        if loop == NO_LOOP or flow.loops[loop].header != header:
            return True
        if self.liveness.defined_in[value] == header or value in self.loops.reads[loop]:
            return True
        return arrives and not self.loops.clobbers[loop] >> register & 1

    def _join_edge(self, source: int, target: int) -> None:
        before = self.at_end[source]
        after = self.at_start[target]
        origins = before.registers_by_value()
        destinations = after.registers_by_value()
        memory = self.memory
        passed = [
            (value, value)
            for value in self.liveness.live_in[target]
            if value in origins or value in destinations
        ]
        passed.extend(zip(self.blocks[source].arguments, self.blocks[target].parameters))
        moves: list[Move] = []
        remade: list[Move] = []
        filled: dict[int, int] = {}
        for value, name in passed:
            if not self.liveness.is_used[name]:
                continue
            origin = origins.get(value, NONE)
            destination = destinations.get(name, NONE)
            if destination != NONE:
                filled[destination] = value
                moves.append(
                    Move(value, memory.source(value) if origin == NONE else origin, destination)
                )
            if not memory.needs_saving(name) or (
                destination != NONE and after.is_unsaved(destination)
            ):
                continue
            if memory.shares_slot(value, name):
                if origin != NONE and before.is_unsaved(origin):
                    moves.append(memory.store(value, origin, self.request.frequencies[source]))
            elif origin == NONE and memory.remakes[value]:
                remade.append(Move(value, None, memory.slot(name)))
            else:
                location = memory.slot(value) if origin == NONE else origin
                moves.append(Move(value, location, memory.slot(name)))
        if len(moves) > 1:
            self._open_cycles(source, target, moves)
        self.edge_edits.append(EdgeEdit(source, target, moves))
        for move in remade:
            for step in self._remake_in_slot(move, filled):
                self.edge_edits.append(EdgeEdit(source, target, [step]))

    def _open_cycles(self, source: int, target: int, moves: list[Move]) -> None:
        """Put one value of each cycle aside in a free register; `emit` knows of none."""
        leaving: dict[int, Move] = {}
        for move in moves:
            if move.source is not None and move.source != move.destination >= 0:
                leaving[move.source] = move
        registers = self.request.registers
        busy = self.at_end[source].occupied | self.at_start[target].occupied
        while leaving:
            start, first = leaving.popitem()
            place = first.destination
            while place in leaving:
                place = leaving.pop(place).destination
            if place != start or start < 0:
                continue
            register_class = self.request.function.values[first.value].register_class
            for spare in registers.classes[register_class].order:
                if not busy >> spare & 1 and not registers.registers[spare].save_cost:
                    busy |= 1 << spare
                    self.edge_edits.append(
                        EdgeEdit(source, target, [Move(first.value, start, spare)])
                    )
                    first.source = spare
                    break

    def _remake_in_slot(self, move: Move, filled: dict[int, int]) -> list[Move]:
        """The steps through a register, saved and restored if `filled` leaves none free."""
        values = self.request.function.values
        order = self.request.registers.classes[values[move.value].register_class].order
        free = [register for register in order if register not in filled]
        register = (free or order)[0]
        steps = [Move(move.value, None, register), Move(move.value, register, move.destination)]
        if free:
            return steps
        other = filled[register]
        spare = self.memory.new_slot(values[other].width)
        return [Move(other, register, spare), *steps, Move(other, spare, register)]


def _real_moves(moves: list[Move]) -> list[Move]:
    return [move for move in moves if move.source != move.destination]


def _place_of(edit: Edit) -> tuple[int, int]:
    return edit.block, edit.index
