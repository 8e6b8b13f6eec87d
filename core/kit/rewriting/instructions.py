"""Rewriting inside one block: registers for each instruction, and the moves that make room."""

from __future__ import annotations

from bisect import bisect_left
from typing import Final, final

from c89.contracts.machine import NONE, MachineInstruction, Operand
from c89.contracts.regalloc import Edit, Location, Move, RegallocRequest
from c89.core.kit.constraints import (
    Seating,
    class_masks,
    is_crowded,
    may_be_in_slot,
    pin_operands,
    registers_in,
)
from c89.core.kit.rewriting.state import Definitions, Holdings, Memory, Plan

_LATER: Final = 1 << 30


@final
class _Lookahead:
    """By instruction of one block: where each value is read, and each register is wanted."""

    def __init__(self) -> None:
        self.reads: dict[int, list[int]] = {}
        self.claims: dict[int, list[int]] = {}


def _next(events: dict[int, list[int]], key: int, index: int) -> int:
    indices = events.get(key)
    if indices is None or indices[-1] < index:
        return _LATER
    return indices[bisect_left(indices, index)]


@final
class BlockRewriter:
    """Adds to `edits` as it goes. A value is in at most one register between instructions."""

    def __init__(
        self,
        request: RegallocRequest,
        plan: Plan,
        webs: list[int],
        memory: Memory,
        definitions: Definitions,
    ) -> None:
        self.edits: list[Edit] = []
        self._request = request
        self._values = request.function.values
        self._plan = plan
        self._webs = webs
        self._memory = memory
        self._definitions = definitions
        self._masks = class_masks(request.registers)
        self._allocatable = sum(self._masks)
        self._fewest = min([mask.bit_count() for mask in self._masks if mask], default=0)
        self._unpaid = self._unpaid_registers()
        self._register_of = [NONE] * len(webs)
        self._last_index = [0] * len(webs)
        self._held = Holdings([], 0, 0)
        self._changes: dict[int, int] = {}
        self._lookahead: _Lookahead | None = None
        self._block = 0
        self._index = 0
        self._frequency = 0.0

    def _unpaid_registers(self) -> int:
        """Those with a save cost that the plan does without."""
        planned = set(self._plan.registers)
        # Many blocks share one dictionary, which must not be read once for each.
        for changes in {id(changes): changes for changes in self._plan.changes}.values():
            planned.update(changes.values())
        mask = 0
        for number, register in enumerate(self._request.registers.registers):
            if register.save_cost and number not in planned:
                mask |= 1 << number
        return mask

    def rewrite(self, number: int, held: Holdings, live_out: list[int]) -> list[list[Location]]:
        """The block's locations. `held` goes from the state at its start to that at its end."""
        instructions = self._request.function.blocks[number].instructions
        self._block = number
        self._frequency = self._request.frequencies[number]
        self._changes = self._plan.changes[number]
        self._held = held
        self._lookahead = None
        last_index = self._last_index
        for index, instruction in enumerate(instructions):
            for operand in instruction.operands:
                last_index[operand.value] = index
        for value in live_out:
            last_index[value] = _LATER
        for register, value in enumerate(held.values):
            if value != NONE:
                self._register_of[value] = register
        rows: list[list[Location]] = []
        for index, instruction in enumerate(instructions):
            self._index = index
            row = self._as_planned(instruction)
            rows.append(self._with_moves(instruction) if row is None else row)
        for value in held.values:
            if value != NONE:
                self._register_of[value] = NONE
        return rows

    def _planned(self, value: int) -> int:
        web = self._webs[value]
        return self._changes[web] if web in self._changes else self._plan.registers[web]

    def _survives(self, value: int) -> bool:
        return self._last_index[value] > self._index

    def _put(self, value: int, register: int, is_unsaved: bool) -> None:
        self._held.put(value, register, is_unsaved)
        self._register_of[value] = register

    def _drop(self, value: int) -> None:
        register = self._register_of[value]
        if register != NONE:
            self._held.drop(register)
            self._register_of[value] = NONE

    def _finish(self, operands: list[Operand], row: list[Location]) -> None:
        """Forget the values that die here, and take in those that are defined."""
        for operand in operands:
            if self._last_index[operand.value] == self._index:
                self._drop(operand.value)
        for operand, location in zip(operands, row):
            value = operand.value
            if operand.is_definition and self._survives(value):
                self._definitions.next_index[value] = self._index + 1
                self._definitions.location[value] = location
                if location >= 0:
                    self._put(value, location, self._memory.needs_saving(value))

    def _as_planned(self, instruction: MachineInstruction) -> list[Location] | None:
        """The common case, in which all is in place already; or else None."""
        operands = instruction.operands
        if len(operands) == 1 and operands[0].is_definition:
            value = operands[0].value
            if self._memory.remakes[value] and self._planned(value) == NONE:
                return []
        if instruction.clobbers:
            return None
        row: list[Location] = []
        for operand in operands:
            if operand.is_definition != operand.is_late or operand.constraint == "fixed":
                return None
            if not operand.is_definition:
                register = self._register_of[operand.value]
                if register == NONE:
                    return None
            else:
                register = self._planned(operand.value)
                if register == NONE or row:
                    return None
                holder = self._held.values[register]
                if holder != NONE and self._survives(holder):
                    return None
                if operand.constraint == "reuse" and holder != operands[operand.which].value:
                    return None
            row.append(register)
        self._finish(operands, row)
        return row

    def _with_moves(self, instruction: MachineInstruction) -> list[Location]:
        operands = instruction.operands
        is_pinned = len(operands) > self._fewest or is_crowded(
            instruction, self._values, self._masks
        )
        if is_pinned:
            operands = pin_operands(instruction, self._values, self._request.registers)
        seating = Seating(operands, instruction.clobbers)
        moves: list[Move] = []
        in_slots: list[int] = []
        for index in seating.order():
            if seating.chosen[index] != NONE:
                continue
            operand = operands[index]
            allowed = self._masks[self._values[operand.value].register_class]
            allowed &= ~seating.barred(index)
            may_spill = (
                len(in_slots) < instruction.memory_limit
                and operand.constraint == "any"
                and may_be_in_slot(operand, self._values)
            )
            if is_pinned:
                register = NONE
                self._save(operand.value, moves)
            elif operand.is_definition:
                register = self._seat_definition(instruction, operand, allowed, may_spill)
            else:
                register = self._seat_use(seating, index, allowed, may_spill)
            if register == NONE:
                in_slots.append(index)
            else:
                seating.take(index, register)
        self._make_room(seating, moves)
        if moves:
            self.edits.append(Edit(self._block, self._index, moves))
        row = seating.chosen
        for index in in_slots:
            row[index] = self._memory.slot(operands[index].value)
        self._finish(operands, row)
        if seating.written:
            self._settle(operands)
        return row

    def _save(self, value: int, moves: list[Move]) -> None:
        register = self._register_of[value]
        if register != NONE and self._held.is_unsaved(register):
            moves.append(self._memory.store(value, register, self._frequency))
            self._held.unsaved ^= 1 << register

    def _seat_use(self, seating: Seating, index: int, allowed: int, may_spill: bool) -> int:
        """A register, or NONE to read the value from its slot."""
        value = seating.operands[index].value
        current = self._register_of[value]
        if _is_in(current, allowed):
            return current
        shared = seating.holding_input(index) & allowed
        if shared:
            return shared.bit_length() - 1
        planned = self._planned(value)
        has_place = _is_in(planned, allowed) and not self._is_read_here(planned)
        if may_spill and current == NONE and not self._memory.remakes[value]:
            is_worth_loading = (
                has_place and self._survives(value) and not _is_in(planned, seating.clobbers)
            )
            if not is_worth_loading:
                return NONE
        return planned if has_place else self._borrow(value, allowed, False)

    def _seat_definition(
        self, instruction: MachineInstruction, operand: Operand, allowed: int, may_spill: bool
    ) -> int:
        """A register, or NONE to write the value to its slot."""
        value = operand.value
        reuses = operand.constraint == "reuse"
        follows_reads = operand.is_late and not reuses
        source = NONE
        if reuses or instruction.is_copy:
            source = instruction.operands[operand.which if reuses else 1].value
        source_register = NONE if source == NONE else self._register_of[source]
        planned = self._planned(value)
        if _is_in(planned, allowed) and (
            follows_reads
            or (reuses and planned == source_register)
            or not self._is_read_here(planned)
        ):
            return planned
        if _is_in(source_register, allowed) and not self._survives(source):
            return source_register
        if may_spill and planned == NONE and self._next_read(value) == _LATER:
            return NONE
        return self._borrow(value, allowed, follows_reads)

    def _is_read_here(self, register: int) -> bool:
        holder = self._held.values[register]
        if holder != NONE:
            block = self._request.function.blocks[self._block]
            for operand in block.instructions[self._index].operands:
                if operand.value == holder:
                    return True
        return False

    def _make_room(self, seating: Seating, moves: list[Move]) -> None:
        """Bring the inputs to their seats, and get the values that live on out of harm's way."""
        held = self._held
        destroyed = seating.written | seating.clobbers
        lost = destroyed
        for register, value in seating.read.items():
            if held.values[register] != value:
                current = self._register_of[value]
                source = self._memory.source(value) if current == NONE else current
                moves.append(Move(value, source, register))
                lost |= 1 << register
        unsaved = held.unsaved
        displaced: dict[int, int] = {}
        for register in registers_in(lost & held.occupied):
            displaced[held.values[register]] = register
            self._drop(held.values[register])
        for register, value in seating.read.items():
            if self._register_of[value] == NONE and _is_in(
                register, self._allocatable & ~destroyed
            ):
                self._put(value, register, _is_in(displaced.get(value, NONE), unsaved))
        for value, register in displaced.items():
            if self._survives(value) and self._register_of[value] == NONE:
                is_unsaved = _is_in(register, unsaved)
                refuge = self._refuge(value, ~(lost | seating.early), is_unsaved)
                if refuge != NONE:
                    moves.append(Move(value, register, refuge))
                    self._put(value, refuge, is_unsaved)
                elif is_unsaved:
                    moves.append(self._memory.store(value, register, self._frequency))

    def _refuge(self, value: int, allowed: int, is_unsaved: bool) -> int:
        """A free register for a displaced value, if that is better than its slot."""
        free = allowed & self._masks[self._values[value].register_class] & ~self._held.occupied
        planned = self._planned(value)
        if _is_in(planned, free):
            return planned
        free &= ~self._unpaid
        if not free or not is_unsaved:
            return NONE
        next_read = self._next_read(value, 1)
        if planned == NONE and next_read == _LATER:
            return NONE
        register = self._least_wanted(value, free)
        lasts = _next(self._look_ahead().claims, register, self._index) >= next_read
        return register if lasts else NONE

    def _settle(self, operands: list[Operand]) -> None:
        """Move the values that had to be defined elsewhere to their planned registers."""
        held = self._held
        moving: dict[int, int] = {}
        for operand in operands:
            register = self._register_of[operand.value]
            if operand.is_definition and register != NONE:
                planned = self._planned(operand.value)
                if planned not in (NONE, register) and planned not in moving:
                    moving[planned] = operand.value
        while True:
            leaving = [NONE, *moving.values()]
            blocked = [register for register in moving if held.values[register] not in leaving]
            if not blocked:
                break
            for register in blocked:
                del moving[register]
        moves = [Move(value, self._register_of[value], to) for to, value in moving.items()]
        for move in moves:
            self._drop(move.value)
        for move in moves:
            self._put(move.value, move.destination, self._memory.needs_saving(move.value))
        for register in registers_in(held.occupied & ~self._allocatable):
            self._save(held.values[register], moves)
            self._drop(held.values[register])
        if moves:
            self.edits.append(Edit(self._block, self._index + 1, moves))

    def _borrow(self, value: int, allowed: int, follows_reads: bool) -> int:
        """One of the `allowed` registers: a free one, or the one whose value is least missed."""
        held = self._held
        free = allowed & ~held.occupied
        if follows_reads:
            for register in registers_in(allowed & held.occupied):
                if not self._survives(held.values[register]):
                    free |= 1 << register
        if free & ~self._unpaid:
            return self._least_wanted(value, free & ~self._unpaid)
        if free:
            register = self._least_wanted(value, free)
            save_cost = self._request.registers.registers[register].save_cost
            if free == allowed or 2 * self._frequency >= save_cost:
                self._unpaid ^= 1 << register
                return register
        best = NONE
        lowest = 0.0
        length = len(self._request.function.blocks[self._block].instructions)
        for register in registers_in(allowed & ~free):
            holder = held.values[register]
            distance = min(self._next_read(holder), 2 * length) - self._index
            loss = (2.0 if held.is_unsaved(register) else 1.0) / (distance + 0.01)
            if self._planned(holder) != NONE:
                loss *= 4.0
            if best == NONE or loss < lowest:
                best = register
                lowest = loss
        return best

    def _least_wanted(self, value: int, free: int) -> int:
        """The first of the `free` registers that lasts as long as `value`, or else the longest."""
        claims = self._look_ahead().claims
        best = NONE
        latest = -1
        for register in self._request.registers.classes[self._values[value].register_class].order:
            if free >> register & 1:
                claim = _next(claims, register, self._index + 1)
                if claim >= self._last_index[value]:
                    return register
                if claim > latest:
                    best = register
                    latest = claim
        return best

    def _next_read(self, value: int, skip: int = 0) -> int:
        return _next(self._look_ahead().reads, value, self._index + skip)

    def _look_ahead(self) -> _Lookahead:
        if self._lookahead is not None:
            return self._lookahead
        ahead = self._lookahead = _Lookahead()
        instructions = self._request.function.blocks[self._block].instructions
        for index in range(self._index, len(instructions)):
            claimed = instructions[index].clobbers
            for operand in instructions[index].operands:
                if operand.constraint == "fixed":
                    claimed |= 1 << operand.which
                if not operand.is_definition:
                    ahead.reads.setdefault(operand.value, []).append(index)
                elif self._planned(operand.value) != NONE:
                    claimed |= 1 << self._planned(operand.value)
            for register in registers_in(claimed):
                ahead.claims.setdefault(register, []).append(index)
        return ahead


def _is_in(register: int, mask: int) -> bool:
    return register != NONE and mask >> register & 1 == 1
