"""Whether control may reach the end of a function's body, as far as its shape shows."""

from __future__ import annotations

from typing import Final, final

from c89.contracts import typed, unit
from c89.contracts.symbol_table import SymbolTable

_NEVER_RETURN: Final = ("abort", "exit", "_exit", "longjmp")


def reaches_end(body: unit.Block, symbols: SymbolTable) -> bool:
    return _Flow(symbols).completes(body, True)


@final
class _Flow:
    """Takes every label to be reachable. The flags are for the innermost loop or switch."""

    def __init__(self, symbols: SymbolTable) -> None:
        self.symbols = symbols
        self.has_break = False
        self.has_continue = False

    def completes(self, node: unit.Statement, is_reached: bool) -> bool:
        if isinstance(node, unit.Evaluate):
            return is_reached and not self._never_returns(node.expression)
        if isinstance(node, unit.Block):
            for statement in node.statements:
                is_reached = self.completes(statement, is_reached)
            return is_reached
        if isinstance(node, unit.If):
            after_then = self.completes(node.then, is_reached)
            if node.otherwise is not None:
                is_reached = self.completes(node.otherwise, is_reached)
            return after_then or is_reached
        if isinstance(node, unit.Loop):
            return self._loop_completes(node, is_reached)
        if isinstance(node, unit.Switch):
            outer_break, self.has_break = self.has_break, False
            is_left = self.completes(node.body, False) or self.has_break
            self.has_break = outer_break
            return is_left or (is_reached and node.default is None)
        if isinstance(node, unit.Labeled):
            return self.completes(node.body, True)
        if is_reached and isinstance(node, unit.Break):
            self.has_break = True
        elif is_reached and isinstance(node, unit.Continue):
            self.has_continue = True
        return is_reached and isinstance(node, unit.Initialize)

    def _loop_completes(self, node: unit.Loop, is_reached: bool) -> bool:
        outer_break, outer_continue = self.has_break, self.has_continue
        self.has_break = self.has_continue = False
        repeats = self.completes(node.body, is_reached) or self.has_continue
        is_tested = repeats or (is_reached and node.tests_first)
        condition = node.condition
        is_endless = condition is None or (
            isinstance(condition, typed.IntegerConstant) and condition.value != 0
        )
        is_left = self.has_break or (is_tested and not is_endless)
        self.has_break, self.has_continue = outer_break, outer_continue
        return is_left

    def _never_returns(self, expression: typed.Expression) -> bool:
        if not isinstance(expression, typed.Call):
            return False
        callee = expression.callee
        if isinstance(callee, typed.Convert):
            callee = callee.operand
        function = callee.operand if isinstance(callee, typed.AddressOf) else None
        return (
            isinstance(function, typed.Variable)
            and self.symbols[function.symbol].name in _NEVER_RETURN
        )
