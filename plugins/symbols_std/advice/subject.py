"""What the checks look at, and where they leave what they find."""

from __future__ import annotations

from typing import final

from c89.contracts import ast, typed, unit
from c89.contracts.consteval import Constant, ConstevalRequest, IntegerValue
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.symbol_table import SymbolId
from c89.contracts.symbols import SymbolsRequest
from c89.plugins.symbols_std.advice.attributes import Attributes
from c89.plugins.symbols_std.advice.trees import expressions_in, statements_in, syntax_in


@final
class Subject:
    """A unit without errors. A node of its AST and the typed one made from it share a position.

    `linked` finds a symbol with linkage by its name, and `unlinked` any other by its position.
    """

    def __init__(self, request: SymbolsRequest, host: Host, whole: unit.Unit) -> None:
        self.request = request
        self.host = host
        self.unit = whole
        self.symbols = whole.symbols
        self.functions = {function.symbol: function for function in whole.functions}
        self.linked: dict[str, SymbolId] = {}
        self.unlinked: dict[int, SymbolId] = {}
        for number, symbol in whole.symbols.items():
            if symbol.linkage != "none":
                self.linked[symbol.name] = number
            elif symbol.name:
                self.unlinked[symbol.position] = number
        self.attributes = Attributes(self.linked, self.unlinked)
        for item in request.unit.items:
            self.attributes.read(item)
        self.findings: list[Diagnostic] = []

    def advise(self, code: str, message: str, position: int) -> None:
        self.findings.append(Diagnostic("advice", code, message, position))

    def constant(self, node: typed.Expression) -> Constant | None:
        if isinstance(node, typed.IntegerConstant):
            return IntegerValue(node.value)
        if isinstance(node, typed.Load):
            return None
        request = ConstevalRequest(self.request.target, self.request.dialect, node, self.symbols)
        return self.host.ask(request).value

    def integer_value(self, node: typed.Expression) -> int | None:
        value = self.constant(node)
        return value.value if isinstance(value, IntegerValue) else None

    def library_name(self, symbol: SymbolId) -> str:
        """The name of a function that may be the C library's, or else ""."""
        found = self.symbols[symbol]
        return found.name if found.kind == "function" and found.linkage == "external" else ""


@final
class Body:
    """One function definition, with its trees laid flat.

    `discarded` has the expression of each expression statement, and the step of each `for`.
    """

    def __init__(self, definition: ast.FunctionDefinition, function: unit.Function) -> None:
        self.definition = definition
        self.function = function
        self.syntax = syntax_in(definition)
        self.statements = statements_in(function)
        self.expressions = expressions_in(function, self.statements)
        self.subscripts = {node.position for node in self.syntax if isinstance(node, ast.Index)}

        # A `return` in a void function also leaves an Evaluate.
        returns = {node.position for node in self.syntax if isinstance(node, ast.Return)}
        self.discarded: list[typed.Expression] = []
        for node in self.statements:
            if isinstance(node, unit.Evaluate) and node.position not in returns:
                self.discarded.append(node.expression)
            elif isinstance(node, unit.Loop) and node.step is not None:
                self.discarded.append(node.step)
