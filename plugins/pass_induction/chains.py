"""Shortens the chain by which a turn waits for the one before.

In `min(min(a, x), b)`, where only `x` comes from the last turn, `a` and `b` are compared first. The
rows of an edit distance, and of many other tables, are filled at the pace of this chain.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Function, Instruction, Phi
from c89.contracts.ir_ops import Op
from c89.core.kit.folding import SWAPPED
from c89.core.kit.inner_loops import InnerLoop
from c89.core.kit.ir_values import count_uses

_STRICT: Final[dict[Op, Op]] = {
    "slt": "slt",
    "sle": "slt",
    "sgt": "sgt",
    "sge": "sgt",
    "ult": "ult",
    "ule": "ult",
    "ugt": "ugt",
    "uge": "ugt",
}


def shorten_chains(function: Function, loops: list[InnerLoop]) -> None:
    uses: list[int] = []
    for loop in loops:
        if sum([item.op == "select" for item in loop.instructions]) < 2:
            continue
        uses = uses or count_uses(function)
        late = {phi.result for phi in function.blocks[loop.header].phis if _is_chosen(loop, phi)}
        for number in loop.blocks:
            block = function.blocks[number]
            code: list[Instruction] = []
            for instruction in block.instructions:
                if instruction.op == "select":
                    code += _regroup(function, loop, instruction, late, uses)
                if any(value in late for value in instruction.arguments):
                    late.add(instruction.result)
                code.append(instruction)
            block.instructions = code


def _is_chosen(loop: InnerLoop, phi: Phi) -> bool:
    definition = loop.definitions.get(phi.incoming[loop.latch])
    return definition is not None and definition.op == "select"


def _extreme(loop: InnerLoop, value: int) -> Op | None:
    """If the value is the lesser or greater of its select's arms, the order by which it wins."""
    select = loop.definitions.get(value)
    test = loop.definitions.get(select.arguments[0]) if select and select.op == "select" else None
    if select is None or test is None or test.op not in _STRICT:
        return None
    if test.arguments == select.arguments[1:]:
        return _STRICT[test.op]
    return SWAPPED[_STRICT[test.op]] if test.arguments[::-1] == select.arguments[1:] else None


def _regroup(
    function: Function, loop: InnerLoop, outer: Instruction, late: set[int], uses: list[int]
) -> list[Instruction]:
    """Rewrite `outer` if that pays. Returns the code that it then needs before it."""
    op = _extreme(loop, outer.result)
    first, other = outer.arguments[1:] if outer.arguments[1] in late else outer.arguments[:0:-1]
    inner = loop.definitions.get(first)
    if op is None or inner is None or other in late or _extreme(loop, first) != op:
        return []
    slow, fast = inner.arguments[1:] if inner.arguments[1] in late else inner.arguments[:0:-1]
    # The outer select and its test must be all that need the inner one.
    if slow not in late or fast in late or uses[first] != 2 or uses[outer.arguments[0]] != 1:
        return []
    early, type = function.new_value("i32"), function.value_types[first]
    best, last = function.new_value(type), function.new_value("i32")
    outer.arguments = [last, slow, best]
    return [
        Instruction(op, early, [fast, other], outer.location),
        Instruction("select", best, [early, fast, other], outer.location),
        Instruction(op, last, [slow, best], outer.location),
    ]
