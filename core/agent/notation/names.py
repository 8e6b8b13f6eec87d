"""What one piece calls the things that the whole unit knows by number."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from c89.contracts.base import Dialect
from c89.contracts.breach import Breach
from c89.contracts.symbol_table import Symbol, SymbolId
from c89.contracts.types import IntegerType, RecordType
from c89.core.agent.notation.terms import RULE


class Names:
    """Names are given as things are first written. A second `x` is `x.2`.

    - symbols: the id behind each symbol's name.
    - tags: the unqualified type behind each name such as "struct s" or "enum e".
    - nodes, positions: what each number stands for.
    - shorthands: the node for which an answer may write just a word.
    """

    def __init__(self, dialect: Dialect, table: Mapping[SymbolId, Symbol] | None = None) -> None:
        self.dialect = dialect
        self.table: Mapping[SymbolId, Symbol] = {} if table is None else table
        self.symbols: dict[str, SymbolId] = {}
        self.tags: dict[str, RecordType | IntegerType] = {}
        self.nodes: dict[int, Any] = {}
        self.positions: dict[int, int] = {}
        self.shorthands: dict[str, Any] = {}
        self.find_symbol: Callable[[str], SymbolId | None] = self.symbols.get
        self.find_tag: Callable[[str], RecordType | IntegerType | None] = self.tags.get
        self._symbol_names: dict[SymbolId, str] = {}
        self._tag_names: dict[tuple[bool, int], str] = {}

    def symbol_name(self, symbol: SymbolId) -> str:
        if symbol not in self._symbol_names:
            self.bind_symbol(_unused(self.table[symbol].name or "unnamed", self.symbols), symbol)
        return self._symbol_names[symbol]

    def bind_symbol(self, name: str, symbol: SymbolId) -> None:
        self.symbols[name] = symbol
        self._symbol_names[symbol] = name

    def symbol_called(self, name: str) -> SymbolId:
        symbol = self.find_symbol(name)
        if symbol is None:
            raise Breach(RULE, f"there is no symbol {name[:60]!r}")
        return symbol

    def with_symbol_names(self, detail: str) -> str:
        """A checker's words, which know a symbol by an id that the model has not seen."""
        return re.sub(
            r"\bsymbol ([0-9]+)",
            lambda found: f"symbol '{self._symbol_names.get(int(found[1]), '?')}'",
            detail,
        )

    def tag_name(self, tagged: RecordType | IntegerType) -> str:
        if _identity(tagged) not in self._tag_names:
            keyword = "enum"
            if isinstance(tagged, RecordType):
                keyword = "union" if tagged.is_union else "struct"
            self.bind_tag(_unused(f"{keyword} {tagged.tag or 'unnamed'}", self.tags), tagged)
        return self._tag_names[_identity(tagged)]

    def bind_tag(self, name: str, tagged: RecordType | IntegerType) -> None:
        self._tag_names[_identity(tagged)] = name
        if isinstance(tagged, RecordType):
            self.tags[name] = RecordType(tagged.record, tagged.is_union, tagged.tag)
        else:
            self.tags[name] = IntegerType(
                tagged.name, tagged.size, tagged.is_signed, enum=tagged.enum, tag=tagged.tag
            )

    def number(self, node: Any) -> int:
        """Give a node the next number, from 1."""
        number = len(self.nodes) + 1
        self.nodes[number] = node
        self.positions[number] = node.position
        return number


def _identity(tagged: RecordType | IntegerType) -> tuple[bool, int]:
    return (True, tagged.record) if isinstance(tagged, RecordType) else (False, tagged.enum)


def _unused(wanted: str, taken: Mapping[str, object]) -> str:
    name, count = wanted, 1
    while name in taken:
        count += 1
        name = f"{wanted}.{count}"
    return name
