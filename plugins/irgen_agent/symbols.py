"""The module's names for what the pieces know by names of their own."""

from __future__ import annotations

from c89.contracts import ir
from c89.contracts.symbol_table import SymbolId
from c89.contracts.unit import Unit
from c89.plugins.irgen_agent.sheet import Sheet


class Symbols:
    """`strings` has the data of each string that has been given a name."""

    def __init__(self, whole: Unit) -> None:
        self._table = whole.symbols
        unlinked = [
            each.symbol for each in whole.objects if self._table[each.symbol].linkage == "none"
        ]
        self._numbers = {symbol: number for number, symbol in enumerate(unlinked)}
        self._inline = {
            self.name(each.symbol) for each in whole.functions if each.is_inline_definition
        }
        self.strings: dict[bytes, ir.Data] = {}

    def name(self, symbol: SymbolId) -> str:
        name = self._table[symbol].name
        return f"{name or '.literal'}.{self._numbers[symbol]}" if symbol in self._numbers else name

    def body(self, name: str) -> str:
        """What a direct call of this function calls. An inline definition is a private copy."""
        return f"{name}.inline" if name in self._inline else name

    def string(self, data: bytes) -> str:
        if data not in self.strings:
            may_be_wide = len(data) % 4 == 0 and not any(data[-4:])
            self.strings[data] = ir.Data(
                f".str.{len(self.strings)}",
                "internal",
                len(data),
                4 if may_be_wide else 1,
                True,
                [ir.DataBytes(0, data)],
            )
        return self.strings[data].name

    def adopt(self, sheet: Sheet, piece: ir.Module) -> None:
        """Rename all that one function's answer defines and uses."""
        names = {name: self.name(symbol) for name, symbol in sheet.globals.items()}
        names |= {name: self.string(data) for name, data in sheet.strings.items()}
        for number, table in enumerate(piece.data):
            names[table.name] = f".{sheet.name}.constants{number}"
            table.name = names[table.name]
        for table in piece.data:
            for part in table.pieces:
                if isinstance(part, ir.DataAddress):
                    part.symbol = names[part.symbol]
        [function] = piece.functions
        for value, constant in function.constants.items():
            if constant.kind == "global":
                renamed = names[constant.symbol]
                function.constants[value] = ir.Constant("global", constant.number, renamed)
        if function.name in self._inline:
            function.name, function.linkage = self.body(function.name), "internal"
        self._call_copies(function)

    def _call_copies(self, function: ir.Function) -> None:
        for block in function.blocks:
            for step in block.instructions:
                callee = function.constants.get(step.arguments[0]) if step.op == "call" else None
                if callee is not None and callee.symbol in self._inline:
                    value = step.arguments[0] = function.new_value("ptr")
                    copy = self.body(callee.symbol)
                    function.constants[value] = ir.Constant("global", callee.number, copy)
