"""How many turns an inner loop takes, if it leaves only by its latch."""

from __future__ import annotations

from c89.contracts.ir import NO_VALUE, Function
from c89.core.kit.inner_loops import Counter, InnerLoop
from c89.core.kit.loops import staying_test
from c89.plugins.pass_induction.linear import Builder


def count_repeats(function: Function, loop: InnerLoop, builder: Builder) -> int:
    """How often it goes back to its header, as an i64, or NO_VALUE."""
    branch = function.blocks[loop.latch].terminator
    test = loop.definitions.get(branch.arguments[0]) if branch.op == "branch" else None
    for counter in [*loop.counters.values(), *loop.cursors.values()]:
        counts = counter.phi.result, counter.update.result
        found = staying_test(branch, test, loop.header, counts)
        if (
            branch.op == "branch"
            and branch.arguments[0] in counts
            and branch.targets[1] != loop.header
        ):
            found = "ne", branch.arguments[0], builder.compute("trunc", "i32", [builder.integer(0)])
        if found is None:
            continue
        op, tested, bound = found
        if bound in loop.definitions or not _reaches(counter, op, builder.number(bound), builder):
            return NO_VALUE
        type, step = function.value_types[bound], builder.number(counter.step) or 0
        first = counter.start
        if type == "ptr":
            type = "i64"
            first, bound = [builder.compute("bitcast", type, [value]) for value in (first, bound)]
        if tested != counter.phi.result:
            first = builder.compute("add", type, [first, counter.step])
        # Read as unsigned, the distance is exact whenever the first test holds.
        count = builder.compute("sub", type, [bound, first] if step > 0 else [first, bound])
        count = count if type == "i64" else builder.compute("zext", "i64", [count])
        if op == "ne":
            return _divided(count, abs(step), builder)
        one = builder.integer(1)
        if op.endswith("e") or abs(step) > 1:
            count = count if op.endswith("e") else builder.binary("sub", count, one)
            count = builder.binary("add", _divided(count, abs(step), builder), one)
        holds = builder.compute(op, "i32", [first, bound])
        return builder.choose(holds, count, builder.integer(0))
    return NO_VALUE


def _divided(count: int, step: int, builder: Builder) -> int:
    if step & (step - 1):
        return builder.compute("udiv", "i64", [count, builder.integer(step)])
    places = builder.integer(step.bit_length() - 1)
    return count if step == 1 else builder.compute("lshr", "i64", [count, places])


def _reaches(counter: Counter, op: str, bound: int | None, builder: Builder) -> bool:
    """Whether the counter comes to fail the test without going round."""
    step = builder.number(counter.step) or 0
    # In C a pointer stays within its object.
    is_pointer = counter.update.op == "offset"
    if op == "ne":
        return abs(step) == 1 or (is_pointer and step != 0)
    if op == "eq" or step == 0 or (step > 0) != (op[1] == "l"):
        return False
    if (op[0] == "s" and counter.update.no_wrap) or (op[0] == "u" and is_pointer):
        return True
    if op[2] == "t":
        return abs(step) == 1
    return op[0] == "u" and abs(step) == 1 and bound is not None and bound > 0
