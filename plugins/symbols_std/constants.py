"""The places where C wants a constant (6.4): ask `consteval`, and judge what it says."""

from __future__ import annotations

from c89.contracts import ast, typed
from c89.contracts.consteval import (
    Constant,
    ConstevalAnswer,
    ConstevalRequest,
    FloatValue,
    IntegerValue,
    KnownObject,
)
from c89.contracts.symbol_table import SymbolId
from c89.contracts.type_rules import is_scalar, size_of
from c89.contracts.types import CONST, POINTER_SIZE, IntegerType, Type
from c89.contracts.unit import StaticObject, StaticValue, Text
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.expressions import type_expression


def integer_constant(
    context: Context, node: ast.Expression, what: str, is_array_length: bool = False
) -> typed.IntegerConstant | None:
    """The value and promoted type of an integral constant expression. `what` is for messages."""
    expression = type_expression(context, node, "value")
    if expression is None:
        return None
    position = node.position
    type = expression.type
    if not isinstance(type, IntegerType):
        context.error("integer-constant-required", f"{what} has non-integer type", position)
        return None
    answer = _evaluate(context, expression)
    value = answer.value
    if not isinstance(value, IntegerValue):
        if is_array_length:
            message = f"{what} is not constant: variable-length arrays are not supported"
            context.error("variable-length-array", message, position)
        else:
            message = f"{what} is not an integer constant{_obstacle(answer)}"
            context.error("integer-constant-required", message, position)
        return None
    if answer.form != "integral":
        message = f"{what} is not an integer constant expression"
        context.report_use("extension", "folded-constant", message, position)
    _report_overflow(context, answer, position)
    return typed.IntegerConstant(type, position, value.value)


def define_static(
    context: Context, symbol: SymbolId, type: Type, initializer: typed.Initializer | None
) -> StaticObject:
    """Add an object of static duration to the unit."""
    values = [] if initializer is None else _static_values(context, initializer)
    definition = StaticObject(symbol, type, values, False)
    definition.flexible_size = 0 if initializer is None else initializer.flexible_size
    context.objects.append(definition)
    if type.qualifiers == CONST and is_scalar(type) and values:
        held = values[0].value
        assert not isinstance(held, Text)
        context.const_scalars[symbol] = held
    return definition


def _static_values(context: Context, initializer: typed.Initializer) -> list[StaticValue]:
    values: list[StaticValue] = []
    for part in initializer.values:
        expression = part.value
        if isinstance(expression, typed.Load) and part.bits is None:
            held = _literal_values(context, expression.source)
            if held is not None:
                for each in held:
                    offset = part.offset + each.offset
                    values.append(StaticValue(offset, each.bits, each.type, each.value))
                continue
        value: Constant | Text | None
        if isinstance(expression, typed.StringLiteral):
            value = Text(expression.data)
        else:
            value = _static_scalar(context, part)
        if value is not None:
            values.append(StaticValue(part.offset, part.bits, expression.type, value))
    return values


def _literal_values(context: Context, source: typed.Expression) -> list[StaticValue] | None:
    """As in gcc, a compound literal in a static initialiser stands for what is in its braces."""
    if isinstance(source, typed.CompoundLiteral):
        return _static_values(context, source.initializer)
    return context.literals.get(source.symbol) if isinstance(source, typed.Variable) else None


def require_constant_items(context: Context, initializer: typed.Initializer) -> None:
    """C89 wants constants in an aggregate's braces, even for an automatic object (6.5.7)."""
    for part in initializer.values:
        expression = part.value
        if isinstance(expression, typed.StringLiteral):
            continue
        answer = _evaluate(context, expression)
        if answer.value is not None and not answer.obstacle:
            _report_overflow(context, answer, expression.position)
        else:
            message = "initializer element is not computable at load time"
            context.report_use("extension", "non-constant-aggregate", message, expression.position)


def _static_scalar(context: Context, part: typed.InitialValue) -> Constant | None:
    expression = part.value
    position = expression.position
    answer = _evaluate(context, expression)
    if answer.value is None:
        answer = _evaluate(context, expression, _const_scalars_in(context, expression))
    value = answer.value
    if value is None or not is_scalar(expression.type):
        message = f"initializer element is not constant{_obstacle(answer)}"
        context.error("non-constant-initializer", message, position)
        return None
    if not isinstance(value, (IntegerValue, FloatValue)) and (
        part.bits is not None or size_of(expression.type, context.records) != POINTER_SIZE
    ):
        message = "initializer element is not computable at load time"
        context.error("non-constant-initializer", message, position)
        return None
    if answer.obstacle:
        message = f"initializer element is not a constant expression{_obstacle(answer)}"
        context.report_use("extension", "folded-constant", message, position)
    _report_overflow(context, answer, position)
    return value


def _const_scalars_in(context: Context, expression: typed.Expression) -> list[KnownObject]:
    """As in gcc, a static initialiser may read a const scalar that has been initialised."""
    return [
        KnownObject(node.symbol, context.const_scalars[node.symbol])
        for node in typed.nodes_in(expression)
        if isinstance(node, typed.Variable) and node.symbol in context.const_scalars
    ]


def _evaluate(
    context: Context, expression: typed.Expression, known: list[KnownObject] | None = None
) -> ConstevalAnswer:
    request = ConstevalRequest(context.target, context.dialect, expression, context.symbols, known)
    return context.host.ask(request)


def _obstacle(answer: ConstevalAnswer) -> str:
    return f": {answer.obstacle}" if answer.obstacle else ""


def _report_overflow(context: Context, answer: ConstevalAnswer, position: int) -> None:
    if answer.overflowed:
        message = "overflow in constant expression"
        context.report("constraint", "overflow", message, position)
