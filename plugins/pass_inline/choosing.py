"""Which calls to inline.

Functions are taken bottom-up, so a callee's size includes what was inlined into it. A function's
calls to itself come after its others: they test for the base case first, and then unroll by one
level, or by three if there is just one. Sizes count instructions.
"""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from c89.contracts.cfg import NO_LOOP, CfgRequest, ControlFlow
from c89.contracts.host import Host
from c89.contracts.ir import LARGEST_DESCRIBED_AGGREGATE, Function, Instruction
from c89.contracts.passes import ModulePassRequest
from c89.core.kit.addresses import effect_of
from c89.core.kit.calls import calls_alloca, direct_callee, fits_callee, may_be_replaced
from c89.core.kit.frequencies import estimate_frequencies
from c89.core.kit.ir_editing import block_targets
from c89.plugins.pass_inline.arguments import fix_constant_parameters
from c89.plugins.pass_inline.early_returns import early_returns
from c89.plugins.pass_inline.references import References, drop_unreached
from c89.plugins.pass_inline.repeats import repeated_calls
from c89.plugins.pass_inline.splicing import splice

# The largest callee: no dearer than its call, anywhere, in a loop or itself, declared `inline`, and
# called only here.
_TINY: Final = 6
_SMALL: Final = 20
_HOT: Final = 70
_HINTED: Final = 120
_ONLY_CALL: Final = 600
_BONUS_PER_CONSTANT: Final = 4

# `promote` may remove none of a callee's accesses to its stack, so only so many go uncounted.
_MOST_FREE_ACCESSES: Final = 64

# A call that fewer of a loop's turns reach does not count as in the loop.
_COLDEST_SHARE: Final = 0.05

# How far a caller may grow: by its own size and this much more, up to a limit. And its frame.
_GROWTH: Final = 300
_LARGEST_CALLER: Final = 4000
_FRAME_GROWTH: Final = 512

# Up a chain of calls, each body is copied again at every link. This keeps the cost linear.
_MOST_NESTED: Final = 12

# Early returns: the largest that a helper may have, and how many of its own a recursion takes.
_FAST_PATH: Final = 24
_MOST_BASE_CASES: Final = 16

# How often a function that calls itself in just one place is inlined into itself.
_MOST_SELF_ROUNDS: Final = 2


def inline_calls(request: ModulePassRequest, host: Host) -> None:
    module = request.module
    references = References(module)
    if fix_constant_parameters(module, references.counts):
        references = References(module)
    chooser = _Chooser(request, host, references.counts)
    functions = {function.name: function for function in module.functions}
    for name in references.postorder:
        if name in functions:
            chooser.visit(functions[name])
    drop_unreached(module)


def _size(function: Function) -> int:
    """Some accesses at fixed places of stack objects are free, as `promote` removes most."""
    size, accesses, constants = 0, 0, function.constants
    places = {value for value in constants if _is_stack_object(function, value)}
    for block in function.blocks:
        size += len(block.terminator.targets) // 2
        for instruction in block.instructions:
            op, arguments = instruction.op, instruction.arguments
            if op == "call":
                size += 1 + len(arguments)
            elif op != "offset":
                size += 1
                accesses += 1 if arguments[0] in places else 0
            elif arguments[0] in places and arguments[1] in constants:
                places.add(instruction.result)
    return size - min(accesses, _MOST_FREE_ACCESSES)


def _words_copied(function: Function) -> int:
    """What a call spends on small aggregates, which `promote` splits up once it is inlined."""
    passed = [*function.signature.parameters, function.signature.result]
    sizes = [item.aggregate.size for item in passed if item is not None and item.aggregate]
    return sum([size // 4 for size in sizes if size <= LARGEST_DESCRIBED_AGGREGATE])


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
        self.has_loop = any(
            target <= number
            for number, block in enumerate(function.blocks)
            for target in block.terminator.targets
        )
        self._front: _Callee | None = None
        self._has_looked = False

    def front(self) -> _Callee | None:
        """Its early returns, which can be inlined where the whole cannot."""
        if not self._has_looked:
            self._has_looked = True
            found = early_returns(self.function)
            self._front = None if found is None else _Callee(found, self.nesting)
        return self._front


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
        nesting = self._inline_round(function, None, 0)
        if not self._can_be_inlined(function):
            return
        own = self._callees[function.name] = _Callee(function, nesting)
        if not _calls_itself(function):
            return
        front = own.front()
        if front is not None:
            calls = [call for _, call, _ in self._find_sites(function, {function.name})]
            self._splice(function, dict.fromkeys(calls[:_MOST_BASE_CASES], front.function))
        for done in range(_MOST_SELF_ROUNDS):
            self._callees[function.name] = _Callee(function, nesting)
            if not done or len(self._find_sites(function, {function.name})) == 1:
                nesting = self._inline_round(function, {function.name}, nesting)
        self._callees[function.name] = _Callee(function, nesting)

    def _inline_round(self, caller: Function, only: set[str] | None, nesting: int) -> int:
        """Inline the chosen calls, to those in `only` if given. Returns the new nesting."""
        chosen = self._choose(caller, only)
        self._splice(caller, {call: callee.function for call, callee in chosen.items()})
        nesting = max([nesting] + [callee.nesting + 1 for callee in chosen.values()])
        if only is not None:
            return nesting
        # A function that was passed to an inlined callee may now be called by name.
        constants = [caller.constants.get(value) for call in chosen for value in call.arguments[1:]]
        passed = {item.symbol for item in constants if item and item.symbol in self._callees}
        return self._inline_round(caller, passed, nesting) if passed else nesting

    def _splice(self, caller: Function, callees: dict[Instruction, Function]) -> None:
        if callees:
            splice(caller, callees, self._request.target.debug_directory is not None)
            self._host.count("calls inlined", len(callees))

    def _can_be_inlined(self, function: Function) -> bool:
        if may_be_replaced(function, self._request.target) or calls_alloca(function):
            return False
        return function.inlining != "never" and function.signature.fixed_count is None

    def _find_sites(
        self, caller: Function, only: set[str] | None
    ) -> list[tuple[int, Instruction, _Callee]]:
        """The calls that could be inlined, each with its hot depth, the deepest first."""
        found: list[tuple[int, Instruction, _Callee]] = []
        for number, block in enumerate(caller.blocks):
            for call in block.instructions:
                name = direct_callee(caller, call)
                callee = self._callees.get(name) if only is None or name in only else None
                if callee is not None and fits_callee(call, callee.function):
                    found.append((number, call, callee))
        if not found:
            return found
        request = self._request
        question = CfgRequest(request.target, request.dialect, caller.name, block_targets(caller))
        flow = self._host.ask(question)
        depths = _hot_depths(caller, flow)
        slow = {call for number, call, callee in found if depths[number] > 0 and callee.has_loop}
        if any(effect_of(call) != "writes" for call in slow):
            slow &= repeated_calls(caller, flow)
            found = [site for site in found if site[1] not in slow]
        sites = [(depths[number], call, callee) for number, call, callee in found]
        return sorted(sites, key=lambda site: -site[0])

    def _choose(self, caller: Function, only: set[str] | None) -> dict[Instruction, _Callee]:
        chosen: dict[Instruction, _Callee] = {}
        sites = self._find_sites(caller, only)
        size = _size(caller) if sites else 0
        room, frame_room = size + _GROWTH, _FRAME_GROWTH
        # A call in a loop's condition stands both before the loop and at its end.
        written = Counter([(callee.function.name, call.location) for _, call, callee in sites])
        for depth, call, callee in sites:
            function = callee.function
            growth = callee.size - len(call.arguments) - _words_copied(function)
            if callee.nesting >= _MOST_NESTED:
                continue
            copies = written[function.name, call.location]
            is_only_call = self._is_only_call(function, copies) and copies * growth <= _ONLY_CALL
            is_hot = depth > 0 or function is caller
            is_free = growth <= _TINY or is_only_call
            is_worth = depth >= 0 and growth <= _allowance(caller, call, function, is_hot)
            if callee.frame_size > frame_room or not (is_free or is_worth):
                front = callee.front() if depth >= 0 and function is not caller else None
                if front is None or not _is_fast_path(front):
                    continue
                callee, growth, is_free = front, front.size - len(call.arguments), False
            if growth > _TINY and size + growth > _LARGEST_CALLER:
                continue
            if not is_free:
                if growth > room:
                    continue
                room -= growth
            size += growth
            frame_room -= callee.frame_size
            chosen[call] = callee
        return chosen

    def _is_only_call(self, callee: Function, copies: int) -> bool:
        is_private = callee.linkage == "internal" and not callee.is_kept
        return is_private and self._counts[callee.name] == copies <= 2


def _calls_itself(function: Function) -> bool:
    return any(constant.symbol == function.name for constant in function.constants.values())


def _is_fast_path(front: _Callee) -> bool:
    """Whether it works out a result. Returning only constants suggests checks for faults."""
    function = front.function
    return front.size <= _FAST_PATH and any(
        block.terminator.op == "return"
        and any(value not in function.constants for value in block.terminator.arguments)
        and all(instruction.op != "call" for instruction in block.instructions)
        for block in function.blocks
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
    if is_hot and any(_is_stack_object(caller, value) for value in call.arguments[1:]):
        largest = _HINTED
    return largest + _BONUS_PER_CONSTANT * constants


def _is_stack_object(function: Function, value: int) -> bool:
    """Once the callee is inlined, `promote` may take such an argument out of memory."""
    return value in function.constants and function.constants[value].kind == "stack"
