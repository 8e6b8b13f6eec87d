"""How surely control reaches the end of a function.

Functions are added, as they are asked about or called, to one graph of points. Each point has a
reach, which only rises, so each edge is followed at most twice. A call to a function of the unit
waits for the reach of that function's exit, which infers `noreturn` even through recursion.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts import typed, unit
from c89.contracts.symbol_table import SymbolId
from c89.contracts.types import VoidType
from c89.plugins.symbols_std.advice.subject import Subject
from c89.plugins.symbols_std.advice.trees import callee_of, holders
from c89.plugins.symbols_std.advice.truth import known_truth, range_of

UNREACHED: Final = 0
DOUBTFUL: Final = 1
"""Reached only straight after a call that may never return. What does work after it expects to."""
REACHED: Final = 2

# glibc marks these `noreturn` only for gcc.
_NEVER_RETURN: Final = frozenset(
    """abort exit _exit _Exit quick_exit longjmp _longjmp siglongjmp __longjmp_chk pthread_exit
    thrd_exit __assert __assert_fail __assert_perror_fail err errx verr verrx""".split()
)
_VOID_AND_RETURN: Final = frozenset(
    """free srand srandom qsort perror rewind clearerr setbuf tzset bcopy bzero sync syslog openlog
    closelog warn warnx""".split()
)


@final
class _Point:
    """Once reached at all, a point with a `source` has the reach of that."""

    def __init__(self, source: _Point | None = None, reach: int = UNREACHED) -> None:
        self.source = source
        self.reach = reach
        self.is_entered = False
        self.successors: list[_Point] = []
        self.dependents: list[_Point] = []


@final
class Flow:
    """The graph of one unit."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.sure = _Point(None, REACHED)
        self._doubtful = _Point(None, DOUBTFUL)
        self._graphs: dict[SymbolId, _FunctionGraph] = {}
        self._unbuilt: list[_FunctionGraph] = []

    def reach_of_end(self, function: unit.Function) -> int:
        graph = self._graph_of(function)
        entries: list[_Point] = []
        while self._unbuilt:
            entries.append(self._unbuilt.pop().build())
        _spread(entries)
        return graph.end.reach

    def returns_value(self, function: unit.Function) -> bool:
        """Whether a function that has been asked about has a `return` with a value."""
        return self._graphs[function.symbol].returns_value

    def outcome_of(self, call: typed.Call) -> _Point:
        """A point whose reach says how surely the call returns."""
        subject = self.subject
        symbol = callee_of(call)
        name = ""
        if symbol is not None:
            if subject.attributes.has(symbol, "noreturn"):
                return _Point()
            function = subject.functions.get(symbol)
            if function is not None:
                return self._graph_of(function).exit
            name = subject.library_name(symbol)
        if name in _NEVER_RETURN:
            return _Point()
        is_void = isinstance(call.type, VoidType)
        return self._doubtful if is_void and name not in _VOID_AND_RETURN else self.sure

    def _graph_of(self, function: unit.Function) -> _FunctionGraph:
        graph = self._graphs.get(function.symbol)
        if graph is None:
            graph = _FunctionGraph(self, function)
            self._graphs[function.symbol] = graph
            self._unbuilt.append(graph)
        return graph


def _spread(risen: list[_Point]) -> None:
    """Pass the reach of these points on, until no other rises."""
    while risen:
        point = risen.pop()
        for successor in point.successors:
            source = successor.source
            if source is not None and not successor.is_entered:
                successor.is_entered = True
                source.dependents.append(successor)
            _raise(successor, point.reach if source is None else source.reach, risen)
        for dependent in point.dependents:
            _raise(dependent, point.reach, risen)


def _raise(point: _Point, reach: int, risen: list[_Point]) -> None:
    if reach > point.reach:
        point.reach = reach
        risen.append(point)


@final
class _FunctionGraph:
    """Lays out one function from the point `_here`. `exit` follows `end` and every `return`."""

    def __init__(self, flow: Flow, function: unit.Function) -> None:
        self.end = _Point()
        self.exit = _Point()
        self.returns_value = False
        self._flow = flow
        self._function = function
        self._here = _Point(None, REACHED)
        self._labels: dict[int, _Point] = {}
        self._break = _Point()
        self._continue = _Point()
        # The expressions that hold a call or a statement, and those that hold an assignment.
        self._diverting: set[typed.Expression] = set()
        self._storing: set[typed.Expression] = set()

    def build(self) -> _Point:
        """Returns the entry."""
        entry = self._here
        self._statement(self._function.body)
        self._arrive(self.end)
        self._arrive(self.exit)
        return entry

    def _arrive(self, point: _Point) -> None:
        self._here.successors.append(point)
        self._here = point

    def _jump(self, target: _Point, resume: _Point | None = None) -> None:
        self._here.successors.append(target)
        self._here = _Point() if resume is None else resume

    def _label(self, number: int) -> _Point:
        return self._labels.setdefault(number, _Point())

    def _statement(self, node: unit.Statement) -> None:
        if isinstance(node, unit.Evaluate):
            self._evaluate(self._survey(node.expression))
        elif isinstance(node, unit.Block):
            for statement in node.statements:
                self._statement(statement)
        elif isinstance(node, unit.If):
            then, otherwise, after = _Point(), _Point(), _Point()
            self._branch(self._survey(node.condition), then, otherwise)
            self._here = then
            self._statement(node.then)
            self._jump(after, otherwise)
            if node.otherwise is not None:
                self._statement(node.otherwise)
            self._arrive(after)
        elif isinstance(node, unit.Initialize):
            self._arrive(_Point(self._flow.sure))
            for part in node.initializer.values:
                self._evaluate(self._survey(part.value))
        elif isinstance(node, unit.Return):
            self._return(node)
        elif isinstance(node, unit.Loop):
            self._loop(node)
        elif isinstance(node, unit.Switch):
            self._switch(node)
        elif isinstance(node, unit.Labeled):
            self._arrive(self._label(node.label))
            self._statement(node.body)
        elif isinstance(node, unit.Goto):
            self._jump(self._label(node.label))
        else:
            self._jump(self._break if isinstance(node, unit.Break) else self._continue)

    def _return(self, node: unit.Return) -> None:
        if node.position == self._function.end:
            return  # The one that `main` is given stands for its end.
        if node.value is not None:
            self.returns_value = True
            self._work(self._survey(node.value))
        self._jump(self.exit)

    def _loop(self, node: unit.Loop) -> None:
        test, start, step, after = _Point(), _Point(), _Point(), _Point()
        self._jump(test if node.tests_first else start, start)
        outer_break, outer_continue = self._break, self._continue
        self._break, self._continue = after, step
        self._statement(node.body)
        self._break, self._continue = outer_break, outer_continue
        self._arrive(step)
        if node.step is not None:
            self._evaluate(self._survey(node.step))
        self._arrive(test)
        if node.condition is None:
            self._jump(start)
        else:
            self._branch(self._survey(node.condition), start, after)
        self._here = after

    def _switch(self, node: unit.Switch) -> None:
        after = _Point()
        value = self._survey(node.value)
        known = None if value in self._diverting else self._flow.subject.integer_value(value)
        targets = {case.value: self._label(case.label) for case in node.cases}
        default = after if node.default is None else self._label(node.default)
        if known is None:
            self._work(value)
            self._here.successors.extend(targets.values())
            limits = range_of(value)
            if limits is None or not _covers(targets, limits[0], limits[1]):
                self._here.successors.append(default)
        else:
            self._here.successors.append(targets.get(known, default))
        self._here = _Point()
        outer_break, self._break = self._break, after
        self._statement(node.body)
        self._break = outer_break
        self._arrive(after)

    def _survey(self, whole: typed.Expression) -> typed.Expression:
        nodes = typed.nodes_in(whole)
        for node in nodes:
            if isinstance(node, (typed.Call, typed.StatementExpression)):
                self._diverting.add(node)
            elif isinstance(node, (typed.Assign, typed.Update)):
                self._storing.add(node)
        holders(nodes, self._diverting)
        holders(nodes, self._storing)
        return whole

    def _evaluate(self, node: typed.Expression) -> None:
        if node not in self._diverting:
            if node in self._storing:
                self._arrive(_Point(self._flow.sure))
        elif isinstance(node, typed.Conditional):
            then, otherwise, after = _Point(), _Point(), _Point()
            self._branch(node.condition, then, otherwise)
            self._here = then
            self._evaluate(node.then)
            self._jump(after, otherwise)
            self._evaluate(node.otherwise)
            self._arrive(after)
        elif isinstance(node, typed.Logical):
            after = _Point()
            self._branch(node, after, after)
            self._here = after
        elif isinstance(node, typed.StatementExpression):
            inner = self._function.inner_blocks[node.index]
            self._statement(inner.body)
            if inner.value is not None:
                self._evaluate(self._survey(inner.value))
        else:
            for operand in typed.operands_of(node):
                self._evaluate(operand)
            if isinstance(node, typed.Call):
                self._arrive(_Point(self._flow.outcome_of(node)))

    def _branch(self, node: typed.Expression, if_true: _Point, if_false: _Point) -> None:
        """Test a condition. The caller then says where `_here` is."""
        if isinstance(node, typed.Unary) and node.operator == "!":
            self._branch(node.operand, if_false, if_true)
        elif isinstance(node, typed.Logical):
            undecided = _Point()
            if node.operator == "&&":
                self._branch(node.left, undecided, if_false)
            else:
                self._branch(node.left, if_true, undecided)
            self._here = undecided
            self._branch(node.right, if_true, if_false)
        elif isinstance(node, typed.Conditional):
            then, otherwise = _Point(), _Point()
            self._branch(node.condition, then, otherwise)
            self._here = then
            self._branch(node.then, if_true, if_false)
            self._here = otherwise
            self._branch(node.otherwise, if_true, if_false)
        elif isinstance(node, typed.Comma):
            self._evaluate(node.left)
            self._branch(node.right, if_true, if_false)
        elif isinstance(node, typed.Convert) and _is_logic(node.operand):
            self._branch(node.operand, if_true, if_false)
        elif isinstance(node, typed.Compare) and _tests_logic(node):
            if node.operator == "==":
                if_true, if_false = if_false, if_true
            self._branch(node.left, if_true, if_false)
        else:
            is_plain = node not in self._diverting
            truth = known_truth(self._flow.subject, node) if is_plain else None
            if truth is None:
                self._work(node)
                self._here.successors += [if_true, if_false]
            else:
                self._here.successors.append(if_true if truth else if_false)

    def _work(self, node: typed.Expression) -> None:
        """Evaluate what nobody would write after a call that never returns."""
        self._evaluate(node)
        self._arrive(_Point(self._flow.sure))


def _covers(cases: dict[int, _Point], low: int, high: int) -> bool:
    return high - low < len(cases) and all(value in cases for value in range(low, high + 1))


def _is_logic(node: typed.Expression) -> bool:
    return isinstance(node, (typed.Logical, typed.Compare)) or (
        isinstance(node, typed.Unary) and node.operator == "!"
    )


def _tests_logic(node: typed.Compare) -> bool:
    """Whether it is like `(a || b) != 0`, as macros often write."""
    is_zero = isinstance(node.right, typed.IntegerConstant) and node.right.value == 0
    return is_zero and node.operator in ("==", "!=") and _is_logic(node.left)
