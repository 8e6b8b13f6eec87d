"""The statements of one function. The plan gives each `goto` its label and each case its switch."""

from __future__ import annotations

from c89.contracts import ast, typed, unit
from c89.contracts.type_rules import unqualified, wrap_integer
from c89.contracts.types import IntegerType, Type, VoidType
from c89.plugins.symbols_agent.building.declarations import Declarations
from c89.plugins.symbols_agent.building.types import Types


class Body:
    def __init__(self, types: Types, declarations: Declarations, result: Type) -> None:
        self._tables = types.tables
        self._expressions = types.expressions
        self._declarations = declarations
        self._result = unqualified(result)
        self._labels: dict[ast.Syntax, int] = {}
        self._switches: dict[ast.Syntax, tuple[unit.Switch, set[int | None]]] = {}

    def block(self, position: int, items: list[ast.Statement]) -> unit.Block:
        """In the scope that is open."""
        block = unit.Block(position, [], [])
        for item in items:
            if isinstance(item, ast.Declaration):
                self._declarations.declare(item, block)
            else:
                block.statements.append(self._statement(item))
        return block

    def _statement(self, node: ast.Statement) -> unit.Statement:
        tables, at, inner = self._tables, node.position, self._statement
        match node:
            case ast.Compound():
                with tables.inside(tables.new_scope("block")):
                    return self.block(at, node.items)
            case ast.ExpressionStatement():
                value = self._discarded(node.expression)
                return unit.Block(at, [], []) if value is None else unit.Evaluate(at, value)
            case ast.If():
                condition = self._expressions.value(node.condition, "condition", statement="if")
                then, rest = inner(node.then), node.otherwise
                return unit.If(at, condition, then, None if rest is None else inner(rest))
            case ast.While():
                return unit.Loop(at, self._test(node.condition), inner(node.body), None, True)
            case ast.DoWhile():
                body = inner(node.body)
                return unit.Loop(at, self._test(node.condition), body, None, False)
            case ast.For():
                return self._for(node)
            case ast.Switch():
                selector = self._expressions.value(node.value, "integer")
                switch = unit.Switch(at, selector, [], None, unit.Block(at, [], []))
                self._switches[node] = switch, set()
                switch.body = inner(node.body)
                return switch
            case ast.Case():
                return unit.Labeled(at, self._case(node), inner(node.body))
            case ast.Labeled():
                return unit.Labeled(at, self._label(node), inner(node.body))
            case ast.Goto():
                return unit.Goto(at, self._label(tables.meant[node]))
            case ast.Return():
                return self._return(node)
        return unit.Break(at) if isinstance(node, ast.Break) else unit.Continue(at)

    def _discarded(self, node: ast.Expression | None) -> typed.Expression | None:
        return None if node is None else self._expressions.value(node, "discarded")

    def _test(self, node: ast.Expression | None) -> typed.Expression | None:
        return None if node is None else self._expressions.value(node, "condition", None, "loop")

    def _label(self, node: ast.Syntax) -> int:
        return self._labels.setdefault(node, len(self._labels))

    def _for(self, node: ast.For) -> unit.Statement:
        tables, has_scope = self._tables, isinstance(node.start, ast.Declaration)
        with tables.inside(tables.new_scope("block") if has_scope else tables.scope):
            block = self.block(node.position, [node.start])
            condition, step = self._test(node.condition), self._discarded(node.step)
            loop = unit.Loop(node.position, condition, self._statement(node.body), step, True)
        block.statements.append(loop)
        return block

    def _case(self, node: ast.Case) -> int:
        (switch, taken), label = self._switches[self._tables.meant[node]], self._label(node)
        value = None
        if node.value is None:
            switch.default = label
        else:
            type = switch.value.type
            assert isinstance(type, IntegerType)
            value = wrap_integer(self._expressions.integer(node.value, "a case").value, type)
            switch.cases.append(unit.Case(value, label))
        if value in taken:
            message = f"the switch has {'a default' if value is None else f'case {value}'} already"
            self._tables.refuse("duplicate-case", message, node.position)
        taken.add(value)
        return label

    def _return(self, node: ast.Return) -> unit.Statement:
        at = node.position
        if node.value is None:
            return unit.Return(at, None)
        if not isinstance(self._result, VoidType):
            return unit.Return(at, self._expressions.value(node.value, "return", self._result))
        value = self._expressions.value(node.value, "discarded")
        message = "a void function returns an expression"
        if isinstance(value.type, VoidType):
            self._tables.report("extension", "return-with-value", message, at)
        else:
            self._tables.report("constraint", "return-type", message, at)
        return unit.Block(at, [], [unit.Evaluate(at, value), unit.Return(at, None)])
