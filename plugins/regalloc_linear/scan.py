"""The scan: intervals take registers in order of their starts.

An interval takes a register that is free for all of it, or else one that is free for its first
need, and is split there. Failing that, whichever of it and the active intervals is needed last is
spilled until that need.

Moves go only in gaps, so an interval with a register starts in a gap or at its definition. A value
is stored where it is defined, so a spilled interval can start anywhere at no cost.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from heapq import heapify, heappop, heappush
from typing import Final, final

from c89.contracts.cfg import NO_LOOP
from c89.contracts.machine import NONE
from c89.contracts.regalloc import RegallocRequest
from c89.core.kit.constraints import class_masks
from c89.core.kit.intervals import STEP, Intervals, Lifetime

SPILLED: Final = -1
_NEVER: Final = 1 << 30
_SERIAL_BITS: Final = 30
# Longer intervals are cut, or one that is evicted again and again would take quadratic time.
_MOST_RANGES: Final = 64


@final
class Interval:
    """A value's lifetime from `start` to `end`. `first_range` indexes the range round `start`."""

    def __init__(self, value: int, lifetime: Lifetime, start: int, end: int, first: int) -> None:
        self.value = value
        self.lifetime = lifetime
        self.start = start
        self.end = end
        self.first_range = first
        self.register = SPILLED
        self.following: Interval | None = None

    def next_need(self, position: int) -> int:
        needs = self.lifetime.needs
        index = bisect_left(needs, position)
        return needs[index] if index < len(needs) else _NEVER

    def last_need_before(self, position: int) -> int:
        """Or the start, if that is later."""
        needs = self.lifetime.needs
        index = bisect_left(needs, position)
        return max(self.start, needs[index - 1]) if index else self.start

    def split(self, position: int) -> Interval:
        """Cut at a position after the start and before the end, and return the later part."""
        ranges = self.lifetime.ranges
        index = bisect_right(ranges, position)
        first = index - index % 2
        rest = Interval(self.value, self.lifetime, max(position, ranges[first]), self.end, first)
        self.end = position if ranges[first] < position else ranges[first - 1]
        rest.following = self.following
        self.following = rest
        return rest


@final
class _Track:
    """What one register holds from the scan's position on."""

    def __init__(self, register: int, reserved: list[int], reserved_for: list[int]) -> None:
        self.register = register
        self.active: Interval | None = None
        self.busy_until = 0
        self.waiting: list[Interval] = []
        self.waiting_starts: list[int] = []
        self.waiting_ends: list[int] = []
        self.reserved = reserved
        self.reserved_for = reserved_for
        self.next_reserved = 0

    def is_busy(self, position: int) -> bool:
        while self.waiting and self.waiting_starts[0] <= position:
            self.active = self.waiting.pop(0)
            self.busy_until = self.waiting_ends.pop(0)
            del self.waiting_starts[0]
        return self.busy_until > position

    def free_until(self, interval: Interval, ignored: Interval | None = None) -> int:
        """The first position of `interval` that is reserved or waited for, or _NEVER."""
        reserved = self.reserved
        cursor = self.next_reserved
        start = interval.start
        while cursor < len(reserved) and reserved[cursor] < start:
            cursor += 1
        self.next_reserved = cursor
        ranges = interval.lifetime.ranges
        index = interval.first_range
        while True:
            end = min(ranges[index + 1], interval.end)
            limit = self._first_waiting(start, end, ignored) if self.waiting else _NEVER
            while cursor < len(reserved) and reserved[cursor] < end:
                if self.reserved_for[cursor] != interval.value:
                    return min(limit, reserved[cursor])
                cursor += 1
            if limit != _NEVER or end == interval.end:
                return limit
            index += 2
            start = ranges[index]
            cursor = bisect_left(reserved, start, cursor)

    def _first_waiting(self, start: int, end: int, ignored: Interval | None) -> int:
        index = bisect_right(self.waiting_ends, start)
        while index < len(self.waiting) and self.waiting_starts[index] < end:
            if self.waiting[index] is not ignored:
                return max(start, self.waiting_starts[index])
            index += 1
        return _NEVER

    def admit(self, interval: Interval) -> None:
        ranges = interval.lifetime.ranges
        index = interval.first_range
        interval.register = self.register
        self.active = interval
        self.busy_until = min(ranges[index + 1], interval.end)
        while ranges[index + 1] < interval.end:
            index += 2
            place = bisect_left(self.waiting_starts, ranges[index])
            self.waiting.insert(place, interval)
            self.waiting_starts.insert(place, ranges[index])
            self.waiting_ends.insert(place, min(ranges[index + 1], interval.end))

    def release(self, interval: Interval, position: int) -> None:
        ranges = interval.lifetime.ranges
        self.busy_until = 0
        index = bisect_right(ranges, position) + 1
        while index < len(ranges) and ranges[index] < interval.end:
            place = bisect_left(self.waiting_starts, ranges[index])
            del self.waiting[place], self.waiting_starts[place], self.waiting_ends[place]
            index += 2


@final
class Scan:
    """`run` returns each value's first interval, from which the others follow."""

    def __init__(self, request: RegallocRequest, intervals: Intervals) -> None:
        self._request = request
        self._values = request.function.values
        self._lifetimes = intervals.lifetimes
        self._block_starts = intervals.block_starts
        self._masks = class_masks(request.registers)
        self._tracks = [
            _Track(register, reserved, intervals.reserved_for[register])
            for register, reserved in enumerate(intervals.reserved)
        ]
        # By class: registers that cost nothing more to use, and those that would have to be saved.
        self._paid: list[list[_Track]] = []
        self._unpaid: list[list[_Track]] = []
        self._unpaid_mask = 0
        for register_class in request.registers.classes:
            self._paid.append([])
            self._unpaid.append([])
            for register in register_class.order:
                if request.registers.registers[register].save_cost:
                    self._unpaid[-1].append(self._tracks[register])
                    self._unpaid_mask |= 1 << register
                else:
                    self._paid[-1].append(self._tracks[register])
        self._last_register = [NONE] * len(self._values)
        self._queue: list[int] = []
        self._queued: list[Interval] = []
        self._loop_starts = _loop_starts(request, intervals.block_starts)

    def run(self) -> list[Interval | None]:
        firsts: list[Interval | None] = []
        queue = self._queue
        queued = self._queued
        for value, lifetime in enumerate(self._lifetimes):
            ranges = lifetime.ranges
            if not ranges:
                firsts.append(None)
                continue
            interval = Interval(value, lifetime, ranges[0], ranges[-1], 0)
            firsts.append(interval)
            queue.append(interval.start << _SERIAL_BITS | len(queued))
            queued.append(interval)
            # With this cut, an interval only ever waits for the start of a block.
            if interval.start < lifetime.definition:
                self._enqueue(interval.split(lifetime.definition))
        heapify(queue)
        while queue:
            self._place(queued[heappop(queue) & (1 << _SERIAL_BITS) - 1])
        return firsts

    def _enqueue(self, interval: Interval) -> None:
        heappush(self._queue, interval.start << _SERIAL_BITS | len(self._queued))
        self._queued.append(interval)

    def _place(self, interval: Interval) -> None:
        lifetime = interval.lifetime
        beyond = interval.first_range + 2 * _MOST_RANGES
        if beyond < len(lifetime.ranges) and lifetime.ranges[beyond] < interval.end:
            self._enqueue(interval.split(lifetime.ranges[beyond]))
        register_class = self._values[interval.value].register_class
        if self._take_hint(interval, self._masks[register_class]):
            return
        start = interval.start
        for track in self._paid[register_class]:
            if track.busy_until <= start and self._take_whole(interval, track):
                return
        for track in self._unpaid[register_class]:
            if self._is_worth_saving(interval, track) and self._take_whole(interval, track):
                return
        self._take_part(interval, self._paid[register_class] + self._unpaid[register_class])

    def _take_hint(self, interval: Interval, allowed: int) -> bool:
        lifetime = interval.lifetime
        last = self._last_register
        return (
            self._try(interval, last[interval.value], allowed)
            or (lifetime.source != NONE and self._try(interval, last[lifetime.source], allowed))
            or (
                lifetime.parameter != NONE
                and self._try(interval, last[lifetime.parameter], allowed)
            )
            or self._try(interval, lifetime.register, allowed)
        )

    def _try(self, interval: Interval, register: int, allowed: int) -> bool:
        if register == NONE or not allowed >> register & 1:
            return False
        return self._take_whole(interval, self._tracks[register])

    def _take_whole(self, interval: Interval, track: _Track) -> bool:
        if track.is_busy(interval.start) or track.free_until(interval) != _NEVER:
            return False
        self._assign(interval, track)
        return True

    def _is_worth_saving(self, interval: Interval, track: _Track) -> bool:
        """Not for an interval inside one block so cold that a store and a load cost less."""
        block = bisect_right(self._block_starts, interval.start) - 1
        if interval.end > self._block_starts[block + 1]:
            return True
        save_cost = self._request.registers.registers[track.register].save_cost
        return 2 * self._request.frequencies[block] >= save_cost

    def _take_part(self, interval: Interval, tracks: list[_Track]) -> None:
        start = interval.start
        need = interval.next_need(start)
        if need >= interval.end:
            return
        # A register is of use only if it lasts through every need of that instruction.
        through = interval.last_need_before(need - need % STEP + STEP)
        previous = self._last_register[interval.value]
        best: _Track | None = None
        best_limit = through
        for track in tracks:
            if track.is_busy(start):
                continue
            if best is not None and self._unpaid_mask >> track.register & 1:
                break
            limit = track.free_until(interval)
            if limit > best_limit or (limit == best_limit > through and track.register == previous):
                best = track
                best_limit = limit
        if best is not None:
            self._assign_until(interval, best, best_limit)
        else:
            self._evict_or_spill(interval, tracks, need, through)

    def _evict_or_spill(
        self, interval: Interval, tracks: list[_Track], need: int, through: int
    ) -> None:
        start = interval.start
        best: _Track | None = None
        best_limit = 0
        furthest = need - need % STEP + STEP - 1
        for track in tracks:
            holder = track.active
            if holder is None or track.busy_until <= start:
                continue
            wanted = holder.next_need(start)
            if wanted > furthest:
                limit = track.free_until(interval, holder)
                if limit > through:
                    best = track
                    best_limit = limit
                    furthest = wanted
        if best is not None:
            self._evict(best, start)
            self._assign_until(interval, best, best_limit)
        elif need - need % STEP > start:
            self._spill(interval)
        else:
            raise ValueError(f"too few registers for the operands at position {need}")

    def _evict(self, track: _Track, position: int) -> None:
        holder = track.active
        assert holder is not None
        track.release(holder, position)
        cut = self._out_of_loops(holder.last_need_before(position), position)
        self._spill(holder.split(cut) if cut > holder.start else holder, position)

    def _spill(self, interval: Interval, earliest: int = 0) -> None:
        """Keep `interval` in memory until its first need."""
        interval.register = SPILLED
        need = interval.next_need(interval.start)
        if need < interval.end:
            after = max(earliest, interval.start)
            self._enqueue(interval.split(self._out_of_loops(after, need - need % STEP)))

    def _assign_until(self, interval: Interval, track: _Track, limit: int) -> None:
        if limit != _NEVER:
            gap = limit - limit % STEP
            if gap > interval.start:
                after = interval.last_need_before(gap)
                self._enqueue(interval.split(self._out_of_loops(after, gap)))
            else:
                self._spill(interval.split(limit))
        self._assign(interval, track)

    def _assign(self, interval: Interval, track: _Track) -> None:
        register = track.register
        track.admit(interval)
        self._last_register[interval.value] = register
        parameter = interval.lifetime.parameter
        if parameter != NONE and self._last_register[parameter] == NONE:
            self._last_register[parameter] = register
        if self._unpaid_mask >> register & 1:
            self._unpaid_mask ^= 1 << register
            register_class = self._values[interval.value].register_class
            self._unpaid[register_class].remove(track)
            self._paid[register_class].append(track)

    def _out_of_loops(self, after: int, position: int) -> int:
        """`position`, or the start of the outermost loop round it that starts past `after`."""
        flow = self._request.flow
        if not flow.loops:
            return position
        loop = flow.loop_of[bisect_right(self._block_starts, position) - 1]
        while loop != NO_LOOP and self._loop_starts[loop] > after:
            position = self._loop_starts[loop]
            loop = flow.loops[loop].parent
        return position


def _loop_starts(request: RegallocRequest, block_starts: list[int]) -> list[int]:
    """The first position of each loop."""
    flow = request.flow
    starts = [_NEVER] * len(flow.loops)
    for block, loop in enumerate(flow.loop_of):
        while loop != NO_LOOP and starts[loop] == _NEVER:
            starts[loop] = block_starts[block]
            loop = flow.loops[loop].parent
    return starts
