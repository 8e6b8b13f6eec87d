"""Full unrolling of innermost loops.

The latch must compare a counter of constant start and step with a constant, so the turns are
counted by running that test. The earlier turns are copies, and the loop's own blocks serve as the
last. What the copies define reaches the code after the loop through the stack, if they can leave
early. Indices become constants, which lets `promote` split small arrays.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Block, Function, Phi, Terminator
from c89.core.kit.folding import SWAPPED, chosen_target, fold
from c89.core.kit.inner_loops import InnerLoop, find_inner_loops
from c89.core.kit.ir_copying import copy_instructions, copy_terminator, pass_through_stack
from c89.core.kit.ir_editing import end_with_jump, reorder_blocks

_MOST_TURNS: Final = 8
_MOST_COPIED_PER_LOOP: Final = 120
_MOST_COPIED: Final = 600


def unroll_loops(function: Function, flow: ControlFlow) -> bool:
    """Returns whether it unrolled any."""
    count, room = len(function.blocks), _MOST_COPIED
    copies: dict[int, range] = {}
    versions: dict[int, dict[int, int]] = {}
    for loop in find_inner_loops(function, flow):
        if loop.has_call:
            continue
        # The copies of a loop that leads straight here may have become further ways in.
        if any(len(phi.incoming) > 2 for phi in function.blocks[loop.header].phis):
            continue
        turns = _count_turns(function, loop)
        growth = (turns - 1) * _size(function, loop)
        if turns and growth <= min(room, _MOST_COPIED_PER_LOOP):
            room -= growth
            first = len(function.blocks)
            _unroll(function, loop, turns, versions)
            copies[loop.header] = range(first, len(function.blocks))
    if not copies:
        return False
    if versions:
        pass_through_stack(function, versions)
    order: list[int] = []
    for number in range(count):
        order += copies.get(number, range(0))
        order.append(number)
    reorder_blocks(function, order)
    return True


def _size(function: Function, loop: InnerLoop) -> int:
    edges = sum([len(function.blocks[number].terminator.targets) for number in loop.blocks])
    return edges + len([item for item in loop.instructions if item.op != "offset"])


def _count_turns(function: Function, loop: InnerLoop) -> int:
    """How often the latch is met if nothing leaves earlier, or 0 if unknown or too often."""
    branch, constants = function.blocks[loop.latch].terminator, function.constants
    test = loop.definitions.get(branch.arguments[0]) if branch.op == "branch" else None
    if test is None or test.op not in SWAPPED or test.arguments[1] not in constants:
        return 0
    for counter in loop.counters.values():
        is_tested = test.arguments[0] in (counter.update.result, counter.phi.result)
        if not is_tested or counter.start not in constants or counter.step not in constants:
            continue
        type, value = function.value_types[counter.start], constants[counter.start]
        for turn in range(1, _MOST_TURNS + 1):
            following = fold("add", type, type, [value, constants[counter.step]])
            if following is None:
                return 0
            tested = value if test.arguments[0] == counter.phi.result else following
            outcome = fold(test.op, "i32", type, [tested, constants[test.arguments[1]]])
            if outcome is None:
                return 0
            if chosen_target(branch, outcome.number) != loop.header:
                return turn
            value = following
    return 0


def _unroll(
    function: Function, loop: InnerLoop, turns: int, versions: dict[int, dict[int, int]]
) -> None:
    blocks = function.blocks
    inside = set(loop.blocks)
    leaves_early = any(
        target not in inside
        for number in loop.blocks[:-1]
        for target in blocks[number].terminator.targets
    )
    phis = blocks[loop.header].phis
    source = loop.entry
    for _ in range(turns - 1):
        numbers = {old: len(blocks) + place for place, old in enumerate(loop.blocks)}
        entry = blocks[source].terminator
        first = numbers[loop.header]
        entry.targets = [first if old == loop.header else old for old in entry.targets]
        renamed: dict[int, int] = {}
        for number in loop.blocks:
            _copy_block(function, loop, number, numbers, renamed)
            if leaves_early:
                _note_versions(blocks[number], number, numbers[number], renamed, versions)
        for phi, copy in zip(phis, blocks[first].phis, strict=True):
            copy.incoming = {source: phi.incoming.pop(source)}
            carried = phi.incoming[loop.latch]
            phi.incoming[numbers[loop.latch]] = renamed.get(carried, carried)
        source = numbers[loop.latch]
    targets = blocks[loop.latch].terminator.targets
    end_with_jump(function, loop.latch, targets[1 if targets[0] == loop.header else 0])


def _copy_block(
    function: Function,
    loop: InnerLoop,
    number: int,
    numbers: dict[int, int],
    renamed: dict[int, int],
) -> None:
    """Append one turn's copy of a block. The header's phis are left empty."""
    block = function.blocks[number]
    phis: list[Phi] = []
    for phi in block.phis:
        renamed[phi.result] = function.new_value(function.value_types[phi.result])
        phis.append(Phi(renamed[phi.result], {}))
        if number != loop.header:
            for source, value in phi.incoming.items():
                phis[-1].incoming[numbers[source]] = renamed.get(value, value)
    code = copy_instructions(function, block.instructions, renamed)
    if number == loop.latch:
        end = Terminator("jump", [], [loop.header], block.terminator.location)
    else:
        end = copy_terminator(block.terminator, renamed)
        for target in set(end.targets).difference(numbers):
            for phi in function.blocks[target].phis:
                value = phi.incoming[number]
                phi.incoming[numbers[number]] = renamed.get(value, value)
        end.targets = [numbers.get(target, target) for target in end.targets]
    function.blocks.append(Block(phis, code, end))


def _note_versions(
    block: Block,
    number: int,
    copy: int,
    renamed: dict[int, int],
    versions: dict[int, dict[int, int]],
) -> None:
    results = [phi.result for phi in block.phis] + [item.result for item in block.instructions]
    for value in results:
        if value in renamed:
            versions.setdefault(value, {number: value})[copy] = renamed[value]
