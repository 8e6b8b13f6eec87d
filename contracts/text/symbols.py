"""The typed unit: its scopes with their symbols, then its records, objects and functions.

Nesting is shown by indentation, and expressions are as `text.typed` writes them.
"""

from __future__ import annotations

from typing import final

from c89.contracts import typed, unit
from c89.contracts.base import ByteText
from c89.contracts.consteval import FloatValue, IntegerValue, StringAddress, SymbolAddress
from c89.contracts.symbol_table import SymbolId, SymbolTable
from c89.contracts.symbols import SymbolsAnswer, SymbolsRequest
from c89.contracts.text.declarator import render_alignment, render_layout, render_place
from c89.contracts.text.typed import (
    render_bytes,
    render_expression,
    render_float,
    render_initializer,
    render_symbol,
)
from c89.contracts.type_rules import compatible, spell, unqualified
from c89.contracts.types import FloatType, Type


def render(request: SymbolsRequest, answer: SymbolsAnswer) -> ByteText:
    whole = answer.unit
    writer = _Writer(whole.symbols)
    writer.scopes(whole)
    for record, layout in whole.records.items():
        writer.lines.append(render_layout(f"record {record}", layout))
    for definition in whole.objects:
        writer.static_object(definition)
    for function in whole.functions:
        writer.function(function)
    return "".join(writer.lines)


def _marks(definition: unit.Function | unit.StaticObject) -> str:
    hidden = ", hidden" if definition.is_hidden else ""
    kept = ", kept" if definition.is_kept else ""
    return f"{render_alignment(definition.alignment)}{hidden}{kept}"


@final
class _Writer:
    def __init__(self, symbols: SymbolTable) -> None:
        self.symbols = symbols
        self.lines: list[str] = []

    def line(self, depth: int, text: str) -> None:
        self.lines.append(f"{'  ' * depth}{text}\n")

    def declared(self, symbol: SymbolId, type: Type) -> str:
        return spell(type, render_symbol(symbol, self.symbols))

    def value(self, expression: typed.Expression) -> str:
        return render_expression(expression, self.symbols)

    def scopes(self, whole: unit.Unit) -> None:
        members: dict[int, list[SymbolId]] = {}
        for symbol, entry in whole.symbols.items():
            members.setdefault(entry.scope, []).append(symbol)
        for index, scope in enumerate(whole.scopes):
            parent = f" in {scope.parent}" if index else ""
            self.line(0, f"scope {index}: {scope.kind}{parent}")
            for symbol in members.get(index, []):
                entry = whole.symbols[symbol]
                words = [
                    word for word in (entry.linkage, entry.storage, entry.kind) if word != "none"
                ]
                self.line(1, f"{' '.join(words)}: {self.declared(symbol, entry.type)}")

    def static_object(self, definition: unit.StaticObject) -> None:
        title = "tentative object" if definition.is_tentative else "object"
        text = f"{title} {self.declared(definition.symbol, definition.type)}{_marks(definition)}"
        if definition.flexible_size:
            text += f", and {definition.flexible_size} more bytes"
        self.line(0, text)
        for part in definition.values:
            self.line(1, f"{render_place(part.offset, part.bits)} = {self.constant(part)}")

    def constant(self, part: unit.StaticValue) -> str:
        value = part.value
        type = part.type
        if isinstance(value, IntegerValue):
            return f"{value.value}:<{spell(type)}>"
        if isinstance(value, FloatValue):
            size = type.size if isinstance(type, FloatType) else 8
            return f"{render_float(value.bits, size)}:<{spell(type)}>"
        if isinstance(value, SymbolAddress):
            return f"&{render_symbol(value.symbol, self.symbols)}{value.offset:+}"
        if isinstance(value, StringAddress):
            return f"&{render_bytes(value.data)}{value.offset:+}"
        return render_bytes(value.data)

    def function(self, function: unit.Function) -> None:
        title = "inline function" if function.is_inline else "function"
        if function.is_inline_definition:
            title = "inline definition of"
        text = f"{title} {self.declared(function.symbol, function.type)}{_marks(function)}"
        self.line(0, f"{text}, never inlined" if function.is_never_inlined else text)
        for parameter in function.parameters:
            text = f"parameter {self.declared(parameter.symbol, parameter.type)}"
            if not compatible(unqualified(parameter.type), parameter.passed_as):
                text += f", passed as {spell(parameter.passed_as)}"
            self.line(1, text)
        self.statement(function.body, 1)
        for index, inner in enumerate(function.inner_blocks):
            self.line(1, f"inner block {index}")
            self.statement(inner.body, 2)
            if inner.value is not None:
                self.line(2, f"value {self.value(inner.value)}")

    def statement(self, node: unit.Statement, depth: int) -> None:
        while isinstance(node, unit.Labeled):
            self.line(depth, f"L{node.label}:")
            node = node.body
        if isinstance(node, unit.Block):
            self.line(depth, "block")
            for local in node.locals:
                text = self.declared(local.symbol, local.type)
                self.line(depth + 1, f"local {text}{render_alignment(local.alignment)}")
            for statement in node.statements:
                self.statement(statement, depth + 1)
        elif isinstance(node, unit.If):
            self.conditional(node, depth)
        elif isinstance(node, unit.Loop):
            text = "loop" if node.tests_first else "loop once, then"
            if node.condition is not None:
                text += f" while {self.value(node.condition)}"
            if node.step is not None:
                text += f" step {self.value(node.step)}"
            self.line(depth, text)
            self.statement(node.body, depth + 1)
        elif isinstance(node, unit.Switch):
            self.line(depth, f"switch {self.value(node.value)}")
            for case in node.cases:
                self.line(depth + 1, f"case {case.value} goes to L{case.label}")
            if node.default is not None:
                self.line(depth + 1, f"default goes to L{node.default}")
            self.statement(node.body, depth + 1)
        else:
            self.line(depth, self.simple_statement(node))

    def conditional(self, node: unit.If, depth: int) -> None:
        rest: unit.Statement | None = node
        keyword = "if"
        while isinstance(rest, unit.If):
            self.line(depth, f"{keyword} {self.value(rest.condition)}")
            self.statement(rest.then, depth + 1)
            rest = rest.otherwise
            keyword = "else if"
        if rest is not None:
            self.line(depth, "else")
            self.statement(rest, depth + 1)

    def simple_statement(self, node: unit.Statement) -> str:
        if isinstance(node, unit.Evaluate):
            return self.value(node.expression)
        if isinstance(node, unit.Initialize):
            initializer = render_initializer(node.initializer, self.symbols)
            return f"initialize {render_symbol(node.symbol, self.symbols)} {initializer}"
        if isinstance(node, unit.Return):
            return "return" if node.value is None else f"return {self.value(node.value)}"
        if isinstance(node, unit.Goto):
            return f"goto L{node.label}"
        return "break" if isinstance(node, unit.Break) else "continue"
