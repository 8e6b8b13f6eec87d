"""Values of the form `base + factor * counter`, where base and factor are invariant in a loop.

The form is worked out in 64 bits. A 32-bit operation takes part only if it cannot wrap, for then
extending its operands gives what extending its result does.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import NO_VALUE, Function, Instruction
from c89.contracts.ir_ops import Op, ValueType
from c89.core.kit.folding import fold
from c89.core.kit.inner_loops import Counter, InnerLoop
from c89.core.kit.ir_editing import ConstantPool
from c89.core.kit.ir_values import find_definitions
from c89.core.kit.loops import staying_test

_DEEPEST: Final = 10
_LINEAR: Final = frozenset(["add", "sub", "mul", "shl", "offset", "sext", "zext"])


@final
class Builder:
    """Collects 64-bit code for a preheader. It folds constants, and computes nothing twice."""

    def __init__(self, function: Function, pool: ConstantPool) -> None:
        self._function = function
        self._pool = pool
        self._known: dict[tuple[str, int, int, int], int] = {}
        self.code: list[Instruction] = []

    def integer(self, number: int) -> int:
        return self._pool.integer("i64", number)

    def number(self, value: int) -> int | None:
        constant = self._function.constants.get(value)
        return constant.number if constant is not None and constant.kind == "integer" else None

    def widened(self, value: int) -> int:
        if self._function.value_types[value] != "i32":
            return value
        return self.compute("sext", "i64", [value])

    def binary(self, op: Op, left: int, right: int) -> int:
        """`op` is add, sub, mul or offset."""
        first, second = self.number(left), self.number(right)
        if first is not None and op != "offset":
            if second is not None:
                total = first + second if op == "add" else first - second
                return self.integer(first * second if op == "mul" else total)
            if op != "sub":
                return self.binary(op, right, left)
        if second == (1 if op == "mul" else 0):
            return left
        if second == 0:
            return right
        return self.compute(op, "ptr" if op == "offset" else "i64", [left, right])

    def choose(self, condition: int, first: int, second: int) -> int:
        number = self.number(condition)
        if number is not None:
            return first if number else second
        return self.compute("select", "i64", [condition, first, second])

    def compute(self, op: Op, type: ValueType, operands: list[int]) -> int:
        function = self._function
        if type != "ptr" and all(self.number(value) is not None for value in operands):
            constants = [function.constants[value] for value in operands]
            folded = fold(op, type, function.value_types[operands[0]], constants)
            if folded is not None:
                return self._pool.integer(type, folded.number)
        key = (op, operands[0], operands[len(operands) // 2], operands[-1])
        if key not in self._known:
            self._known[key] = function.new_value(type)
            self.code.append(Instruction(op, self._known[key], operands))
        return self._known[key]


@final
class Signs:
    """Tells which `zext` is as good as a `sext`, as `simplify` makes one of the other."""

    def __init__(self, function: Function, flow: ControlFlow) -> None:
        self._constants = function.constants
        self._definitions = find_definitions(function)
        self._blocks = function.blocks
        self._predecessors = flow.predecessors
        self._phis = {
            phi.result: (phi, number)
            for number, block in enumerate(function.blocks)
            for phi in block.phis
        }

    def is_non_negative(self, value: int) -> bool:
        """Whether it is made from such constants and tested values, by steps that keep the sign."""
        pending, seen = [value], {value}
        while pending:
            sources = self._sources(pending.pop())
            if sources is None or len(seen) + len(sources) > 2 * _DEEPEST:
                return False
            pending += [source for source in sources if source not in seen]
            seen.update(sources)
        return True

    def _sources(self, value: int) -> list[int] | None:
        constant = self._constants.get(value)
        if constant is not None:
            return [] if constant.kind == "integer" and constant.number >= 0 else None
        if value in self._phis:
            phi, number = self._phis[value]
            if len(phi.incoming) > _DEEPEST:
                return None
            edges = phi.incoming.items()
            return [item for source, item in edges if not self._is_guarded(item, source, number)]
        definition = self._definitions[value] if value < len(self._definitions) else None
        if definition is None:
            return None
        if definition.op == "and":
            return definition.arguments[1:]
        keeps_sign = definition.no_wrap and definition.op in ("add", "mul", "shl")
        return definition.arguments if keeps_sign else None

    def _is_guarded(self, value: int, source: int, target: int) -> bool:
        """Whether the edge is taken only if the value is not negative."""
        if self._blocks[source].terminator.op == "jump" and len(self._predecessors[source]) == 1:
            source, target = self._predecessors[source][0], source
        branch = self._blocks[source].terminator
        test = self._definitions[branch.arguments[0]] if branch.op == "branch" else None
        found = staying_test(branch, test, target, (value, value))
        bound = None if found is None else self._constants.get(found[2])
        if found is None or bound is None or bound.kind != "integer":
            return False
        return found[0] in ("sgt", "sge") and bound.number >= (-1 if found[0] == "sgt" else 0)


@final
class Form:
    """`counter` is NO_VALUE for an invariant. `cost` counts what the loop spends on the value."""

    def __init__(self, counter: int, base: int, factor: int, cost: int) -> None:
        self.counter = counter
        self.base = base
        self.factor = factor
        self.cost = cost

    def first(self, counter: Counter, builder: Builder) -> int:
        """What an address of this form is in the first turn."""
        skipped = builder.binary("mul", self.factor, builder.widened(counter.start))
        return builder.binary("offset", self.base, skipped)


@final
class Forms:
    def __init__(self, function: Function, loop: InnerLoop, builder: Builder, signs: Signs) -> None:
        self._types = function.value_types
        self._latch = function.blocks[loop.latch].terminator
        self._loop = loop
        self._builder = builder
        self._signs = signs
        self._known: dict[int, Form | None] = {}

    def of(self, value: int, depth: int = 0) -> Form | None:
        if value not in self._known:
            self._known[value] = self._find(value, depth) if depth < _DEEPEST else None
        return self._known[value]

    def _find(self, value: int, depth: int) -> Form | None:
        builder, is_narrow = self._builder, self._types[value] == "i32"
        if value not in self._loop.definitions:
            return Form(NO_VALUE, builder.widened(value), builder.integer(0), 0)
        counter = self._loop.counters.get(value)
        if counter is not None and (counter.update.no_wrap or not is_narrow):
            return Form(value, builder.integer(0), builder.integer(1), 0)
        definition = self._loop.definitions[value]
        if definition is None or definition.op not in _LINEAR:
            return None
        if is_narrow and not definition.no_wrap:
            return None
        operand = definition.arguments[0]
        if definition.op == "zext" and self._counts_up_unsigned(operand):
            return Form(operand, builder.integer(0), builder.integer(1), 0)
        if definition.op == "zext" and not self._signs.is_non_negative(operand):
            return None
        left = self.of(operand, depth + 1)
        if left is None or len(definition.arguments) == 1:
            return left
        right = self.of(definition.arguments[1], depth + 1)
        return None if right is None else self._combine(definition, left, right)

    def _counts_up_unsigned(self, value: int) -> bool:
        """Whether it is a counter that steps by 1 from a small start, and stops before it wraps."""
        loop, builder, branch = self._loop, self._builder, self._latch
        counter = loop.counters.get(value)
        start = None if counter is None else builder.number(counter.start)
        if counter is None or start is None or start < 0 or builder.number(counter.step) != 1:
            return False
        test = loop.definitions.get(branch.arguments[0]) if branch.op == "branch" else None
        found = staying_test(branch, test, loop.header, (value, counter.update.result))
        return found is not None and found[0] == "ult"

    def _combine(self, definition: Instruction, left: Form, right: Form) -> Form | None:
        builder, op = self._builder, definition.op
        cost = left.cost + right.cost
        if op == "shl":
            places = builder.number(definition.arguments[1])
            if places is None or not 0 <= places < 31:
                return None
            is_scale = places <= 3 and self._types[definition.result] == "i64"
            return self._scaled(left, builder.integer(1 << places), cost + (0 if is_scale else 1))
        if op == "mul":
            if left.counter == NO_VALUE:
                left, right = right, left
            return self._scaled(left, right.base, cost + 2) if right.counter == NO_VALUE else None
        if NO_VALUE not in (left.counter, right.counter) and left.counter != right.counter:
            return None
        base = builder.binary(op, left.base, right.base)
        factor = builder.binary("sub" if op == "sub" else "add", left.factor, right.factor)
        is_addressing = op == "offset" and left.counter == NO_VALUE
        counter = right.counter if left.counter == NO_VALUE else left.counter
        return Form(counter, base, factor, cost + (0 if is_addressing else 1))

    def _scaled(self, form: Form, scale: int, cost: int) -> Form:
        base = self._builder.binary("mul", form.base, scale)
        return Form(form.counter, base, self._builder.binary("mul", form.factor, scale), cost)
