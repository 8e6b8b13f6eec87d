"""Two branches that test one value against both ends of an interval become one.

The first branch gets the whole test, and the second a constant, so that the edges stay as they are
until `clean_cfg` sees them.
"""

from __future__ import annotations

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Block, Function
from c89.core.kit.folding import NEGATED
from c89.plugins.pass_simplify.ranges import Range, whole_range
from c89.plugins.pass_simplify.rewriter import Rewriter


def merge_bounds(code: Rewriter, function: Function, flow: ControlFlow, number: int) -> None:
    """Block `number` has just been simplified, and ends in a branch."""
    block = function.blocks[number]
    if len(block.instructions) != 1 or len(flow.predecessors[number]) != 1:
        return
    source = flow.predecessors[number][0]
    first = function.blocks[source]
    outer, inner = first.terminator, block.terminator
    if outer.op != "branch" or block.instructions[0].result != inner.arguments[0]:
        return
    way_in = outer.targets.index(number)
    outside = outer.targets[1 - way_in]
    if outside == number or inner.targets.count(outside) != 1:
        return
    way_on = 1 - inner.targets.index(outside)
    one, other = _bound(code, first, way_in), _bound(code, block, way_on)
    if one is None or other is None or one[0] != other[0]:
        return
    if any(phi.incoming[source] != phi.incoming[number] for phi in function.blocks[outside].phis):
        return
    low, high = max(one[1][0], other[1][0]), min(one[1][1], other[1][1])
    if low > high or (low, high) in (one[1], other[1]):
        return
    code.output, code.location, code.ranges.block = first.instructions, outer.location, source
    distance = code.with_number("add", one[0], -low)
    outer.arguments[0] = code.with_number("ule" if way_in == 0 else "ugt", distance, high - low)
    inner.arguments[0] = code.integer("i32", 1 - way_on)


def _bound(code: Rewriter, block: Block, way: int) -> tuple[int, Range] | None:
    """A value, and the signed range in which it lies exactly if the branch goes that way."""
    test = code.definition(block.terminator.arguments[0])
    if test is None or test.op not in ("slt", "sle", "sgt", "sge"):
        return None
    value, limit = test.arguments[0], code.number(test.arguments[1])
    if limit is None or value in code.constants or code.types[value] == "ptr":
        return None
    op = test.op if way == 0 else NEGATED[test.op]
    low, high = whole_range(code.types[value])
    margin = 1 if op[2] == "t" else 0
    return value, (low, limit - margin) if op[1] == "l" else (limit + margin, high)
