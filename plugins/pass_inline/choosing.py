"""Which calls to inline.

Functions are taken bottom-up, so a callee's size includes what was inlined into it. Only a caller's
own calls are considered, so recursion unrolls by at most one level. Sizes count instructions.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_LOOP, CfgRequest, ControlFlow
from c89.contracts.host import Host
from c89.contracts.ir import Function, Instruction
from c89.contracts.passes import ModulePassRequest
from c89.core.kit.calls import calls_alloca, direct_callee, fits_callee, may_be_replaced
from c89.core.kit.frequencies import estimate_frequencies
from c89.core.kit.ir_editing import block_targets
from c89.plugins.pass_inline.references import References, drop_unreached
from c89.plugins.pass_inline.splicing import splice

# The largest callee: no dearer than its call, anywhere, in a loop or itself, declared `inline`, and
# called only here.
_TINY: Final = 6
_SMALL: Final = 20
_HOT: Final = 70
_HINTED: Final = 120
_ONLY_CALL: Final = 600
_BONUS_PER_CONSTANT: Final = 4

# A call that fewer of a loop's turns reach does not count as in the loop.
_COLDEST_SHARE: Final = 0.05

# How far a caller may grow: by its own size and this much more, up to a limit. And its frame.
_GROWTH: Final = 300
_LARGEST_CALLER: Final = 4000
_FRAME_GROWTH: Final = 512

# Up a chain of calls, each body is copied again at every link. This keeps the cost linear.
_MOST_NESTED: Final = 12


def inline_calls(request: ModulePassRequest, host: Host) -> None:
    module = request.module
    references = References(module)
    chooser = _Chooser(request, host, references.counts)
    functions = {function.name: function for function in module.functions}
    for name in references.postorder:
        if name in functions:
            chooser.visit(functions[name])
    drop_unreached(module)


def _size(function: Function) -> int:
    size = 0
    for block in function.blocks:
        size += len(block.terminator.targets) // 2
        for instruction in block.instructions:
            if instruction.op == "call":
                size += 1 + len(instruction.arguments)
            elif instruction.op != "offset":
                size += 1
    return size


def _frame_size(function: Function) -> int:
    aggregates = [passed.aggregate for passed in function.signature.parameters]
    copies = sum([aggregate.size for aggregate in aggregates if aggregate is not None])
    return copies + sum([item.size for item in function.stack_objects])


@final
class _Callee:
    """`nesting` counts the levels of calls that were inlined into it."""

    def __init__(self, function: Function, nesting: int) -> None:
        self.function = function
        self.nesting = nesting
        self.size = _size(function)
        self.frame_size = _frame_size(function)


@final
class _Chooser:
    def __init__(self, request: ModulePassRequest, host: Host, counts: dict[str, int]) -> None:
        self._request = request
        self._host = host
        self._counts = counts
        self._callees: dict[str, _Callee] = {}

    def visit(self, function: Function) -> None:
        if function.calls_setjmp:
            return
        can_be_inlined = self._can_be_inlined(function)
        if can_be_inlined:
            self._callees[function.name] = _Callee(function, 0)
        chosen = self._choose(function)
        if not chosen:
            return
        splice(function, chosen, self._request.target.debug_directory is not None)
        self._host.count("calls inlined", len(chosen))
        nesting = 1 + max([self._callees[callee.name].nesting for callee in chosen.values()])
        if can_be_inlined:
            self._callees[function.name] = _Callee(function, nesting)

    def _can_be_inlined(self, function: Function) -> bool:
        if may_be_replaced(function, self._request.target) or calls_alloca(function):
            return False
        return function.inlining != "never" and function.signature.fixed_count is None

    def _find_sites(self, caller: Function) -> list[tuple[int, Instruction, _Callee]]:
        """The calls that could be inlined, each with its hot depth, the deepest first."""
        found: list[tuple[int, Instruction, _Callee]] = []
        for number, block in enumerate(caller.blocks):
            for call in block.instructions:
                callee = self._callees.get(direct_callee(caller, call))
                if callee is not None and fits_callee(call, callee.function):
                    found.append((number, call, callee))
        if not found:
            return found
        request = self._request
        question = CfgRequest(request.target, request.dialect, caller.name, block_targets(caller))
        flow = self._host.ask(question)
        depths = _hot_depths(caller, flow)
        sites = [(depths[number], call, callee) for number, call, callee in found]
        return sorted(sites, key=lambda site: -site[0])

    def _choose(self, caller: Function) -> dict[Instruction, Function]:
        chosen: dict[Instruction, Function] = {}
        size = _size(caller)
        room, frame_room = size + _GROWTH, _FRAME_GROWTH
        for depth, call, callee in self._find_sites(caller):
            function = callee.function
            growth = callee.size - len(call.arguments)
            if callee.frame_size > frame_room or callee.nesting == _MOST_NESTED:
                continue
            if growth > _TINY:
                if size + growth > _LARGEST_CALLER:
                    continue
                if not self._is_only_call(function) or growth > _ONLY_CALL:
                    is_hot = depth > 0 or function is caller
                    if depth < 0 or growth > min(room, _allowance(caller, call, function, is_hot)):
                        continue
                    room -= growth
            size += growth
            frame_room -= callee.frame_size
            chosen[call] = function
        return chosen

    def _is_only_call(self, callee: Function) -> bool:
        return (
            callee.linkage == "internal" and not callee.is_kept and self._counts[callee.name] == 1
        )


def _hot_depths(function: Function, flow: ControlFlow) -> list[int]:
    """Each block's depth in loops: 0 if few turns reach it, and -1 if it never returns."""
    frequencies = estimate_frequencies(flow) if flow.loops else []
    depths = [0] * len(function.blocks)
    for number, loop in enumerate(flow.loop_of):
        if function.blocks[number].terminator.op == "unreachable":
            depths[number] = -1
        elif loop != NO_LOOP:
            share = frequencies[number] / frequencies[flow.loops[loop].header]
            depths[number] = flow.loops[loop].depth if share >= _COLDEST_SHARE else 0
    return depths


def _allowance(caller: Function, call: Instruction, callee: Function, is_hot: bool) -> int:
    constants = len([value for value in call.arguments[1:] if value in caller.constants])
    largest = _HINTED if callee.inlining == "hint" else _HOT if is_hot else _SMALL
    return largest + _BONUS_PER_CONSTANT * constants
