"""Tokens, syntax tree and symbols, divided among the functions that they belong to."""

from __future__ import annotations

from typing import Any

from c89.contracts.base import Node
from c89.contracts.lex import Token
from c89.contracts.model import fields_of
from c89.contracts.parse import Branch
from c89.contracts.symbol_table import FILE_SCOPE, Symbol
from c89.contracts.type_rules import spell
from c89.contracts.typed import Variable
from c89.contracts.types import Type
from c89.contracts.unit import Unit
from c89.core.explore.sources import NO_LINE, LineFinder, readable

OUTSIDE_FUNCTIONS = ""
"""The name of the part that holds whatever is in no function."""

_SUBTREE = -1
_BEFORE_OTHER_NAME_SPACES = (".", "->", "struct", "union", "enum", "goto")


class FrontPart:
    """One function's share. A row of `tree` is a depth, a rule, and indices into `tokens`."""

    def __init__(self) -> None:
        self.tokens: list[tuple[str, str, int, str, str]] = []
        self.tree: list[tuple[int, str, list[int]]] = []
        self.symbols: dict[str, Symbol] = {}


class FrontViews:
    """Without a `unit`, or a `tree` either, the compile failed and the file is all one part."""

    def __init__(
        self, tokens: list[Token], tree: Branch | None, unit: Unit | None, lines: LineFinder
    ) -> None:
        self.parts = {OUTSIDE_FUNCTIONS: FrontPart()}
        self._lines = lines
        self._symbol_at: dict[int, Symbol] = {}
        self._by_name: dict[str, Symbol] = {}
        if tree is None:
            own = [token for token in tokens if lines.of_position(token.position)]
            self._add_tokens(self.parts[OUTSIDE_FUNCTIONS], own)
            return
        names = {} if unit is None else self._learn_symbols(unit)
        for declaration in tree.children:
            leaves = _leaves(declaration)
            if any(lines.of_position(token.position) for token in leaves[:1] + leaves[-1:]):
                defined = (names[each.position] for each in leaves if each.position in names)
                part = self.parts.setdefault(next(defined, OUTSIDE_FUNCTIONS), FrontPart())
                _add_tree(part, declaration, leaves)
                self._add_tokens(part, leaves)

    def key_of(self, symbol: Symbol) -> str:
        """A name for the symbol that is the same on both sides of a page."""
        return f"{symbol.name}:{self._lines.of_position(symbol.position)}"

    def document(self, name: str) -> dict[str, Any]:
        part = self.parts.get(name, FrontPart())
        ordered = sorted(part.symbols.items(), key=lambda item: item[1].scope == FILE_SCOPE)
        symbols = [(key, spell(each.type), self._describe(each)) for key, each in ordered]
        return {"tokens": part.tokens, "tree": part.tree, "symbols": symbols}

    def _describe(self, symbol: Symbol) -> str:
        if symbol.is_parameter:
            return "parameter"
        if self._lines.of_position(symbol.position) == NO_LINE:
            return f"system {symbol.kind}"
        words = (symbol.storage if symbol.linkage == "none" else symbol.linkage, symbol.kind)
        return " ".join(word for word in words if word != "none")

    def _learn_symbols(self, unit: Unit) -> dict[int, str]:
        """The name of the function that is defined at each position."""
        for position, symbol in _mentions(unit).items():
            if unit.scopes[symbol.scope].kind != "prototype":
                self._symbol_at[position] = symbol
        # The typed unit has no trace of where these are used, so they are found by name.
        for symbol in unit.symbols.values():
            if symbol.scope == FILE_SCOPE and symbol.kind != "object":
                self._by_name[symbol.name] = symbol
        return {each.position: unit.symbols[each.symbol].name for each in unit.functions}

    def _add_tokens(self, part: FrontPart, tokens: list[Token]) -> None:
        for before, token in zip([None, *tokens], tokens):
            symbol = self._symbol_of(token, before)
            key = "" if symbol is None else self.key_of(symbol)
            if symbol is not None:
                part.symbols[key] = symbol
            line = self._lines.of_position(token.position)
            macro = self._lines.macro_at(token.position)
            part.tokens.append((token.kind, readable(token.text), line, key, macro))

    def _symbol_of(self, token: Token, before: Token | None) -> Symbol | None:
        if token.kind != "identifier":
            return None
        symbol = self._symbol_at.get(token.position)
        if symbol is not None and symbol.name == token.text:
            return symbol
        is_ordinary = before is None or before.text not in _BEFORE_OTHER_NAME_SPACES
        return self._by_name.get(token.text) if is_ordinary else None


def _add_tree(part: FrontPart, declaration: Branch | Token, leaves: list[Token]) -> None:
    """The `leaves` are to be the part's next tokens."""
    index_at = {token.position: index for index, token in enumerate(leaves, len(part.tokens))}
    pending = [(0, declaration)]
    while pending:
        depth, node = pending.pop()
        if isinstance(node, Branch):
            shape = [
                index_at[child.position] if isinstance(child, Token) else _SUBTREE
                for child in node.children
            ]
            part.tree.append((depth, node.rule, shape))
            pending += [(depth + 1, child) for child in reversed(node.children)]


def _leaves(root: Branch | Token) -> list[Token]:
    tokens, pending = [], [root]
    while pending:
        node = pending.pop()
        if isinstance(node, Token):
            tokens.append(node)
        else:
            pending += reversed(node.children)
    return tokens


def _mentions(unit: Unit) -> dict[int, Symbol]:
    """The symbol that is declared or used at each position."""
    found = {symbol.position: symbol for symbol in unit.symbols.values()}
    pending: list[Any] = list(unit.functions)
    seen: set[int] = set()
    while pending:
        item = pending.pop()
        if isinstance(item, Variable):
            found[item.position] = unit.symbols[item.symbol]
        elif isinstance(item, list | tuple):
            pending += item
        elif not isinstance(item, int | str | bytes | Type | None) and id(item) not in seen:
            if isinstance(item, Node):
                seen.add(id(item))
            contract: type = type(item)
            pending += [getattr(item, field.name) for field in fields_of(contract)]
    return found
