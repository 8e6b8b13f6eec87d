"""Clean-up of the control flow: decided branches, threading, merging, and the layout.

Blocks keep their order, which follows the source, except that those that never return go last.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Block, Constant, Function, Instruction, Terminator
from c89.core.kit.folding import chosen_target
from c89.core.kit.ir_editing import (
    end_with_jump,
    remove_unreachable_blocks,
    rename_predecessor,
    reorder_blocks,
)
from c89.core.kit.ir_values import replace_values
from c89.plugins.pass_clean_cfg.threading import thread_edges

_MOST_ROUNDS: Final = 3


def clean(function: Function, flow: ControlFlow) -> bool:
    """Returns whether any edge changed."""
    if len(function.blocks) == 1:
        return False
    # Blocks are held by identity here, because each round numbers them afresh.
    order = [function.blocks[number] for number in flow.order]
    headers = {function.blocks[loop.header] for loop in flow.loops}
    changed = _tidy(function, False)
    for _ in range(_MOST_ROUNDS):
        if not thread_edges(function, order, headers):
            break
        changed = _tidy(function, True)
    return _move_dead_ends_last(function) or changed


def _tidy(function: Function, changed: bool) -> bool:
    for number in range(len(function.blocks)):
        if _decide_terminator(function, number):
            changed = True
    if changed:
        remove_unreachable_blocks(function)
    return _merge_blocks(function) or changed


def _decide_terminator(function: Function, number: int) -> bool:
    block = function.blocks[number]
    terminator = block.terminator
    targets = terminator.targets
    if not targets or not terminator.arguments:
        return False
    constant = function.constants.get(terminator.arguments[0])
    if constant is not None:
        end_with_jump(function, number, chosen_target(terminator, constant.number))
        return True
    if targets.count(targets[0]) == len(targets):
        end_with_jump(function, number, targets[0])
        return True
    return terminator.op == "switch" and _trim_switch(function, block)


def _trim_switch(function: Function, block: Block) -> bool:
    """Drop the cases that go where the default does. One case alone makes a branch."""
    switch = block.terminator
    cases, default = switch.cases or [], switch.targets[-1]
    kept = [index for index in range(len(cases)) if switch.targets[index] != default]
    switch.cases = [cases[index] for index in kept]
    switch.targets = [switch.targets[index] for index in kept] + [default]
    if len(kept) > 1:
        return len(kept) < len(cases)
    value = switch.arguments[0]
    case = function.new_value(function.value_types[value])
    function.constants[case] = Constant("integer", cases[kept[0]])
    test = Instruction("eq", function.new_value("i32"), [value, case], switch.location)
    block.instructions.append(test)
    block.terminator = Terminator("branch", [test.result], switch.targets, switch.location)
    return True


def _merge_blocks(function: Function) -> bool:
    """Append to each block those that only its jump leads to."""
    blocks = function.blocks
    entries = [0] * len(blocks)
    for block in blocks:
        for target in block.terminator.targets:
            entries[target] += 1
    is_appended = [False] * len(blocks)
    for block in blocks:
        if block.terminator.op == "jump" and entries[block.terminator.targets[0]] == 1:
            is_appended[block.terminator.targets[0]] = True
    if not any(is_appended):
        return False
    replacements: dict[int, int] = {}
    heads = [number for number in range(len(blocks)) if not is_appended[number]]
    for head in heads:
        block, last = blocks[head], head
        while block.terminator.op == "jump" and is_appended[block.terminator.targets[0]]:
            following = blocks[block.terminator.targets[0]]
            for phi in following.phis:
                replacements[phi.result] = phi.incoming[last]
            last = block.terminator.targets[0]
            block.instructions += following.instructions
            block.terminator = following.terminator
        if last != head:
            rename_predecessor(function, block.terminator.targets, last, head)
    reorder_blocks(function, heads)
    replace_values(function, replacements)
    return True


def _move_dead_ends_last(function: Function) -> bool:
    ordinary = [0]
    dead_ends: list[int] = []
    for number in range(1, len(function.blocks)):
        is_dead_end = function.blocks[number].terminator.op == "unreachable"
        (dead_ends if is_dead_end else ordinary).append(number)
    if not dead_ends or dead_ends[0] > ordinary[-1]:
        return False
    reorder_blocks(function, ordinary + dead_ends)
    return True
