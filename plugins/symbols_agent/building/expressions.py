"""Puts each name's meaning in its place, then asks `typecheck` and `consteval`."""

from __future__ import annotations

from collections.abc import Callable

from c89.contracts import ast, typed
from c89.contracts.consteval import (
    Constant,
    ConstevalAnswer,
    ConstevalRequest,
    FloatValue,
    IntegerValue,
)
from c89.contracts.type_rules import is_scalar, plain_char, size_of, with_qualifiers
from c89.contracts.typecheck import (
    Context,
    Resolved,
    ResolvedType,
    TypecheckAnswer,
    TypecheckRequest,
)
from c89.contracts.types import (
    CONST,
    POINTER_SIZE,
    ArrayType,
    FunctionType,
    IntegerType,
    PointerType,
    Type,
)
from c89.contracts.unit import StaticObject, StaticValue, Text
from c89.plugins.symbols_agent.building.entities import link_implicitly
from c89.plugins.symbols_agent.building.tables import Tables, given
from c89.plugins.symbols_agent.marks import FUNCTION_NAMES


class Expressions:
    def __init__(self, tables: Tables, type_named: Callable[[ast.TypeName], Type]) -> None:
        self._tables = tables
        self._type_named = type_named
        self._is_evaluated = True

    def value(
        self, node: ast.Expression, context: Context, type: Type | None = None, statement: str = ""
    ) -> typed.Expression:
        return given(self._ask(self._resolved(node), context, type, statement).expression)

    def type_of(self, node: ast.Expression) -> Type:
        return given(self._ask(self._measured(node), "operand").expression).type

    def initializer(self, node: ast.Initializer, type: Type) -> typed.Initializer:
        return given(self._ask(self._item(node), "initializer", type).initializer)

    def integer(self, node: ast.Expression, what: str) -> typed.IntegerConstant:
        tables, expression = self._tables, self.value(node, "value")
        answer = self._evaluate(expression) if isinstance(expression.type, IntegerType) else None
        if answer is None or not isinstance(answer.value, IntegerValue):
            message = f"{what} must be an integer constant"
            tables.refuse("integer-constant-required", message, node.position)
        if answer.form != "integral":
            message = f"{what} is no integral constant expression"
            tables.report("extension", "folded-constant", message, node.position)
        return typed.IntegerConstant(expression.type, node.position, answer.value.value)

    def static_values(self, initializer: typed.Initializer) -> list[StaticValue]:
        return [
            StaticValue(part.offset, part.bits, part.value.type, self._constant(part))
            for part in initializer.values
        ]

    def note_variable_items(self, initializer: typed.Initializer) -> None:
        """C89 wants constants even in an automatic aggregate's braces (6.5.7)."""
        for value in (part.value for part in initializer.values):
            answer = None if isinstance(value, typed.StringLiteral) else self._evaluate(value)
            if answer is not None and (answer.value is None or answer.obstacle):
                message = "an item in an aggregate's braces is not constant"
                self._tables.report("extension", "non-constant-aggregate", message, value.position)

    def _constant(self, part: typed.InitialValue) -> Constant | Text:
        tables, expression = self._tables, part.value
        if isinstance(expression, typed.StringLiteral):
            return Text(expression.data)
        answer = self._evaluate(expression)
        value, message = answer.value, "a static object's initialiser must be constant"
        if value is None and any(map(_is_const_scalar, typed.nodes_in(expression))):
            tables.decline("a const object in a static initialiser")
        is_wide = size_of(expression.type, tables.unit.records) == POINTER_SIZE and not part.bits
        if value is None or not (is_wide or isinstance(value, (IntegerValue, FloatValue))):
            tables.refuse("non-constant-initializer", message, expression.position)
        if answer.obstacle:
            tables.report("extension", "folded-constant", message, expression.position)
        return value

    def _ask(
        self, node: ast.Syntax, context: Context, type: Type | None = None, statement: str = ""
    ) -> TypecheckAnswer:
        assert isinstance(node, ast.Initializer)
        request, unit = self._tables.request, self._tables.unit
        tables = unit.symbols, unit.records
        return self._tables.host.ask(
            TypecheckRequest(
                request.target, request.dialect, node, context, type, *tables, statement
            )
        )

    def _evaluate(self, expression: typed.Expression) -> ConstevalAnswer:
        tables, request = self._tables, self._tables.request
        answer = tables.host.ask(
            ConstevalRequest(request.target, request.dialect, expression, tables.unit.symbols)
        )
        if answer.overflowed and answer.value is not None:
            tables.report("constraint", "overflow", "the constant overflows", expression.position)
        return answer

    def _item(self, node: ast.Initializer) -> ast.Initializer:
        if isinstance(node, ast.InitializerList):
            return ast.InitializerList(node.position, [self._item(each) for each in node.items])
        if isinstance(node, ast.Designated):
            designators = [self._designator(each) for each in node.designators]
            return ast.Designated(node.position, designators, self._item(node.value))
        assert isinstance(node, ast.Expression)
        return self._resolved(node)

    def _designator(self, node: ast.Designator) -> ast.Designator:
        if node.index is None:
            return node
        index = self.integer(node.index, "a designator's index")
        return ast.Designator(node.position, "", Resolved(index.position, index))

    def _resolved(self, node: ast.Expression) -> ast.Expression:
        at, inner = node.position, self._resolved
        match node:
            case ast.Name():
                return self._name(node)
            case ast.Unary():
                return ast.Unary(at, node.operator, inner(node.operand))
            case ast.Increment():
                return ast.Increment(at, node.operator, inner(node.operand), node.is_postfix)
            case ast.Binary():
                return ast.Binary(at, node.operator, inner(node.left), inner(node.right))
            case ast.Assign():
                sides = inner(node.target), inner(node.value)
                return ast.Assign(at, node.operator, *sides, node.is_parenthesized)
            case ast.Conditional():
                parts = inner(node.condition), inner(node.then), inner(node.otherwise)
                return ast.Conditional(at, *parts)
            case ast.Index():
                return ast.Index(at, inner(node.base), inner(node.index))
            case ast.Member():
                return ast.Member(at, inner(node.base), node.name, node.is_arrow)
            case ast.Call():
                return ast.Call(at, self._callee(node), [inner(each) for each in node.arguments])
            case ast.Cast():
                return ast.Cast(at, self._type(node.type_name), inner(node.operand))
            case ast.SizeOf() | ast.AlignOf():
                return type(node)(at, self._measured(node.operand))
            case ast.OffsetOf():
                return ast.OffsetOf(at, self._type(node.type_name), inner(node.member))
            case ast.VaStart():
                return ast.VaStart(at, inner(node.cursor), inner(node.last_parameter))
            case ast.VaArg():
                return ast.VaArg(at, inner(node.cursor), self._type(node.type_name))
            case ast.VaEnd():
                return ast.VaEnd(at, inner(node.cursor))
            case ast.VaCopy():
                return ast.VaCopy(at, inner(node.destination), inner(node.source))
        return node

    def _type(self, node: ast.TypeName) -> ResolvedType:
        return ResolvedType(node.position, self._type_named(node))

    def _measured(self, node: ast.Expression | ast.TypeName) -> ast.Expression | ast.TypeName:
        outer, self._is_evaluated = self._is_evaluated, False
        operand = self._type(node) if isinstance(node, ast.TypeName) else self._resolved(node)
        self._is_evaluated = outer
        return operand

    def _name(self, node: ast.Name) -> Resolved:
        tables, at = self._tables, node.position
        if node.name in FUNCTION_NAMES:
            return Resolved(at, self._function_name(node))
        if node in tables.declared:
            link_implicitly(tables, node)
        binding = tables.binding_of(node)
        if tables.kind_of(binding) == "enumerator":
            return Resolved(at, typed.IntegerConstant(binding.type, at, binding.value))
        if binding.entity is not None and self._is_evaluated:
            binding.entity.is_used = True
        return Resolved(at, typed.Variable(binding.type, at, binding.symbol))

    def _function_name(self, node: ast.Name) -> typed.Variable:
        tables, function = self._tables, self._tables.function
        if function is None or not self._is_evaluated:
            tables.decline(f"'{node.name}' outside a function or under sizeof")
        data = f"{function.name}\0".encode("latin-1")
        letters = ArrayType(plain_char(tables.request.dialect), len(data))
        type = with_qualifiers(letters, CONST)
        if function.name_symbol is None:
            name = ast.Name(node.position, FUNCTION_NAMES[0])
            function.name_symbol = tables.add_symbol(name, "object", type, "static").symbol
            values = [StaticValue(0, None, letters, Text(data))]
            tables.unit.objects.append(StaticObject(function.name_symbol, type, values, False))
        return typed.Variable(type, node.position, function.name_symbol)

    def _callee(self, call: ast.Call) -> ast.Expression:
        """An undeclared function of the library is called with the library's type, as in gcc."""
        written, callee = call.callee, self._resolved(call.callee)
        binding = self._tables.bindings.get(self._tables.meant.get(written, written))
        entity = None if binding is None else binding.entity
        if entity is None or (type := entity.library_type) is None:
            return callee
        if len(type.parameters) != len(call.arguments):
            type = FunctionType(type.result, [], False, False)
        return ast.Cast(callee.position, ResolvedType(callee.position, PointerType(type)), callee)


def _is_const_scalar(node: typed.Expression) -> bool:
    type = node.type
    return isinstance(node, typed.Variable) and type.qualifiers == CONST and is_scalar(type)
