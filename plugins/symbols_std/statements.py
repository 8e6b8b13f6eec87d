"""Statements (6.6), and the statement expressions within them."""

from __future__ import annotations

from typing import Final, final

from c89.contracts import ast, typed, unit
from c89.contracts.diagnostics import Note
from c89.contracts.type_rules import spell, unqualified, wrap_integer
from c89.contracts.types import VOID, FunctionType, IntegerType, Type, VoidType
from c89.plugins.symbols_std.constants import integer_constant
from c89.plugins.symbols_std.context import Context, OpenBody
from c89.plugins.symbols_std.declarations import declare
from c89.plugins.symbols_std.expressions import type_condition, type_expression
from c89.plugins.symbols_std.labels import Labels, Region

_NO_BLOCK: Final = -1


@final
class _OpenSwitch:
    """`type` is None if the controlling expression had an error."""

    def __init__(self, type: Type | None, region: Region, position: int) -> None:
        self.type = type
        self.region = region
        self.position = position
        self.cases: list[unit.Case] = []
        self.case_positions: dict[int, int] = {}
        self.default: int | None = None
        self.default_position = position


@final
class BodyWalker:
    """Walks one function's body. `type` is None if the function's declaration had an error."""

    def __init__(
        self, context: Context, name: str, type: FunctionType | None, last_parameter: str
    ) -> None:
        self.context = context
        self.result = None if type is None else unqualified(type.result)
        is_variadic = type is None or type.is_variadic
        self.open = OpenBody(name, is_variadic, last_parameter, self._statement_expression)
        self.labels = Labels(context)
        self.switches: list[_OpenSwitch] = []
        self.loop_depth = 0
        self.inner_blocks: list[unit.InnerBlock] = []

    def body(self, node: ast.Compound) -> unit.Block:
        """The outermost block, whose scope is open already: it holds the parameters."""
        context = self.context
        context.body = self.open
        context.undeclared_names.clear()
        block = self._block(node)
        self.labels.report_undefined()
        context.undeclared_names.clear()
        context.body = None
        return block

    def _block(self, node: ast.Compound) -> unit.Block:
        block = unit.Block(node.position, [], [])
        outer_locals, self.open.locals = self.open.locals, block.locals
        for item in node.items:
            if isinstance(item, ast.Declaration):
                declare(self.context, item, block.locals, block.statements)
            elif not isinstance(item, ast.ExpressionStatement) or item.expression is not None:
                block.statements.append(self._statement(item))
        self.open.locals = outer_locals
        return block

    def _statement_expression(self, node: ast.StatementExpression) -> typed.Expression | None:
        context = self.context
        self.labels.open_region()
        context.open_scope("block")
        block = self._block(node.body)
        context.leave_scope()
        self.labels.close_region()
        value: typed.Expression | None = None
        if _ends_in_expression(node.body):
            value = _take_last_value(block)
            if value is None:
                return None
            if isinstance(value.type, VoidType):
                block.statements.append(unit.Evaluate(value.position, value))
                value = None
        type = VOID if value is None else value.type
        width = 0 if value is None else typed.bit_field_width(value)
        if context.unevaluated_depth:
            return typed.StatementExpression(type, node.position, _NO_BLOCK, width)
        self.inner_blocks.append(unit.InnerBlock(block, value))
        return typed.StatementExpression(type, node.position, len(self.inner_blocks) - 1, width)

    def _statement(self, node: ast.Statement) -> unit.Statement:
        position = node.position
        if isinstance(node, ast.ExpressionStatement):
            value = self._discarded(node.expression)
            return _nothing(position) if value is None else unit.Evaluate(position, value)
        if isinstance(node, ast.Compound):
            self.context.open_scope("block")
            block = self._block(node)
            self.context.leave_scope()
            return block
        if isinstance(node, ast.If):
            return self._if(node)
        if isinstance(node, ast.DoWhile):
            body = self._loop_body(node.body)
            return unit.Loop(position, self._condition(node.condition), body, None, False)
        if isinstance(node, ast.Return):
            return self._return(node)
        if isinstance(node, ast.Case):
            return self._case(node)
        if isinstance(node, ast.Break):
            if not self.loop_depth and not self.switches:
                message = "break statement not within loop or switch"
                self.context.error("misplaced-break", message, position)
            return unit.Break(position)
        if isinstance(node, ast.Goto):
            return unit.Goto(position, self.labels.go_to(node.label, position))
        if isinstance(node, ast.For):
            return self._for(node)
        if isinstance(node, ast.While):
            condition = self._condition(node.condition)
            return unit.Loop(position, condition, self._loop_body(node.body), None, True)
        if isinstance(node, ast.Labeled):
            label = self.labels.define(node.label, position)
            return unit.Labeled(position, label, self._statement(node.body))
        if isinstance(node, ast.Switch):
            return self._switch(node)
        assert isinstance(node, ast.Continue)
        if not self.loop_depth:
            message = "continue statement not within a loop"
            self.context.error("misplaced-continue", message, position)
        return unit.Continue(position)

    def _condition(
        self, node: ast.Expression | None, statement: str = "loop"
    ) -> typed.Expression | None:
        return None if node is None else type_condition(self.context, node, statement)

    def _discarded(self, node: ast.Expression | None) -> typed.Expression | None:
        return None if node is None else type_expression(self.context, node, "discarded")

    def _if(self, node: ast.If) -> unit.Statement:
        condition = self._condition(node.condition, "if")
        then = self._statement(node.then)
        otherwise = None if node.otherwise is None else self._statement(node.otherwise)
        if condition is None:
            return _nothing(node.position)
        return unit.If(node.position, condition, then, otherwise)

    def _loop_body(self, node: ast.Statement) -> unit.Statement:
        self.loop_depth += 1
        body = self._statement(node)
        self.loop_depth -= 1
        return body

    def _for(self, node: ast.For) -> unit.Statement:
        start = node.start
        if isinstance(start, ast.ExpressionStatement):
            if start.expression is None:
                return self._for_loop(node)
            first = self._statement(start)
            return unit.Block(node.position, [], [first, self._for_loop(node)])
        block = unit.Block(node.position, [], [])
        self.context.open_scope("block")
        declare(self.context, start, block.locals, block.statements)
        self._report_non_objects(start)
        block.statements.append(self._for_loop(node))
        self.context.leave_scope()
        return block

    def _report_non_objects(self, start: ast.Declaration) -> None:
        """C99 6.8.5: the declaration that starts a `for` declares nothing but objects."""
        context = self.context
        if any(word not in ("auto", "register") for word in start.specifiers.storage):
            message = "a 'for' loop initial declaration may declare only automatic objects"
            context.error("invalid-storage-class", message, start.position)
            return
        names = [f"{tag.keyword} {name}" for name, tag in context.tags.this_scope().items()]
        for name, binding in context.names.this_scope().items():
            is_implicit = binding.entity is not None and binding.entity.is_implicit
            if binding.kind != "object" and not is_implicit:
                names.append(name)
        if names:
            message = f"declaration of non-variable '{names[0]}' in 'for' loop initial declaration"
            context.report("constraint", "non-variable-in-for", message, start.position)

    def _for_loop(self, node: ast.For) -> unit.Statement:
        condition = self._condition(node.condition)
        step = self._discarded(node.step)
        return unit.Loop(node.position, condition, self._loop_body(node.body), step, True)

    def _switch(self, node: ast.Switch) -> unit.Statement:
        value = type_expression(self.context, node.value, "integer")
        type = None if value is None else value.type
        switch = _OpenSwitch(type, self.labels.regions[-1], node.position)
        self.switches.append(switch)
        body = self._statement(node.body)
        self.switches.pop()
        if value is None:
            return _nothing(node.position)
        return unit.Switch(node.position, value, switch.cases, switch.default, body)

    def _case(self, node: ast.Case) -> unit.Statement:
        context = self.context
        position = node.position
        label = self.labels.new()
        switch = self.switches[-1] if self.switches else None
        if switch is None:
            what = "'default'" if node.value is None else "case"
            context.error("misplaced-case", f"{what} label not within a switch statement", position)
        elif switch.region is not self.labels.regions[-1]:
            note = Note("switch starts here", switch.position)
            message = "switch jumps into statement expression"
            context.error("jump-into-expression", message, position, note)
        elif node.value is not None:
            self._add_case(switch, node.value, label, position)
        elif switch.default is None:
            switch.default = label
            switch.default_position = position
        else:
            note = Note("this is the first default label", switch.default_position)
            context.error("duplicate-case", "multiple default labels in one switch", position, note)
        return unit.Labeled(position, label, self._statement(node.body))

    def _add_case(
        self, switch: _OpenSwitch, node: ast.Expression, label: int, position: int
    ) -> None:
        constant = integer_constant(self.context, node, "case label")
        type = switch.type
        if constant is None or not isinstance(type, IntegerType):
            return
        value = wrap_integer(constant.value, type)
        if value in switch.case_positions:
            note = Note("previously used here", switch.case_positions[value])
            self.context.error("duplicate-case", f"duplicate case value {value}", position, note)
            return
        switch.case_positions[value] = position
        switch.cases.append(unit.Case(value, label))
        # A mere change of sign, as with -1 for an unsigned value, is usually meant.
        if constant.value.bit_length() > type.size * 8:
            message = (
                f"conversion to '{spell(type)}' changes value from '{constant.value}' to '{value}'"
            )
            self.context.report("warning", "overflow", message, position)

    def _return(self, node: ast.Return) -> unit.Statement:
        context = self.context
        position = node.position
        result = self.result
        wants_value = result is not None and not isinstance(result, VoidType)
        if node.value is None:
            if wants_value:
                message = "'return' with no value, in function returning non-void"
                context.warn_beyond_c89("return-type", message, position)
            return unit.Return(position, None)
        if wants_value:
            return unit.Return(position, type_expression(context, node.value, "return", result))
        value = self._discarded(node.value)
        if value is None or result is None:
            return _nothing(position)
        if isinstance(value.type, VoidType):
            message = "ISO C forbids 'return' with expression, in function returning void"
            context.report("extension", "return-with-value", message, position)
        else:
            message = "'return' with a value, in function returning void"
            context.report("constraint", "return-type", message, position)
        statements = [unit.Evaluate(position, value), unit.Return(position, None)]
        return unit.Block(position, [], statements)


def _ends_in_expression(node: ast.Compound) -> bool:
    """As in gcc, null statements at the end do not count, and labels make no difference."""
    for item in reversed(node.items):
        if not isinstance(item, ast.ExpressionStatement) or item.expression is not None:
            while isinstance(item, ast.Labeled):
                item = item.body
            return isinstance(item, ast.ExpressionStatement) and item.expression is not None
    return False


def _take_last_value(block: unit.Block) -> typed.Expression | None:
    """Take out the expression that ends the block, and leave its labels. None after an error."""
    last = block.statements.pop()
    while isinstance(last, unit.Labeled):
        block.statements.append(unit.Labeled(last.position, last.label, _nothing(last.position)))
        last = last.body
    return last.expression if isinstance(last, unit.Evaluate) else None


def _nothing(position: int) -> unit.Statement:
    return unit.Block(position, [], [])
