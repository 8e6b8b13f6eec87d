"""Lowers calls, and `va_arg`, which the IR treats alike."""

from __future__ import annotations

from c89.contracts.ir import NO_VALUE, Passed, Signature
from c89.contracts.ir_ops import Op
from c89.contracts.symbol_table import RETURNS_TWICE
from c89.contracts.typed import AddressOf, Call, Expression, VaArg, Variable
from c89.contracts.types import FunctionType, PointerType, RecordType
from c89.plugins.irgen_std import library
from c89.plugins.irgen_std.evaluator import Evaluator
from c89.plugins.irgen_std.queries import may_act


def call(evaluator: Evaluator, node: Call) -> int:
    """The result as it arrives, with a narrow integer not yet extended."""
    types = evaluator.types
    evaluator.builder.position = node.position
    function = evaluator.builder.function
    callee = _callee(evaluator, node.callee)
    constant = function.constants.get(callee)
    if constant is not None and constant.symbol in RETURNS_TWICE:
        function.calls_setjmp = True
    pointer_type = node.callee.type
    assert isinstance(pointer_type, PointerType)
    type = pointer_type.target
    assert isinstance(type, FunctionType)
    fixed_count: int | None = None
    if type.is_variadic:
        fixed_count = len(type.parameters)
    elif not type.has_prototype:
        fixed_count = len(node.arguments)
    parameters: list[Passed] = [types.passed(one.type) for one in node.arguments]
    signature = Signature(parameters, types.result(node.type), fixed_count)
    operands = [callee, *_arguments(evaluator, node)]
    context = evaluator.context
    name = constant.symbol if constant is not None and constant.number == 0 else ""
    if library.is_known(context, name, signature):
        evaluator.builder.position = node.position
        return library.call_known(evaluator.builder, context, name, operands, signature)
    return _invoke(evaluator, "call", node, operands, signature)


def next_argument(evaluator: Evaluator, node: VaArg) -> int:
    signature = Signature([], evaluator.types.passed(node.type))
    return _invoke(evaluator, "va_arg", node, [evaluator.value(node.cursor)], signature)


def _callee(evaluator: Evaluator, node: Expression) -> int:
    function = node.operand if isinstance(node, AddressOf) else None
    if not isinstance(function, Variable):
        return evaluator.value(node)
    name = evaluator.context.body_of(function.symbol)
    return evaluator.builder.constants.get("ptr", "global", 0, name)


def _arguments(evaluator: Evaluator, node: Call) -> list[int]:
    """Evaluate from right to left, as gcc does."""
    arguments = node.arguments
    values = [NO_VALUE] * len(arguments)
    first_writer = -1
    for index in range(len(arguments) - 1, -1, -1):
        argument = arguments[index]
        evaluator.builder.position = node.position
        values[index] = evaluator.value(argument)
        if isinstance(argument.type, RecordType) and not isinstance(argument, (Call, VaArg)):
            if first_writer < 0:
                first_writer = _first_writer(arguments, index)
            if first_writer < index:
                values[index] = evaluator.memory.snapshot(values[index], argument.type)
    return values


def _first_writer(arguments: list[Expression], limit: int) -> int:
    """The index of the first argument that may write memory, or `limit` if none before it does."""
    for index in range(limit):
        if may_act(arguments[index]):
            return index
    return limit


def _invoke(
    evaluator: Evaluator, op: Op, node: Expression, arguments: list[int], signature: Signature
) -> int:
    builder = evaluator.builder
    builder.position = node.position
    if not isinstance(node.type, RecordType):
        return builder.call(op, arguments, signature)
    result = evaluator.memory.temporary(node.type)
    arguments.insert(1, result)
    builder.call(op, arguments, signature)
    return result
