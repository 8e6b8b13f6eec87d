"""Statements (6.6), and the labels of the function that holds them."""

from __future__ import annotations

from typing import final

from c89.contracts import ast, typed, unit
from c89.contracts.type_rules import spell, wrap_integer
from c89.contracts.types import IntegerType, Type, VoidType
from c89.plugins.symbols_std.constants import integer_constant
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.declarations import declare
from c89.plugins.symbols_std.expressions import type_condition, type_expression


@final
class _NamedLabel:
    def __init__(self, number: int, first_position: int) -> None:
        self.number = number
        self.first_position = first_position
        self.is_defined = False


@final
class _OpenSwitch:
    """`type` is None if the controlling expression had an error."""

    def __init__(self, type: Type | None) -> None:
        self.type = type
        self.labels: dict[int, int] = {}
        self.default: int | None = None


@final
class BodyWalker:
    """Walks one function's body. `result` is unqualified, or None if it had an error."""

    def __init__(self, context: Context, result: Type | None) -> None:
        self.context = context
        self.result = result
        self.label_count = 0
        self.named_labels: dict[str, _NamedLabel] = {}
        self.switches: list[_OpenSwitch] = []
        self.loop_depth = 0

    def body(self, node: ast.Compound) -> unit.Block:
        """The outermost block, whose scope is open already: it holds the parameters."""
        block = self._block(node)
        for name, label in self.named_labels.items():
            if not label.is_defined:
                message = f"label '{name}' used but not defined"
                self.context.error("undefined-label", message, label.first_position)
        return block

    def _block(self, node: ast.Compound) -> unit.Block:
        locals: list[unit.Local] = []
        statements: list[unit.Statement] = []
        for item in node.items:
            if isinstance(item, ast.Declaration):
                declare(self.context, item, locals, statements)
            elif not isinstance(item, ast.ExpressionStatement) or item.expression is not None:
                statements.append(self._statement(item))
        return unit.Block(node.position, locals, statements)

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
            return unit.Goto(position, self._named_label(node.label, position).number)
        if isinstance(node, ast.For):
            return self._for(node)
        if isinstance(node, ast.While):
            condition = self._condition(node.condition)
            return unit.Loop(position, condition, self._loop_body(node.body), None, True)
        if isinstance(node, ast.Labeled):
            return self._labeled(node)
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
        switch = _OpenSwitch(None if value is None else value.type)
        self.switches.append(switch)
        body = self._statement(node.body)
        self.switches.pop()
        if value is None:
            return _nothing(node.position)
        cases = [unit.Case(constant, label) for constant, label in switch.labels.items()]
        return unit.Switch(node.position, value, cases, switch.default, body)

    def _case(self, node: ast.Case) -> unit.Statement:
        label = self._new_label()
        if not self.switches:
            what = "'default'" if node.value is None else "case"
            message = f"{what} label not within a switch statement"
            self.context.error("misplaced-case", message, node.position)
        elif node.value is not None:
            self._add_case(self.switches[-1], node.value, label, node.position)
        elif self.switches[-1].default is None:
            self.switches[-1].default = label
        else:
            message = "multiple default labels in one switch"
            self.context.error("duplicate-case", message, node.position)
        return unit.Labeled(node.position, label, self._statement(node.body))

    def _add_case(
        self, switch: _OpenSwitch, node: ast.Expression, label: int, position: int
    ) -> None:
        constant = integer_constant(self.context, node, "case label")
        type = switch.type
        if constant is None or not isinstance(type, IntegerType):
            return
        value = wrap_integer(constant.value, type)
        if value in switch.labels:
            self.context.error("duplicate-case", f"duplicate case value {value}", position)
            return
        switch.labels[value] = label
        # A mere change of sign, as with -1 for an unsigned value, is usually meant.
        if constant.value.bit_length() > type.size * 8:
            message = (
                f"conversion to '{spell(type)}' changes value from '{constant.value}' to '{value}'"
            )
            self.context.report("warning", "case-out-of-range", message, position)

    def _new_label(self) -> int:
        self.label_count += 1
        return self.label_count - 1

    def _named_label(self, name: str, position: int) -> _NamedLabel:
        label = self.named_labels.get(name)
        if label is None:
            label = _NamedLabel(self._new_label(), position)
            self.named_labels[name] = label
        return label

    def _labeled(self, node: ast.Labeled) -> unit.Statement:
        label = self._named_label(node.label, node.position)
        if label.is_defined:
            self.context.error("duplicate-label", f"duplicate label '{node.label}'", node.position)
        label.is_defined = True
        return unit.Labeled(node.position, label.number, self._statement(node.body))

    def _return(self, node: ast.Return) -> unit.Statement:
        context = self.context
        position = node.position
        result = self.result
        wants_value = result is not None and not isinstance(result, VoidType)
        if node.value is None:
            if wants_value:
                message = "'return' with no value, in function returning non-void"
                context.warn_beyond_c89("return-without-value", message, position)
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
            context.report("constraint", "return-with-value", message, position)
        statements = [unit.Evaluate(position, value), unit.Return(position, None)]
        return unit.Block(position, [], statements)


def _nothing(position: int) -> unit.Statement:
    return unit.Block(position, [], [])
