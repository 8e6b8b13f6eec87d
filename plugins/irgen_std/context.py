"""What all the definitions of a unit share: symbol names, unnamed data, types and locations."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Data, DataAddress, DataBytes, Linkage
from c89.contracts.irgen import IrgenRequest
from c89.contracts.symbol_table import SymbolId
from c89.plugins.irgen_std.locations import Locator
from c89.plugins.irgen_std.type_lowering import TypeLowering

_WIDE_TERMINATOR: Final = bytes(4)


@final
class Context:
    def __init__(self, request: IrgenRequest) -> None:
        self.level = request.level
        self.symbols = request.unit.symbols
        self.signed_overflow_wraps = request.dialect.signed_overflow_wraps
        self.common_symbols = request.dialect.common_symbols
        uses_alias_tags = request.level >= 2 and request.dialect.strict_aliasing
        self.types = TypeLowering(request.unit.records, uses_alias_tags)
        self.locator = Locator(request.source_map)
        self.anonymous_data: dict[str, Data] = {}
        self._strings: dict[bytes, str] = {}
        self._static_locals: dict[SymbolId, str] = {}
        for static in request.unit.objects:
            symbol = self.symbols[static.symbol]
            if symbol.linkage == "none":
                name = symbol.name or ".literal"
                self._static_locals[static.symbol] = f"{name}.{len(self._static_locals)}"
        self._inline_copies = {
            function.symbol: f"{self.symbols[function.symbol].name}.inline"
            for function in request.unit.functions
            if function.is_inline_definition
        }
        self._source_map = request.source_map
        # Where each function that may be the library's was first declared.
        self._library: dict[str, int] = {}
        if request.level >= 1 and request.dialect.knows_library:
            for symbol in self.symbols.values():
                if symbol.kind == "function" and symbol.linkage == "external":
                    self._library[symbol.name] = symbol.position
            for function in request.unit.functions:
                self._library.pop(self.symbols[function.symbol].name, None)

    def is_from_library(self, name: str, needs_header: bool) -> bool:
        """Whether a call of this name may be taken to mean what the C library's does."""
        position = self._library.get(name)
        if position is None:
            return False
        return not needs_header or self._source_map.place(position).is_system

    def name_of(self, symbol: SymbolId) -> str:
        """The IR's name for a function or an object of static duration."""
        return self._static_locals.get(symbol) or self.symbols[symbol].name

    def body_of(self, function: SymbolId) -> str:
        """The name that a direct call uses.

        An inline definition is an internal copy. The function's address stays the external one, so
        that it is the same in every unit.
        """
        return self._inline_copies.get(function) or self.name_of(function)

    def linkage_of(self, symbol: SymbolId) -> Linkage:
        is_external = self.symbols[symbol].linkage == "external"
        return "external" if is_external and symbol not in self._inline_copies else "internal"

    def string(self, data: bytes) -> str:
        """The name of read-only data with these bytes. Equal strings share it."""
        name = self._strings.get(data)
        if name is None:
            # A string's address comes without its type, so whatever may be wide is aligned for it.
            alignment = len(_WIDE_TERMINATOR) if data.endswith(_WIDE_TERMINATOR) else 1
            name = self.read_only("str", len(data), alignment, [DataBytes(0, data)])
            self._strings[data] = name
        return name

    def read_only(
        self, prefix: str, size: int, alignment: int, pieces: list[DataBytes | DataAddress]
    ) -> str:
        """Add unnamed read-only data, and return the name made for it."""
        name = f".{prefix}.{len(self.anonymous_data)}"
        self.anonymous_data[name] = Data(name, "internal", size, alignment, True, pieces)
        return name
