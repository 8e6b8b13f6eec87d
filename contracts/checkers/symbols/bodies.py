"""One function: its parameters, locals, statements and labels."""

from __future__ import annotations

from typing import Final, final

from c89.contracts import typed, unit
from c89.contracts.breach import Breach
from c89.contracts.checkers.typed import check_expression, check_initializer
from c89.contracts.symbol_table import SymbolId
from c89.contracts.type_rules import (
    argument_type,
    compatible,
    is_scalar,
    size_of,
    spell,
    unqualified,
    wrap_integer,
)
from c89.contracts.types import INT, VOID, IntegerType, Type, VoidType

_AUTOMATIC: Final = ("automatic", "register")
_BODY: Final = -1


def check_function(function: unit.Function, whole: unit.Unit, owned: set[SymbolId]) -> None:
    """`owned` collects the automatic objects of all the functions checked."""
    try:
        _BodyChecker(function, whole, owned).check()
    except Breach as breach:
        name = whole.symbols[function.symbol].name
        raise Breach(breach.rule, f"in '{name}', {breach.detail}") from None


@final
class _BodyChecker:
    def __init__(self, function: unit.Function, whole: unit.Unit, owned: set[SymbolId]) -> None:
        self.function = function
        self.symbols = whole.symbols
        self.records = whole.records
        self.owned = owned
        self.live: dict[SymbolId, Type] = {}
        self.live_by_name: dict[str, list[SymbolId]] = {}
        # Each label's rank in the order of placing, so that a body's labels make a range.
        self.label_ranks: dict[int, int] = {}
        # The inner block that holds each label, and the label of each goto.
        self.label_homes: dict[int, int] = {}
        self.gotos: list[int] = []
        # The serial numbers of the gotos within each inner block that has been met.
        self.goto_ranges: dict[int, range] = {}
        self.home = _BODY
        self.may_break = False
        self.may_continue = False

    def check(self) -> None:
        self._parameters()
        self._statement(self.function.body)
        for serial, label in enumerate(self.gotos):
            home = self.label_homes.get(label)
            if home is None:
                raise Breach("labels", f"a goto leads to label {label}, which is not placed")
            if home != _BODY and serial not in self.goto_ranges[home]:
                raise Breach("inner-blocks", f"a goto leads into inner block {home}")

    def _parameters(self) -> None:
        type = self.function.type
        parameters = self.function.parameters
        if type.has_prototype and len(parameters) != len(type.parameters):
            raise Breach("parameters", f"{len(parameters)} parameters do not suit '{spell(type)}'")
        for index, parameter in enumerate(parameters):
            self._begin_life(parameter.symbol, parameter.type)
            passed_as = unqualified(parameter.passed_as)
            promoted = argument_type(parameter.type)
            is_expected = compatible(
                passed_as, type.parameters[index] if type.has_prototype else promoted
            )
            is_own = compatible(passed_as, unqualified(parameter.type))
            if not is_expected or not (is_own or compatible(passed_as, promoted)):
                raise Breach("parameters", f"parameter {index + 1} is passed as the wrong type")

    def _begin_life(self, symbol: SymbolId, type: Type) -> None:
        entry = self.symbols.get(symbol)
        if entry is None or entry.storage not in _AUTOMATIC or symbol in self.owned:
            raise Breach("locals", f"symbol {symbol} is not a new automatic object")
        if size_of(type, self.records) is None or not compatible(type, entry.type):
            raise Breach("definition-type", f"'{entry.name}' cannot have type '{spell(type)}'")
        self.owned.add(symbol)
        self.live[symbol] = type
        self.live_by_name.setdefault(entry.name, []).append(symbol)

    def _statement(self, node: unit.Statement) -> None:
        while isinstance(node, unit.Labeled):
            if node.label in self.label_ranks:
                raise Breach("labels", f"label {node.label} is placed twice")
            self.label_ranks[node.label] = len(self.label_ranks)
            self.label_homes[node.label] = self.home
            node = node.body
        if isinstance(node, unit.Evaluate):
            self._expression(node.expression)
        elif isinstance(node, unit.Block):
            self._block(node, None)
        elif isinstance(node, unit.If):
            self._condition(node.condition)
            self._statement(node.then)
            if node.otherwise is not None:
                self._statement(node.otherwise)
        elif isinstance(node, unit.Loop):
            if node.condition is not None:
                self._condition(node.condition)
            if node.step is not None:
                self._expression(node.step)
            self._breakable(node.body, True)
        elif isinstance(node, unit.Return):
            if node.value is not None:
                self._returned(node.value)
        elif isinstance(node, unit.Initialize):
            self._initialize(node.symbol, node.initializer)
        elif isinstance(node, unit.Switch):
            self._switch(node)
        elif isinstance(node, unit.Goto):
            self.gotos.append(node.label)
        elif not (self.may_break if isinstance(node, unit.Break) else self.may_continue):
            raise Breach("jumps", "a break or continue has no statement to leave")

    def _breakable(self, body: unit.Statement, may_continue: bool) -> None:
        outer = self.may_break, self.may_continue
        self.may_break, self.may_continue = True, may_continue
        self._statement(body)
        self.may_break, self.may_continue = outer

    def _block(self, node: unit.Block, value: typed.Expression | None) -> None:
        for local in node.locals:
            self._begin_life(local.symbol, local.type)
        for statement in node.statements:
            self._statement(statement)
        if value is not None:
            self._expression(value)
        for local in node.locals:
            del self.live[local.symbol]
            self.live_by_name[self.symbols[local.symbol].name].pop()

    def _inner_block(self, node: typed.StatementExpression) -> None:
        index = node.index
        if not 0 <= index < len(self.function.inner_blocks) or index in self.goto_ranges:
            raise Breach(
                "inner-blocks", f"inner block {index} is missing, or is run from two places"
            )
        inner = self.function.inner_blocks[index]
        if not compatible(node.type, VOID if inner.value is None else inner.value.type):
            raise Breach("inner-blocks", f"inner block {index} gives no '{spell(node.type)}'")
        first_goto = len(self.gotos)
        self.goto_ranges[index] = range(0)
        outer, self.home = self.home, index
        self._block(inner.body, inner.value)
        self.home = outer
        self.goto_ranges[index] = range(first_goto, len(self.gotos))

    def _switch(self, node: unit.Switch) -> None:
        self._expression(node.value)
        type = node.value.type
        if not isinstance(type, IntegerType) or type.size < INT.size:
            raise Breach("switch-cases", f"a switch is on a value of type '{spell(type)}'")
        values: set[int] = set()
        for case in node.cases:
            if case.value in values or wrap_integer(case.value, type) != case.value:
                raise Breach("switch-cases", f"case {case.value} is repeated or out of range")
            values.add(case.value)
        first_rank = len(self.label_ranks)
        self._breakable(node.body, self.may_continue)
        labels = [case.label for case in node.cases]
        if node.default is not None:
            labels.append(node.default)
        for label in labels:
            if self.label_ranks.get(label, -1) < first_rank:
                raise Breach("switch-cases", f"label {label} is not in the body of its switch")
            if self.label_homes[label] != self.home:
                raise Breach("inner-blocks", f"a switch leads into an inner block at label {label}")

    def _returned(self, value: typed.Expression) -> None:
        self._expression(value)
        result = unqualified(self.function.type.result)
        if isinstance(result, VoidType) or not compatible(value.type, result):
            raise Breach("returns", f"a value of type '{spell(value.type)}' is returned")

    def _initialize(self, symbol: SymbolId, initializer: typed.Initializer) -> None:
        type = self.live.get(symbol)
        if type is None:
            raise Breach("locals", f"symbol {symbol} is initialised outside its block")
        name = self.symbols[symbol].name
        if not compatible(unqualified(initializer.type), unqualified(type)):
            raise Breach("initializers", f"'{name}' is given a '{spell(initializer.type)}'")
        try:
            check_initializer(initializer, self.symbols, self.records)
        except Breach as breach:
            raise Breach("initializers", breach.detail) from None
        for part in initializer.values:
            self._uses(part.value)

    def _condition(self, expression: typed.Expression) -> None:
        self._expression(expression)
        if not is_scalar(expression.type):
            raise Breach("expressions", f"a condition has type '{spell(expression.type)}'")

    def _expression(self, expression: typed.Expression) -> None:
        try:
            check_expression(expression, self.symbols, self.records)
        except Breach as breach:
            raise Breach("expressions", breach.detail) from None
        self._uses(expression)

    def _uses(self, expression: typed.Expression) -> None:
        pending = [expression]
        while pending:
            node = pending.pop()
            if isinstance(node, typed.Variable):
                self._use(node)
            elif isinstance(node, typed.VaStart) and not self.function.type.is_variadic:
                raise Breach("va-start", "va_start is used, but there are no variable arguments")
            elif isinstance(node, typed.StatementExpression):
                self._inner_block(node)
            elif isinstance(node, typed.CompoundLiteral) and node.symbol not in self.live:
                raise Breach("locals", "a compound literal is made outside its block")
            else:
                pending += typed.operands_of(node)

    def _use(self, node: typed.Variable) -> None:
        entry = self.symbols[node.symbol]
        if entry.storage not in _AUTOMATIC:
            return
        if node.symbol not in self.live:
            raise Breach("locals", f"'{entry.name}' is used outside its block")
        for inner in reversed(self.live_by_name[entry.name]):
            if inner == node.symbol:
                return
            # A block lists all its locals, but each hides others only once it is declared.
            if self.symbols[inner].position < node.position:
                raise Breach("shadowing", f"a use of '{entry.name}' means one that is hidden")
