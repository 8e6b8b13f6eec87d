"""Loops that only fill, copy or shift arrays, or look for a string's end, become library calls.

The loop is one block, and its accesses go from each element to the next. The calls do the work of
all the turns, and what is left of the loop is closed.
"""

from __future__ import annotations

from itertools import combinations
from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import NO_VALUE, Function, Instruction, Passed, Signature
from c89.contracts.ir_ops import OPERATIONS, Effect
from c89.core.kit.addresses import Addresses
from c89.core.kit.inner_loops import InnerLoop
from c89.core.kit.ir_editing import ConstantPool
from c89.core.kit.ir_values import count_uses
from c89.plugins.pass_induction.closing import Closer
from c89.plugins.pass_induction.linear import Signs

_SHORTEST: Final = 64
_MOST_ACCESSES: Final = 4


@final
class _Sweep:
    """An access that starts `distance` bytes from `start`, and moves `stride` bytes a turn."""

    def __init__(self, start: int, distance: int, stride: int) -> None:
        self.start = start
        self.distance = distance
        self.stride = stride


@final
class Idioms:
    def __init__(
        self, function: Function, flow: ControlFlow, pool: ConstantPool, signs: Signs
    ) -> None:
        self._function = function
        self._flow = flow
        self._pool = pool
        self._signs = signs
        self._uses: list[int] = []
        self._addresses: Addresses | None = None

    def replace(self, loop: InnerLoop) -> bool:
        """Returns whether the loop became calls."""
        if len(loop.blocks) > 1:
            return False
        accesses = [item for item in loop.instructions if OPERATIONS[item.op].effect != "pure"]
        if not 0 < len(accesses) <= _MOST_ACCESSES:
            return False
        if any(item.access is None or item.access.is_volatile for item in accesses):
            return False
        if self._addresses is None:
            self._addresses = Addresses(self._function, self._flow.order)
            self._uses = count_uses(self._function)
        closer = Closer(self._function, self._flow, loop, self._pool, self._signs)
        ops = [item.op for item in accesses]
        if ops == ["load"]:
            return self._measure(closer, accesses[0]) and closer.close([])
        if closer.repeats == NO_VALUE:
            return False
        if ops == ["load", "store"]:
            return self._copy(closer, accesses[0], accesses[1]) and closer.close(accesses)
        return (
            all(op == "store" for op in ops)
            and all(self._are_apart(one, other) for one, other in combinations(accesses, 2))
            and all(self._fill(closer, store) for store in accesses)
            and closer.close(accesses)
        )

    def _measure(self, closer: Closer, load: Instruction) -> bool:
        loop, sweep = closer.loop, _sweep(closer, load)
        branch = self._function.blocks[loop.latch].terminator
        if sweep is None or sweep.stride != 1 or branch.op != "branch":
            return False
        tested, staying = branch.arguments[0], 0
        test = loop.definitions.get(tested)
        if test and test.op in ("eq", "ne") and closer.builder.number(test.arguments[1]) == 0:
            tested, staying = test.arguments[0], int(test.op == "eq")
        if tested != load.result or branch.targets[1 - staying] == loop.header:
            return False
        closer.repeats = self._function.new_value("i64")
        self._call(closer, load, "strlen", [_lowest(closer, sweep)], closer.repeats)
        return True

    def _fill(self, closer: Closer, store: Instruction) -> bool:
        sweep, byte = _sweep(closer, store), self._filling(store, closer.loop)
        size = NO_VALUE if sweep is None or byte == NO_VALUE else _extent(closer, sweep)
        if sweep is None or size == NO_VALUE:
            return False
        self._call(closer, store, "memset", [_lowest(closer, sweep), byte, size], NO_VALUE)
        return True

    def _copy(self, closer: Closer, load: Instruction, store: Instruction) -> bool:
        source, target = _sweep(closer, load), _sweep(closer, store)
        if source is None or target is None or source.stride != target.stride:
            return False
        if store.arguments[1] != load.result or self._uses[load.result] > 1:
            return False
        # Within one array, each element must be read before it is overwritten.
        is_ahead = (source.distance - target.distance) * source.stride > 0
        is_shift = source.start == target.start and is_ahead
        size = _extent(closer, target)
        if size == NO_VALUE or not (is_shift or self._are_apart(load, store)):
            return False
        operands = [_lowest(closer, target), _lowest(closer, source), size]
        self._call(closer, store, "memmove" if is_shift else "memcpy", operands, NO_VALUE)
        return True

    def _filling(self, store: Instruction, loop: InnerLoop) -> int:
        """The byte that the stored value repeats, or NO_VALUE."""
        value = store.arguments[1]
        assert store.access is not None
        if store.access.size == 1:
            return NO_VALUE if value in loop.definitions else value
        constant = self._function.constants.get(value)
        if constant is None or constant.kind not in ("integer", "float"):
            return NO_VALUE
        is_uniform = constant.number in (0, -1)
        return self._pool.integer("i32", constant.number) if is_uniform else NO_VALUE

    def _are_apart(self, one: Instruction, other: Instruction) -> bool:
        addresses, first, second = self._addresses, one.arguments[0], other.arguments[0]
        assert addresses is not None
        are_named = addresses.is_named(first) and addresses.is_named(second)
        return are_named and addresses.origin[first] != addresses.origin[second]

    def _call(
        self, closer: Closer, access: Instruction, name: str, arguments: list[int], result: int
    ) -> None:
        parameters = [Passed(self._function.value_types[value]) for value in arguments]
        effect: Effect = "writes" if result == NO_VALUE else "reads"
        signature = Signature(
            parameters, Passed("ptr" if result == NO_VALUE else "i64"), None, effect
        )
        operands = [self._pool.get("ptr", "global", 0, name), *arguments]
        call = Instruction("call", result, operands, access.location, signature=signature)
        closer.builder.code.append(call)


def _sweep(closer: Closer, access: Instruction) -> _Sweep | None:
    """None unless each turn takes the access one element up or down."""
    loop, builder = closer.loop, closer.builder
    pointer, distance = access.arguments[0], 0
    offset = loop.definitions.get(pointer)
    while offset and offset.op == "offset" and builder.number(offset.arguments[1]) is not None:
        pointer, distance = (
            offset.arguments[0],
            distance + (builder.number(offset.arguments[1]) or 0),
        )
        offset = loop.definitions.get(pointer)
    if pointer in loop.cursors:
        start, stride = loop.cursors[pointer].start, builder.number(loop.cursors[pointer].step) or 0
    else:
        form = closer.forms.of(pointer)
        if form is None or form.counter == NO_VALUE:
            return None
        counter = loop.counters[form.counter]
        start = form.first(counter, builder)
        stride = (builder.number(form.factor) or 0) * (builder.number(counter.step) or 0)
    assert access.access is not None
    if access.access.type == "f80" or abs(stride) != access.access.size:
        return None
    return _Sweep(start, distance, stride)


def _extent(closer: Closer, sweep: _Sweep) -> int:
    """How many bytes it covers, or NO_VALUE if they are too few for a call."""
    builder = closer.builder
    turns = builder.binary("add", closer.repeats, builder.integer(1))
    size = builder.binary("mul", turns, builder.integer(abs(sweep.stride)))
    return NO_VALUE if (builder.number(size) or _SHORTEST) < _SHORTEST else size


def _lowest(closer: Closer, sweep: _Sweep) -> int:
    builder = closer.builder
    distance = builder.integer(sweep.distance)
    if sweep.stride < 0:
        fall = builder.binary("mul", closer.repeats, builder.integer(sweep.stride))
        distance = builder.binary("add", distance, fall)
    return builder.binary("offset", sweep.start, distance)
