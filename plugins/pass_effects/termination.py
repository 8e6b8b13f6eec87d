"""A proof that every cycle of a function ends.

C89 lets a loop run for ever, so each needs a way out and a value that every turn moves one way: a
pointer or a `no_wrap` integer, which the program promises not to take round, or an integer that
steps by one to a bound.
"""

from __future__ import annotations

from typing import final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.ir import Function, Instruction, Phi
from c89.core.kit.ir_values import find_definitions
from c89.core.kit.loop_writes import is_within
from c89.core.kit.loops import staying_test

# An operation, the tested count, and the bound if it matters. Equal ones fail in the same turn.
_Test = tuple[str, int, int]


def always_ends(function: Function, flow: ControlFlow) -> bool:
    latches: list[list[int]] = [[] for _ in flow.loops]
    has_exit = [False] * len(flow.loops)
    is_seen = [False] * len(flow.order)
    for number in flow.order:
        is_seen[number] = True
        own = flow.loop_of[number]
        for target in flow.successors[number]:
            loop = flow.loop_of[target]
            if own != NO_LOOP and not is_within(flow, loop, own):
                has_exit[own] = True
            if not is_seen[target]:
                continue
            if loop == NO_LOOP or flow.loops[loop].header != target:
                return False
            if not is_within(flow, own, loop):
                return False
            latches[loop].append(number)
    if not all(has_exit):
        return False
    prover = _Prover(function, flow)
    return all(prover.ends(loop, sources) for loop, sources in enumerate(latches))


@final
class _Prover:
    def __init__(self, function: Function, flow: ControlFlow) -> None:
        self._function = function
        self._flow = flow
        self._definitions = find_definitions(function)

    def ends(self, loop: int, latches: list[int]) -> bool:
        for phi in self._function.blocks[self._flow.loops[loop].header].phis:
            update = self._definitions[phi.incoming[latches[0]]]
            if update is None or any(phi.incoming[latch] != update.result for latch in latches):
                continue
            step = self._step(phi, update)
            if step and (update.no_wrap or update.op == "offset"):
                return True
            if abs(step) != 1:
                continue
            # With different tests, one way round might stay open wherever another shuts.
            tests = {self._failing_test(phi, update, loop, latch) for latch in latches}
            if len(tests) == 1 and None not in tests:
                return True
        return False

    def _step(self, phi: Phi, update: Instruction) -> int:
        if update.op not in ("add", "offset") or update.arguments[0] != phi.result:
            return 0
        constant = self._function.constants.get(update.arguments[1])
        return constant.number if constant is not None and constant.kind == "integer" else 0

    def _failing_test(self, phi: Phi, update: Instruction, loop: int, latch: int) -> _Test | None:
        """The latch's test, if some value fails it. Stepping by one, the counter takes them all."""
        branch = self._function.blocks[latch].terminator
        test = self._definitions[branch.arguments[0]] if branch.op == "branch" else None
        header = self._flow.loops[loop].header
        found = staying_test(branch, test, header, (phi.result, update.result))
        if found is None:
            return None
        op, count, bound = found
        # No value lies beyond the extremes, so a strict order fails even if the bound moves.
        if op in ("ult", "ugt", "slt", "sgt"):
            return op, count, 0
        constant = self._function.constants.get(bound)
        if op != "ne" or constant is None or constant.kind != "integer":
            return None
        return op, count, constant.number
