"""What the model is shown of one function, under names that no edit elsewhere changes."""

from __future__ import annotations

from c89.contracts import typed, unit
from c89.contracts.ir import LARGEST_DESCRIBED_AGGREGATE
from c89.contracts.irgen import IrgenRequest
from c89.contracts.symbol_table import SymbolId
from c89.contracts.type_rules import qualifiers_of
from c89.contracts.types import VOLATILE, ArrayType, Layout, RecordType, Type
from c89.core.agent import Notation, expressions_in


class Sheet(Notation):
    """`globals` and `strings` are all that the IR may name, by their names without the `@`.

    A string's bytes do not bear on the code, so they are not shown.
    """

    def __init__(self, request: IrgenRequest, function: unit.Function) -> None:
        super().__init__(request.dialect, request.unit.symbols)
        self.function = function
        self.name = self.table[function.symbol].name
        self.globals: dict[str, SymbolId] = {}
        self.strings: dict[str, bytes] = {}
        self._string_names: dict[bytes, str] = {}
        self._records = request.unit.records
        code = self._code()
        self.text = "\n".join([*self._declarations(), *code])

    def symbol_name(self, symbol: SymbolId) -> str:
        entry = self.table[symbol]
        if entry.storage in ("automatic", "register"):
            return f"${super().symbol_name(symbol)}"
        name = f"{super().symbol_name(symbol)}.static" if entry.linkage == "none" else entry.name
        self.globals[name] = symbol
        return f"@{name}"

    def _code(self) -> list[str]:
        function = self.function
        parameters = [self._parameter(each) for each in function.parameters]
        parameters += ["..."] * function.type.is_variadic
        return [
            f"@{self.name}({', '.join(parameters)}) returns {self.write(function.type.result)}",
            self.write(function.body, spell=self._short_form),
            *(
                f"StatementExpression {index}: {self.write(inner, spell=self._short_form)}"
                for index, inner in enumerate(function.inner_blocks)
            ),
        ]

    def _parameter(self, parameter: unit.Parameter) -> str:
        type, passed_as = self.write(parameter.type), self.write(parameter.passed_as)
        arrival = "" if passed_as == type else f" passed as {passed_as}"
        return f"{self.symbol_name(parameter.symbol)}: {type}{arrival}"

    def _short_form(self, node: object) -> str | None:
        if isinstance(node, typed.Variable):
            mark = "volatile " if qualifiers_of(node.type) & VOLATILE else ""
            return mark + self.symbol_name(node.symbol)
        if isinstance(node, typed.StringLiteral):
            name = self._string_names.setdefault(node.data, f".str{len(self.strings) + 1}")
            self.strings[name] = node.data
            return f"@{name}"
        if isinstance(node, typed.IntegerConstant) and self.write(node.type) == "int":
            return str(node.value)
        return None

    def _declarations(self) -> list[str]:
        passed = self._passed_layouts()

        def describe(layout: Layout) -> str:
            extent = f"size {layout.size} align {layout.alignment}"
            if layout not in passed:
                return extent
            return ", ".join([extent, *(self.write(field) for field in layout.fields)])

        tags = self.describe_tags(self._records, describe)
        lines = [f"{name}: {text}" for name, text in tags.items()]
        lines += [f"@{name}: {len(data)} bytes" for name, data in self.strings.items()]
        lines += ["Plain char is unsigned."] * (not self.dialect.char_is_signed)
        lines += ["Signed arithmetic wraps."] * self.dialect.signed_overflow_wraps
        return lines

    def _passed_layouts(self) -> set[Layout]:
        """Those whose members bear on a signature. Elsewhere the tree has every offset."""
        pending: list[Type] = [self.function.type.result]
        pending += [parameter.passed_as for parameter in self.function.parameters]
        for node in expressions_in(self.function):
            if isinstance(node, (typed.Call, typed.VaArg)):
                pending += [each.type for each in (node, *typed.operands_of(node))]
        layouts: set[Layout] = set()
        while pending:
            type = pending.pop()
            if isinstance(type, ArrayType):
                pending.append(type.element)
            elif isinstance(type, RecordType):
                layout = self._records[type.record]
                if layout.size <= LARGEST_DESCRIBED_AGGREGATE and layout not in layouts:
                    layouts.add(layout)
                    pending += [field.type for field in layout.fields]
        return layouts
