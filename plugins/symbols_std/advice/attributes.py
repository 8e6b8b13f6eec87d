"""The attributes of each symbol, gathered from all its declarations."""

from __future__ import annotations

from typing import Final, final

from c89.contracts import ast
from c89.contracts.symbol_table import SymbolId

_EXCUSES: Final = ("unused", "used", "cleanup", "constructor", "destructor")


@final
class Attributes:
    """A declaration also takes those of the typedef name or the tag in its specifiers.

    Such names are told apart by spelling alone, whatever their scope.
    """

    def __init__(self, linked: dict[str, SymbolId], unlinked: dict[int, SymbolId]) -> None:
        self._linked = linked
        self._unlinked = unlinked
        self._of_symbols: dict[SymbolId, dict[str, ast.Attribute]] = {}
        self._of_typedefs: dict[str, dict[str, ast.Attribute]] = {}
        self._of_tags: dict[str, dict[str, ast.Attribute]] = {}

    def find(self, symbol: SymbolId, name: str) -> ast.Attribute | None:
        found = self._of_symbols.get(symbol)
        return None if found is None else found.get(name)

    def has(self, symbol: SymbolId, name: str) -> bool:
        return self.find(symbol, name) is not None

    def excuses_disuse(self, symbol: SymbolId) -> bool:
        return any(self.has(symbol, name) for name in _EXCUSES)

    def read(self, node: ast.Syntax) -> None:
        """Take note of `node` if it declares anything."""
        if isinstance(node, ast.Declaration):
            of_type = self._of_type(node.specifiers)
            for item in node.declarators:
                self._add(node.specifiers, of_type, item.declarator)
        elif isinstance(node, ast.FunctionDefinition) or (
            isinstance(node, ast.Parameter) and node.declarator.position in self._unlinked
        ):
            self._add(node.specifiers, self._of_type(node.specifiers), node.declarator)

    def _of_type(self, node: ast.Specifiers) -> dict[str, ast.Attribute]:
        named = node.named[0] if node.named else None
        if isinstance(named, ast.TypedefName):
            return self._of_typedefs.get(named.name, {})
        if not isinstance(named, (ast.RecordSpecifier, ast.EnumSpecifier)):
            return {}
        found = self._of_tags.setdefault(named.tag, {}) if named.tag else {}
        found.update(_by_name([*named.attributes]))
        return found

    def _add(
        self, specifiers: ast.Specifiers, of_type: dict[str, ast.Attribute], node: ast.Declarator
    ) -> None:
        found = _by_name([*specifiers.attributes, *node.attributes, *node.inner_attributes])
        # What is said of a function's result is not said of the function.
        if of_type and all(
            isinstance(step, (ast.PointerTo, ast.ArrayOf)) for step in node.derivations
        ):
            found.update(of_type)
        if not found:
            return
        if "typedef" in specifiers.storage:
            self._of_typedefs[node.name] = found
        symbol = self._unlinked.get(node.position)
        if symbol is None:
            symbol = self._linked.get(node.name)
        if symbol is not None:
            self._of_symbols.setdefault(symbol, {}).update(found)


def _by_name(attributes: list[ast.Attribute]) -> dict[str, ast.Attribute]:
    return {attribute.name: attribute for attribute in attributes}
