"""What must be known about a function's jumps before its statements are lowered."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.symbol_table import SymbolId
from c89.contracts.unit import Block, Function, Goto, If, Labeled, Loop, Statement, Switch

_ANYWHERE: Final = 0
_NOWHERE: Final = 1 << 30


@final
class JumpSurvey:
    """`backward_targets` are the labels with a `goto` after them. `bypassed_locals` are those of
    the blocks that a jump may enter past their start.

    Where a statement expression stands among the statements is not known here, so any `goto` in
    one may go backward.
    """

    def __init__(self, function: Function) -> None:
        self.backward_targets: set[int] = set()
        self.bypassed_locals: set[SymbolId] = set()
        self._placed: set[int] = set()
        self._switch_depths: dict[int, int] = {}
        self._is_in_expression = False
        self._visit(function.body, 0)
        self._is_in_expression = True
        for inner in function.inner_blocks:
            self._visit(inner.body, 0)

    def _visit(self, node: Statement, depth: int) -> int:
        """The least depth, in blocks, from which control may jump to a label inside `node`."""
        if isinstance(node, Block):
            source = _NOWHERE
            for statement in node.statements:
                source = min(source, self._visit(statement, depth + 1))
            if source <= depth:
                for local in node.locals:
                    self.bypassed_locals.add(local.symbol)
            return source
        if isinstance(node, If):
            source = self._visit(node.then, depth)
            if node.otherwise is None:
                return source
            return min(source, self._visit(node.otherwise, depth))
        if isinstance(node, Loop):
            return self._visit(node.body, depth)
        if isinstance(node, Labeled):
            self._placed.add(node.label)
            source = self._switch_depths.get(node.label, _ANYWHERE)
            return min(source, self._visit(node.body, depth))
        if isinstance(node, Switch):
            for case in node.cases:
                self._switch_depths[case.label] = depth
            if node.default is not None:
                self._switch_depths[node.default] = depth
            return self._visit(node.body, depth)
        if isinstance(node, Goto) and (self._is_in_expression or node.label in self._placed):
            self.backward_targets.add(node.label)
        return _NOWHERE
