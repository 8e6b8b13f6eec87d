"""Finds the calls that can be jumps: they need no stack, and give what the function returns."""

from __future__ import annotations

from c89.contracts.ir import Block, Instruction
from c89.plugins.x86_asm.isel.abi import Convention
from c89.plugins.x86_asm.isel.selector import Selector


def find_tail_calls(selector: Selector) -> dict[int, int]:
    """For each block that ends in one, the index of the call."""
    function, facts = selector.function, selector.facts
    result = function.signature.result
    # An aggregate result has still to be copied after the last call.
    if (
        selector.level < 2
        or facts.has_alloca
        or facts.starts_varargs
        or function.calls_setjmp
        or (result is not None and result.aggregate is not None)
        or any(passed.aggregate is not None for passed in function.signature.parameters)
    ):
        return {}
    last_actions = [_last_action(block) for block in function.blocks]
    found: dict[int, int] = {}
    for number, block in enumerate(function.blocks):
        if facts.has_call[number]:
            returned = _returned_after(function.blocks, number, last_actions)
            if _can_jump(block.instructions[last_actions[number]], returned):
                found[number] = last_actions[number]
    if found and function.stack_objects:
        for number in _exposed_blocks(selector):
            found.pop(number, 0)
    return found


def _last_action(block: Block) -> int:
    index = len(block.instructions) - 1
    while index >= 0 and block.instructions[index].op == "lifetime_end":
        index -= 1
    return index


def _returned_after(blocks: list[Block], number: int, last_actions: list[int]) -> list[int] | None:
    """What is returned straight after a block, or None if more happens first."""
    end = blocks[number].terminator
    if end.op != "jump":
        return end.arguments if end.op == "return" else None
    target = blocks[end.targets[0]]
    if target.terminator.op != "return" or last_actions[end.targets[0]] >= 0:
        return None
    passed = {phi.result: phi.incoming[number] for phi in target.phis}
    return [passed.get(value, value) for value in target.terminator.arguments]


def _can_jump(call: Instruction, returned: list[int] | None) -> bool:
    if call.op != "call" or call.signature is None or returned not in ([], [call.result]):
        return False
    result = call.signature.result
    if result is not None and (result.aggregate is not None or result.type == "f80"):
        return False
    return Convention(call.signature).stack_size == 0


def _exposed_blocks(selector: Selector) -> set[int]:
    """Those by whose end there may be a pointer into the frame, which a callee could use."""
    function = selector.function
    addresses = {value for value, each in function.constants.items() if each.kind == "stack"}
    pending: list[int] = []
    for number, block in enumerate(function.blocks):
        named: list[int] = []
        for phi in block.phis:
            named.extend(phi.incoming.values())
        for instruction in block.instructions:
            if instruction.op != "lifetime_start" and instruction.op != "lifetime_end":
                named.extend(instruction.arguments)
        if not addresses.isdisjoint(named):
            pending.append(number)
    exposed = set(pending)
    while pending:
        for successor in selector.flow.successors[pending.pop()]:
            if successor not in exposed:
                exposed.add(successor)
                pending.append(successor)
    return exposed
