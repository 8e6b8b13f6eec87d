"""Static branch prediction: how often each block runs, and each edge is taken.

After Ball and Larus, "Branch Prediction for Free" (PLDI 1993). Each hint multiplies the odds of one
side of a branch. The kit's estimate knows about loops, and spreads these odds over the function.
"""

from __future__ import annotations

from collections import deque
from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Block, Function
from c89.core.kit.frequencies import Estimate
from c89.plugins.x86_asm.isel.facts import Facts

_FAILURE: Final = 0.001
_MORE_CALLS: Final = 0.33
_SAME_POINTER: Final = 0.45
_SAME_FLOAT: Final = 0.25
_SAME_INTEGER: Final = 0.7
_NEGATIVE: Final = 0.4
_AS_A_RULE: Final = 8.0
_NO_WAY_OUT: Final = 1 << 30


def predict(
    function: Function, flow: ControlFlow, facts: Facts, likely: set[int] | None = None
) -> Estimate:
    """The blocks of `likely` end in a branch that is known to take its first target as a rule."""
    hints = _Hints(function, flow, facts)
    odds = [hints.odds(block) for block in range(len(function.blocks))]
    for block in likely or ():
        odds[block] = [_AS_A_RULE, 1.0]
    return Estimate(flow, odds)


def _gives_up(block: Block) -> bool:
    for instruction in block.instructions:
        if instruction.signature is not None and instruction.signature.is_cold:
            return True
    return block.terminator.op == "unreachable"


@final
class _Hints:
    def __init__(self, function: Function, flow: ControlFlow, facts: Facts) -> None:
        self._blocks = function.blocks
        self._flow = flow
        self._facts = facts
        self._is_doomed = [False] * len(function.blocks)
        for block in reversed(flow.order):
            self._is_doomed[block] = _gives_up(function.blocks[block]) or (
                bool(flow.successors[block])
                and all(self._is_doomed[each] for each in flow.successors[block])
            )
        self._calls_ahead = self._count_calls_ahead()

    def odds(self, block: int) -> list[float]:
        """One weight for each successor."""
        successors = self._flow.successors[block]
        odds = [_FAILURE if self._is_doomed[each] else 1.0 for each in successors]
        terminator = self._blocks[block].terminator
        if terminator.op == "branch" and len(successors) == 2:
            first, second = self._calls_ahead[successors[0]], self._calls_ahead[successors[1]]
            if first != second:
                odds[0 if first > second else 1] *= _MORE_CALLS
            odds[0] *= self._odds_of_truth(terminator.arguments[0])
        return odds

    def _count_calls_ahead(self) -> list[int]:
        """The fewest blocks with calls on any way out from each block, by a 0-1 search."""
        flow, has_call = self._flow, self._facts.has_call
        counts = [_NO_WAY_OUT] * len(self._blocks)
        pending: deque[int] = deque()
        for block in flow.order:
            if self._blocks[block].terminator.op == "return" and not self._is_doomed[block]:
                self._reach(block, 0, counts, pending)
        while pending:
            block = pending.popleft()
            for source in flow.predecessors[block]:
                if counts[block] + has_call[source] < counts[source]:
                    self._reach(source, counts[block], counts, pending)
        return counts

    def _reach(self, block: int, beyond: int, counts: list[int], pending: deque[int]) -> None:
        if self._facts.has_call[block]:
            counts[block] = beyond + 1
            pending.append(block)
        else:
            counts[block] = beyond
            pending.appendleft(block)

    def _odds_of_truth(self, condition: int) -> float:
        facts = self._facts
        test = facts.definition[condition]
        if test is None or len(test.arguments) != 2:
            return 1.0
        op = test.op
        number = facts.immediate[test.arguments[1]]
        if op == "feq" or op == "fne":
            return _SAME_FLOAT if op == "feq" else 1 / _SAME_FLOAT
        if op == "eq" or op == "ne":
            if facts.types[test.arguments[0]] == "ptr":
                same = _SAME_POINTER
            else:
                # A test for one constant is as often of a flag or a tag as of a rare value.
                same = _SAME_INTEGER if number is None else 1.0
            return same if op == "eq" else 1 / same
        if number == 0 and (op == "slt" or op == "sle"):
            return _NEGATIVE
        if number == 0 and (op == "sgt" or op == "sge"):
            return 1 / _NEGATIVE
        return 1.0
