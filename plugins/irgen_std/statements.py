"""Lowers a function: its parameters and its statements.

Every local is a stack object, which the `promote` pass may later lift into values. Statements that
control cannot reach are still walked, for the labels in them, but emit nothing.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts import ir, unit
from c89.contracts.symbol_table import SymbolId
from c89.contracts.type_rules import is_scalar
from c89.contracts.typed import Expression, IntegerConstant, StatementExpression
from c89.contracts.types import RecordType, Type, VoidType
from c89.core.kit.ir_editing import wrap
from c89.plugins.irgen_std.builder import Builder
from c89.plugins.irgen_std.context import Context
from c89.plugins.irgen_std.conversions import convert_for_store
from c89.plugins.irgen_std.expressions import ExpressionLowering
from c89.plugins.irgen_std.initializers import initialize
from c89.plugins.irgen_std.jumps import JumpSurvey
from c89.plugins.irgen_std.queries import holds_statements
from c89.plugins.irgen_std.scalars import value_type

_NO_LABEL: Final = -1


def lower_function(source: unit.Function, context: Context) -> ir.Function:
    parameters = [context.types.passed(parameter.passed_as) for parameter in source.parameters]
    fixed_count = len(parameters) if source.type.is_variadic else None
    function = ir.Function(
        context.body_of(source.symbol),
        context.linkage_of(source.symbol),
        ir.Signature(parameters, context.types.result(source.type.result), fixed_count),
        [],
        [],
        [],
        {},
        [],
        context.locator.locate(source.position),
        "hidden" if source.is_hidden else "default",
        inlining="never" if source.is_never_inlined else "hint" if source.is_inline else "auto",
        alignment=max(source.alignment, 1),
        is_kept=source.is_kept,
    )
    _StatementLowering(source, function, context).lower()
    return function


@final
class _StatementLowering:
    def __init__(self, source: unit.Function, function: ir.Function, context: Context) -> None:
        self.source = source
        self.context = context
        self.types = context.types
        self.builder = Builder(
            function, context.locator, source.position, context.signed_overflow_wraps
        )
        self.expressions = ExpressionLowering(self.builder, context)
        self.survey = JumpSurvey(source)
        self.labels: dict[int, int] = {}
        self.break_label = _NO_LABEL
        self.continue_label = _NO_LABEL

    def lower(self) -> None:
        for parameter in self.source.parameters:
            self.receive(parameter)
        self.expressions.run_statements = self.statement_expression
        self.open_block(self.source.body, marks_lifetimes=False)
        # The pipeline runs without the cyclic collector.
        self.expressions.run_statements = None
        self.builder.position = self.source.end
        self.return_(None)
        self.builder.finish()

    def declare(self, symbol: SymbolId, type: Type, alignment: int = 0) -> int:
        address = self.builder.stack_object(
            self.types.size(type),
            self.types.variable_alignment(type, alignment),
            self.context.symbols[symbol].name,
        )
        self.expressions.locals[symbol] = address
        return address

    def receive(self, parameter: unit.Parameter) -> None:
        builder = self.builder
        type = parameter.type
        value = builder.function.new_value(value_type(parameter.passed_as))
        builder.function.parameters.append(value)
        if isinstance(type, RecordType):
            self.expressions.locals[parameter.symbol] = value
            return
        value = convert_for_store(builder, value, parameter.passed_as, type)
        access = self.types.scalar_access(type, self.types.is_volatile(type), may_alias=False)
        builder.write("store", [self.declare(parameter.symbol, type), value], access)

    def label(self, number: int) -> int:
        """The builder's label for one of the function's own."""
        label = self.labels.get(number, _NO_LABEL)
        if label == _NO_LABEL:
            label = self.builder.label(number in self.survey.backward_targets)
            self.labels[number] = label
        return label

    def statement(self, node: unit.Statement) -> None:
        builder = self.builder
        builder.position = node.position
        if isinstance(node, unit.Evaluate):
            self.expressions.discard(node.expression)
        elif isinstance(node, unit.Block):
            self.close_block(self.open_block(node, marks_lifetimes=self.context.level >= 1))
        elif isinstance(node, unit.If):
            self.if_(node)
        elif isinstance(node, unit.Return):
            self.return_(node.value)
        elif isinstance(node, unit.Initialize):
            if builder.is_live:
                initialize(self.expressions, self.expressions.locals[node.symbol], node.initializer)
        elif isinstance(node, unit.Loop):
            self.loop(node)
        elif isinstance(node, unit.Labeled):
            builder.place(self.label(node.label))
            self.statement(node.body)
        elif isinstance(node, unit.Break):
            self.jump(self.break_label)
        elif isinstance(node, unit.Goto):
            self.jump(self.label(node.label))
        elif isinstance(node, unit.Continue):
            self.jump(self.continue_label)
        else:
            assert isinstance(node, unit.Switch)
            self.switch(node)

    def jump(self, label: int) -> None:
        """A jump that the program spells out."""
        if self.context.level == 0:
            self.builder.keep_jump(label)
        else:
            self.builder.jump(label, is_located=True)

    def open_block(self, node: unit.Block, marks_lifetimes: bool) -> list[int]:
        """Lower all but the end of a block, and return the objects that must die there."""
        builder = self.builder
        marked: list[int] = []
        for local in node.locals:
            address = self.declare(local.symbol, local.type, local.alignment)
            # Real programs count on a loop body's scalars to keep their values, as with gcc.
            if (
                marks_lifetimes
                and builder.is_live
                and not is_scalar(local.type)
                and local.symbol not in self.survey.bypassed_locals
            ):
                builder.write("lifetime_start", [address])
                marked.append(address)
        for statement in node.statements:
            self.statement(statement)
        return marked

    def close_block(self, marked: list[int]) -> None:
        if self.builder.is_live:
            for address in marked:
                self.builder.write("lifetime_end", [address])

    def statement_expression(self, node: StatementExpression, is_wanted: bool) -> int:
        """If control cannot reach the end, the expression around goes on in a dead block."""
        builder = self.builder
        inner = self.source.inner_blocks[node.index]
        position = builder.position
        # The value of a struct is an address, which may be that of a local.
        outlives = isinstance(node.type, RecordType)
        marked = self.open_block(inner.body, self.context.level >= 1 and not outlives)
        builder.resume()
        value = ir.NO_VALUE
        if inner.value is not None:
            builder.position = inner.value.position
            if is_wanted:
                value = self.expressions.value(inner.value)
            else:
                self.expressions.discard(inner.value)
        self.close_block(marked)
        builder.position = position
        return value

    def if_(self, node: unit.If) -> None:
        builder = self.builder
        then = builder.label()
        end = builder.label()
        otherwise = end if node.otherwise is None else builder.label()
        self.expressions.branch(node.condition, then, otherwise)
        builder.place(then)
        self.statement(node.then)
        if node.otherwise is not None:
            builder.jump(end)
            builder.place(otherwise)
            self.statement(node.otherwise)
        builder.place(end)

    def loop(self, node: unit.Loop) -> None:
        """From -O1 on, the test is also made at the bottom, so that a turn takes one branch."""
        builder = self.builder
        condition = node.condition
        repeats = not (isinstance(condition, IntegerConstant) and condition.value == 0)
        is_rotated = self.context.level >= 1 and self.may_repeat(condition)
        tests_at_bottom = not node.tests_first or is_rotated or not repeats
        top = builder.label(is_jumped_back_to=repeats)
        body = top if tests_at_bottom else builder.label()
        step = builder.label()
        end = builder.label()
        if not tests_at_bottom:
            builder.place(top)
        if node.tests_first:
            self.test(condition, body, end)
        builder.place(body)
        outer_break = self.break_label
        outer_continue = self.continue_label
        self.break_label = end
        self.continue_label = step
        self.statement(node.body)
        self.break_label = outer_break
        self.continue_label = outer_continue
        builder.place(step)
        builder.position = node.position
        if node.step is not None:
            builder.position = node.step.position
            self.expressions.discard(node.step)
        self.test(condition if tests_at_bottom else None, top, end)
        builder.place(end)

    def may_repeat(self, condition: Expression | None) -> bool:
        """Statements are lowered only once: their labels are, and copies of copies would swell."""
        return condition is None or not self.source.inner_blocks or not holds_statements(condition)

    def test(self, condition: Expression | None, if_true: int, if_false: int) -> None:
        if condition is None:
            self.builder.jump(if_true, is_located=True)
        else:
            self.expressions.branch(condition, if_true, if_false)

    def switch(self, node: unit.Switch) -> None:
        builder = self.builder
        end = builder.label()
        if builder.is_live:
            self.dispatch(node, end if node.default is None else self.label(node.default))
        outer_break = self.break_label
        self.break_label = end
        self.statement(node.body)
        self.break_label = outer_break
        builder.place(end)

    def dispatch(self, node: unit.Switch, default: int) -> None:
        builder = self.builder
        value = self.expressions.value(node.value)
        type = value_type(node.value.type)
        cases = [wrap(case.value, type) for case in node.cases]
        labels = [self.label(case.label) for case in node.cases]
        number = builder.number_of(value)
        builder.position = node.position
        if number is None and cases:
            builder.end_block("switch", [value], [*labels, default], cases)
        elif number is not None and number in cases:
            builder.jump(labels[cases.index(number)])
        else:
            builder.jump(default)

    def return_(self, node: Expression | None) -> None:
        """Without a value the result is undefined, which is a fault only if the caller uses it."""
        builder = self.builder
        if not builder.is_live:
            return
        position = builder.position
        type = self.source.type.result
        results: list[int] = []
        if isinstance(type, VoidType):
            if node is not None:
                self.expressions.discard(node)
        elif node is not None:
            results.append(self.expressions.value(node))
        elif isinstance(type, RecordType):
            results.append(self.expressions.memory.temporary(type))
        else:
            results.append(builder.constants.get(value_type(type), "undefined"))
        builder.position = position
        builder.end_block("return", results, [])
