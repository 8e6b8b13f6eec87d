"""Tail recursion becomes a jump back to the start, where phis take the parameters' place.

`return x + f(y)` counts too: a further phi sums the terms, and every return adds that sum. So does
a product, in a function that has no such sum. Integers wrap round, so the order does not matter.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import Target
from c89.contracts.ir import NO_VALUE, Block, Function, Instruction, Phi, Terminator
from c89.contracts.ir_ops import Op
from c89.core.kit.calls import calls_alloca, direct_callee, fits_callee, may_be_replaced
from c89.core.kit.ir_editing import (
    ConstantPool,
    remove_unreachable_blocks,
    reorder_blocks,
)


@final
class _TailCall:
    """The call at `index` in its block. The function returns its result `op` `term`, if any."""

    def __init__(self, block: int, index: int, term: int, op: Op = "add") -> None:
        self.block = block
        self.index = index
        self.term = term
        self.op = op


def loop_tail_calls(function: Function, target: Target) -> bool:
    """Returns whether there were any."""
    if not _can_reuse_frame(function) or may_be_replaced(function, target):
        return False
    found = [_find_tail_call(function, number) for number in range(len(function.blocks))]
    calls = [call for call in found if call is not None]
    has_sum = any(call.term != NO_VALUE and call.op == "add" for call in calls)
    calls = [call for call in calls if call.op == "add" or not has_sum]
    if not calls or calls_alloca(function):
        return False
    blocks = function.blocks
    entry = len(blocks)
    phis: list[Phi] = []
    for position, parameter in enumerate(function.parameters):
        function.parameters[position] = function.new_value(function.value_types[parameter])
        phis.append(Phi(parameter, {entry: function.parameters[position]}))
    for call in calls:
        block = blocks[call.block]
        for phi, value in zip(phis, block.instructions[call.index].arguments[1:]):
            phi.incoming[call.block] = value
        for following in block.terminator.targets:
            for phi in blocks[following].phis:
                del phi.incoming[call.block]
        block.terminator = Terminator("jump", [], [0], block.instructions[call.index].location)
        del block.instructions[call.index :]
    if any(call.term != NO_VALUE for call in calls):
        phis.append(_gather_terms(function, calls, entry, "add" if has_sum else "mul"))
    blocks[0].phis = phis
    blocks.append(Block([], [], Terminator("jump", [], [0], function.location)))
    reorder_blocks(function, [entry, *range(entry)])
    remove_unreachable_blocks(function)
    return True


def _can_reuse_frame(function: Function) -> bool:
    """A callee might have a pointer to a stack object or to an aggregate parameter."""
    signature = function.signature
    if function.stack_objects or function.calls_setjmp or signature.fixed_count is not None:
        return False
    passed = [*signature.parameters, signature.result]
    return all(item is None or item.aggregate is None for item in passed)


def _returned_values(function: Function, number: int) -> list[int] | None:
    """What the function returns, if it does nothing else after this block."""
    terminator = function.blocks[number].terminator
    if terminator.op != "jump":
        return terminator.arguments if terminator.op == "return" else None
    following = function.blocks[terminator.targets[0]]
    if following.instructions or following.terminator.op != "return":
        return None
    inputs = {phi.result: phi.incoming[number] for phi in following.phis}
    return [inputs.get(value, value) for value in following.terminator.arguments]


def _find_tail_call(function: Function, number: int) -> _TailCall | None:
    instructions = function.blocks[number].instructions
    returned = _returned_values(function, number) if instructions else None
    if returned is None:
        return None
    index, combining = len(instructions) - 1, None
    last = instructions[index]
    if index > 0 and last.op in ("add", "mul") and returned == [last.result]:
        index, combining = index - 1, last
    call = instructions[index]
    if direct_callee(function, call) != function.name or not fits_callee(call, function):
        return None
    if combining is None:
        return _TailCall(number, index, NO_VALUE) if returned in ([], [call.result]) else None
    terms = [value for value in combining.arguments if value != call.result]
    return _TailCall(number, index, terms[0], combining.op) if len(terms) == 1 else None


def _gather_terms(function: Function, calls: list[_TailCall], entry: int, op: Op) -> Phi:
    assert function.signature.result is not None
    type = function.signature.result.type
    neutral = ConstantPool(function).integer(type, 0 if op == "add" else 1)
    total = Phi(function.new_value(type), {entry: neutral})
    for call in calls:
        total.incoming[call.block] = (
            total.result
            if call.term == NO_VALUE
            else _append(function, function.blocks[call.block], op, [total.result, call.term])
        )
    for block in function.blocks:
        if block.terminator.op == "return":
            operands = [total.result, block.terminator.arguments[0]]
            block.terminator.arguments = [_append(function, block, op, operands)]
    return total


def _append(function: Function, block: Block, op: Op, operands: list[int]) -> int:
    result = function.new_value(function.value_types[operands[0]])
    block.instructions.append(Instruction(op, result, operands, block.terminator.location))
    return result
