"""What must hold for turns to run side by side, and the tests for what is known only at run time.

The vector loop makes each access for all its lanes before the next access. That is right unless a
later access of one turn shares a byte with an earlier access of a following turn, and one stores.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, SECLUDED_ALIAS, Instruction, tags_conflict
from c89.contracts.ir_ops import Op
from c89.core.kit.addresses import Addresses
from c89.core.kit.folding import NEGATED, SWAPPED
from c89.plugins.x86_asm.vectors.nests import Nest, Unfit
from c89.plugins.x86_asm.vectors.scalars import Scalars, Turn
from c89.plugins.x86_asm.vectors.strides import Form, Strides

MOST_TURNS: Final = (1 << 31) - 1
"""With no more than this, no product of turns and a stride overflows."""

_MOST_TESTS: Final = 8
# A load that straddles two recent stores waits until they reach the cache.
_STORES_IN_FLIGHT: Final = 128


@final
class Reference:
    """A load or a store, whose address moves on by one element in each turn.

    That of a load may also stay put, or skip every other element of four bytes.
    """

    def __init__(self, instruction: Instruction, strides: Strides) -> None:
        self.pointer = instruction.arguments[0]
        form, access = strides.of(self.pointer), instruction.access
        if form is None or access is None:
            raise Unfit
        self.instruction = instruction
        self.form = form
        self.size = access.size
        self.alias_tag = access.alias_tag
        self.is_store = instruction.op == "store"
        self.skips = self.size == 4 and form.stride == 8
        if abs(form.stride) != self.size and (self.is_store or (form.stride and not self.skips)):
            raise Unfit
        # Invariants are loaded ahead of the tests, when what was loaded may not yet be an address.
        if form.is_invariant() and form.needs_load:
            raise Unfit


@final
class Guard:
    """After `code`, the vector loop may run only if `condition` holds."""

    def __init__(self, code: list[Instruction], condition: int) -> None:
        self.code = code
        self.condition = condition


@final
class Guards:
    """`turns` is an i64. The loop makes at least so many, and the same number unless it wraps."""

    def __init__(self, nest: Nest, strides: Strides, addresses: Addresses) -> None:
        self._nest = nest
        self._strides = strides
        self._addresses = addresses
        self.scalars = Scalars(nest)
        starts = {each.value: each.start for each in strides.counters}
        self.first = Turn(self.scalars, strides, starts, None)
        self.guards: list[Guard] = []
        self._tests: list[int] = []
        self._extensions: list[Instruction] = []
        self.references = [Reference(each, strides) for each in nest.instructions if each.access]
        for reference in self.references:
            self._rely_on(reference.form)
            if reference.instruction in nest.guessed and not self._is_made_anyway(reference):
                raise Unfit
        self.turns = self._count_turns()

    def require_turns(self, least: int) -> None:
        excess = self.scalars.plus(self.turns, -least)
        self._guard(self._compare("ule", excess, self._integer(MOST_TURNS - least)))

    def require_independence(self, lanes: int) -> None:
        for extension in self._extensions:
            self._test(self._does_not_wrap(extension))
        for index, later in enumerate(self.references):
            for earlier in self.references[:index]:
                if (earlier.is_store or later.is_store) and not self._are_apart(earlier, later):
                    self._keep_order(earlier, later, lanes)
        if len(self._tests) > _MOST_TESTS:
            raise Unfit
        if self._tests:
            condition = self._tests[0]
            for test in self._tests[1:]:
                condition = self.scalars.emit("and", "i32", [condition, test])
            self._guard(condition)

    def _rely_on(self, form: Form) -> None:
        self._extensions += [each for each in form.extensions if each not in self._extensions]

    def _is_made_anyway(self, load: Reference) -> bool:
        """Whether every turn touches the bytes. If so, the load takes over that address."""
        for other in self.references:
            is_same = other.size == load.size and other.form.distance_to(load.form) == 0
            if is_same and other.instruction not in self._nest.guessed:
                load.pointer = other.pointer
                return True
        return False

    def _exit_test(self) -> tuple[Op, int, int]:
        """The comparison that holds when the loop goes round."""
        nest = self._nest
        condition = nest.branch.arguments[0]
        test = nest.definitions.get(condition)
        op: Op = "ne"
        left, right = condition, nest.pool.integer("i32", 0)
        if test is not None and test.op in NEGATED and test.op[0] != "f":
            op = test.op
            left, right = test.arguments
        op = op if nest.repeats_if_true else NEGATED[op]
        form = self._strides.of(left)
        if form is not None and form.stride == 0:
            return SWAPPED[op], right, left
        return op, left, right

    def _count_turns(self) -> int:
        op, left, right = self._exit_test()
        moving, fixed = self._strides.of(left), self._strides.of(right)
        if moving is None or fixed is None or moving.is_inner or not fixed.is_invariant():
            raise Unfit
        self._rely_on(moving)
        self._rely_on(fixed)
        step = abs(moving.stride)
        is_towards_bound = op == "ne" or op[1] == ("l" if moving.stride > 0 else "g")
        if step.bit_count() != 1 or not is_towards_bound:
            raise Unfit
        scalars = self.scalars
        ends = [self.first.value(left), self.first.value(right)]
        is_narrow = self._nest.function.value_types[left] == "i32"
        if op != "ne" and is_narrow:
            # A distance below zero then gives too few turns, or too many, for the guard.
            ends = [scalars.emit("sext" if op[0] == "s" else "zext", "i64", [end]) for end in ends]
        elif op != "ne":
            self._guard(self._compare(op, ends[0], ends[1]))
        low, high = ends if moving.stride > 0 else ends[::-1]
        distance = scalars.difference(high, low)
        if op == "ne" and is_narrow:
            distance = scalars.emit("zext", "i64", [distance])
        extra = step if op == "ne" else 2 * step - 1 if op[2] == "t" else 2 * step
        return scalars.with_number("lshr", scalars.plus(distance, extra), step.bit_length() - 1)

    def _does_not_wrap(self, extension: Instruction) -> int:
        scalars, form = self.scalars, self._strides.of(extension.result)
        assert form is not None
        start = self.first.value(extension.result)
        last = scalars.advanced(start, form.stride, scalars.plus(self.turns, -1))
        again = scalars.emit(extension.op, "i64", [scalars.emit("trunc", "i32", [last])])
        return self._compare("eq", again, last)

    def _are_apart(self, earlier: Reference, later: Reference) -> bool:
        one, other = earlier.form.origin, later.form.origin
        addresses = self._addresses
        if one != other and one != NO_VALUE and other != NO_VALUE:
            if addresses.is_named(one) and addresses.is_named(other):
                return True
            if addresses.is_private(one) or addresses.is_private(other):
                return True
        if tags_conflict(earlier.alias_tag, later.alias_tag):
            return False
        # Tags let a load go ahead of a store, but memory may change its type after a load.
        only_load_goes_ahead = not earlier.is_store or later.form.is_invariant()
        is_secluded = SECLUDED_ALIAS in (earlier.alias_tag, later.alias_tag)
        return is_secluded or (only_load_goes_ahead and len(self._nest.stages) == 1)

    def _keep_order(self, earlier: Reference, later: Reference, lanes: int) -> None:
        if earlier.form.is_inner or later.form.is_inner:
            raise Unfit
        stride, span = earlier.form.stride, earlier.size * lanes
        are_alike = stride == later.form.stride and earlier.size == later.size
        distance = earlier.form.distance_to(later.form) if are_alike else None
        is_flat = len(self._nest.stages) == 1
        if distance is not None:
            ahead = distance if stride > 0 else -distance
            if 0 < (ahead if is_flat else abs(ahead)) < span:
                raise Unfit
            lead = ahead if later.is_store else -ahead
            if earlier.is_store != later.is_store and 0 < lead < _STORES_IN_FLIGHT and lead % 16:
                raise Unfit
        elif are_alike and is_flat:
            ends = [self.first.value(later.pointer), self.first.value(earlier.pointer)]
            gap = self.scalars.difference(ends[stride < 0], ends[stride > 0])
            self._test(self._compare("uge", self.scalars.plus(gap, -1), self._integer(span - 1)))
        else:
            (one, one_size), (other, other_size) = self._extent(earlier), self._extent(later)
            self._test(self._compare("uge", self.scalars.difference(other, one), one_size))
            self._test(self._compare("uge", self.scalars.difference(one, other), other_size))

    def _extent(self, reference: Reference) -> tuple[int, int]:
        """The lowest address that it touches in all the turns, and how many bytes."""
        scalars, stride = self.scalars, reference.form.stride
        lowest = self.first.value(reference.pointer)
        if stride == 0:
            return lowest, self._integer(reference.size)
        if stride < 0:
            lowest = scalars.advanced(lowest, stride, scalars.plus(self.turns, -1))
        return lowest, scalars.with_number("mul", self.turns, abs(stride))

    def _test(self, condition: int) -> None:
        if self._is_open(condition):
            self._tests.append(condition)

    def _guard(self, condition: int) -> None:
        if self._is_open(condition):
            self.guards.append(Guard(self.scalars.code, condition))
            self.scalars.code = []

    def _is_open(self, condition: int) -> bool:
        """Whether only the running program can tell if a condition holds."""
        known = self._nest.number(condition)
        if known == 0:
            raise Unfit
        return known is None

    def _compare(self, op: Op, left: int, right: int) -> int:
        return self.scalars.emit(op, "i32", [left, right])

    def _integer(self, number: int) -> int:
        return self._nest.pool.integer("i64", number)
