"""The one piece of a request, and the reading of its answer."""

from __future__ import annotations

import re
from typing import Final

from c89.contracts import typed
from c89.contracts.breach import Breach
from c89.contracts.consteval import (
    Constant,
    ConstevalAnswer,
    ConstevalRequest,
    FloatValue,
    IntegerValue,
    StringAddress,
    SymbolAddress,
)
from c89.contracts.floats import FORMATS
from c89.contracts.types import FloatType, Type
from c89.core.agent import (
    AgentHost,
    Json,
    Notation,
    Piece,
    as_bytes,
    read_float,
    read_integer,
    write_float,
)

_LONGEST_OBSTACLE: Final = 200


class Question:
    def __init__(self, request: ConstevalRequest, host: AgentHost) -> None:
        self._request = request
        self._host = host
        self._notation = Notation(request.dialect, request.symbols)

    def piece(self) -> Piece[ConstevalAnswer]:
        request, notation = self._request, self._notation
        text = notation.write(request.expression, spell=self._without_body)
        reached = {id: name for name, id in notation.symbols.items()}
        known = {
            reached[each.symbol]: self.written(each.value, request.symbols[each.symbol].type)
            for each in request.known or []
            if each.symbol in reached
        }
        tags = notation.describe_tags({})
        shown = {
            "expression": text,
            "static": [name for name, id in notation.symbols.items() if self._is_static(id)],
            "known": known,
            "enums": {name: type for name, type in tags.items() if name.startswith("enum ")},
            "char_is_unsigned": not request.dialect.char_is_signed,
        }
        subject = f"the expression `{text if len(text) <= 60 else text[:57] + '...'}`"
        return Piece("evaluate", subject, {key: it for key, it in shown.items() if it}, self._read)

    def written(self, value: Constant, type: Type) -> str:
        """A value as the model sees one, and gives one."""
        if isinstance(value, FloatValue):
            assert isinstance(type, FloatType)
            return write_float(value.bits, type.size)
        return str(value.value) if isinstance(value, IntegerValue) else self._notation.write(value)

    def _without_body(self, node: object) -> str | None:
        if isinstance(node, (typed.StatementExpression, typed.CompoundLiteral)):
            return f"{type(node).__name__}({self._notation.write(node.type)})"
        return None

    def _is_static(self, id: int) -> bool:
        symbol = self._request.symbols[id]
        return symbol.kind == "function" or symbol.storage == "static"

    def _read(self, output: Json) -> ConstevalAnswer:
        form, text = output["form"], output["value"].strip()
        # It ends up in a message.
        obstacle = "".join(filter(str.isprintable, " ".join(output["obstacle"].split())))
        if obstacle and form in ("integral", "initializer"):
            raise Breach("value-or-obstacle", f"the form '{form}' has no obstacle")
        answer = ConstevalAnswer(
            form,
            self._value(text) if text else None,
            output["overflowed"],
            as_bytes(obstacle[:_LONGEST_OBSTACLE]),
        )
        try:
            self._host.check(self._request, answer)
        except Breach as breach:
            raise Breach(breach.rule, self._in_local_words(breach.detail)) from None
        return answer

    def _value(self, text: str) -> Constant:
        type = self._request.expression.type
        if "(" in text:
            address: Constant = self._notation.read_any(text, (SymbolAddress, StringAddress))
            return address
        if isinstance(type, FloatType):
            return FloatValue(read_float(text, type.size))
        return IntegerValue(read_integer(text))

    def _in_local_words(self, detail: str) -> str:
        """The checker knows a symbol by its id, and a floating value as a ratio."""
        type = self._request.expression.type
        ratio = re.search(r"(-?0x[0-9a-f]+)/(0x[0-9a-f]+)$", detail)
        if ratio is not None and isinstance(type, FloatType):
            bits = FORMATS[type.size].from_ratio(int(ratio[1], 16), int(ratio[2], 16))
            return detail[: ratio.start()] + write_float(bits, type.size)
        return self._notation.with_symbol_names(re.sub(r" of (?=[0-9]+$)", " of symbol ", detail))
