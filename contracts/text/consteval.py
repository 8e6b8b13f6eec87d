"""The answer of `consteval`, on one line: the expression, its value, and its form."""

from __future__ import annotations

from c89.contracts.base import ByteText
from c89.contracts.consteval import (
    Constant,
    ConstevalAnswer,
    ConstevalRequest,
    FloatValue,
    IntegerValue,
    SymbolAddress,
)
from c89.contracts.symbol_table import SymbolView
from c89.contracts.text.typed import render_bytes, render_expression, render_float, render_symbol
from c89.contracts.types import FloatType, Type


def render(request: ConstevalRequest, answer: ConstevalAnswer) -> ByteText:
    subject = render_expression(request.expression, request.symbols)
    if answer.value is None:
        return f"{subject} is not constant: {answer.obstacle}\n"
    value = render_constant(answer.value, request.expression.type, request.symbols)
    return f"{subject} = {value} ({answer.form}{', overflowed' if answer.overflowed else ''})\n"


def render_constant(constant: Constant, type: Type, symbols: SymbolView) -> ByteText:
    if isinstance(constant, IntegerValue):
        return str(constant.value)
    if isinstance(constant, FloatValue):
        if isinstance(type, FloatType):
            return render_float(constant.bits, type.size)
        return f"{constant.bits:#x}"
    if isinstance(constant, SymbolAddress):
        base = render_symbol(constant.symbol, symbols)
    else:
        base = render_bytes(constant.data)
    return f"&{base}{constant.offset:+}" if constant.offset else f"&{base}"
