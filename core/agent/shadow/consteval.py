"""Two values of one expression. Every part is meaning, but for the words of an obstacle."""

from __future__ import annotations

from c89.contracts.consteval import (
    ConstevalAnswer,
    ConstevalRequest,
    FloatValue,
    IntegerValue,
    SymbolAddress,
)
from c89.contracts.type_rules import wrap_integer
from c89.contracts.types import LONG, FloatType
from c89.core.agent.notation import write_float, write_string
from c89.core.agent.shadow import Comparison, Difference


def compare(
    request: ConstevalRequest, agents: ConstevalAnswer, defaults: ConstevalAnswer
) -> Comparison:
    ours, theirs = _meaning(request, agents), _meaning(request, defaults)
    if ours == theirs:
        return Comparison()
    text = f"for a constant expression, the agent has {ours} and the default has {theirs}"
    return Comparison([Difference(text, request.expression.position)])


def _meaning(request: ConstevalRequest, answer: ConstevalAnswer) -> str:
    value, type = answer.value, request.expression.type
    if value is None:
        return "no value"
    if isinstance(value, IntegerValue):
        text = str(value.value)
    elif isinstance(value, FloatValue):
        assert isinstance(type, FloatType)
        # The sign of a NaN is the implementation's choice.
        text = write_float(value.bits, type.size).replace("-nan", "nan")
    else:
        if isinstance(value, SymbolAddress):
            base = f"'{request.symbols[value.symbol].name}'"
        else:
            base = write_string(value.data)
        text = f"offset {wrap_integer(value.offset, LONG)} of {base}"
    remarks = [answer.form] + ["overflowed"] * answer.overflowed
    return f"{text} ({', '.join(remarks + ['against 6.4'] * bool(answer.obstacle))})"
