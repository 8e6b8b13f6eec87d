"""What identifiers stand for, and the name spaces that find them by scope (6.1.2)."""

from __future__ import annotations

from typing import Final, Generic, Literal, TypeVar, final

from c89.contracts.diagnostics import Note
from c89.contracts.symbol_table import Linkage, SymbolId, SymbolKind
from c89.contracts.type_rules import spell
from c89.contracts.types import VOID, FunctionType, Type

TagKeyword = Literal["struct", "union", "enum"]


@final
class Attributes:
    """What attributes ask for. `alignment` may be 0, and `visibility` ""."""

    def __init__(self) -> None:
        self.alignment = 0
        self.visibility = ""
        self.is_packed = False
        self.is_kept = False
        self.is_never_inlined = False


NO_ATTRIBUTES: Final = Attributes()


@final
class Entity:
    """An object or function with linkage, and what all its declarations so far say together."""

    def __init__(
        self, name: str, symbol: SymbolId, type: Type, linkage: Linkage, position: int
    ) -> None:
        self.name = name
        self.symbol = symbol
        self.type = type
        self.linkage = linkage
        self.position = position
        self.declared_at = position
        self.defined_at = position
        self.attributes = NO_ATTRIBUTES
        self.is_defined = False
        self.is_tentative = False
        self.is_used = False
        self.is_implicit = False
        # The type with which it is called, while a library function is declared only implicitly.
        self.library_type: FunctionType | None = None
        self.is_inline = False
        # Whether a declaration at file scope has `extern`, or lacks `inline` (C99 6.7.4).
        self.wants_external_definition = False
        # The promoted parameter types of an old-style definition, which its type does not hold.
        self.old_style_parameters: list[Type] | None = None

    def own_attributes(self) -> Attributes:
        """The attributes, to be changed. Most entities share NO_ATTRIBUTES."""
        if self.attributes is NO_ATTRIBUTES:
            self.attributes = Attributes()
        return self.attributes

    def known_type(self) -> Type:
        """The type, with the prototype that an old-style definition amounts to (6.5.4.3)."""
        type = self.type
        parameters = self.old_style_parameters
        if parameters is None or not isinstance(type, FunctionType):
            return type
        return FunctionType(type.result, parameters, False, True)

    def previous(self) -> Note:
        """The note for a declaration that clashes with those so far."""
        if self.is_implicit:
            return Note(f"previous implicit declaration of '{self.name}'", self.declared_at)
        what = "definition" if self.is_defined else "declaration"
        message = f"previous {what} of '{self.name}' with type '{spell(self.known_type())}'"
        return Note(message, self.defined_at if self.is_defined else self.declared_at)


@final
class Binding:
    """An ordinary identifier as one scope sees it.

    `value` is an enumerator's, and `alignment` what an object without linkage asks for.
    """

    def __init__(
        self,
        kind: SymbolKind,
        symbol: SymbolId,
        type: Type,
        entity: Entity | None = None,
        value: int = 0,
        alignment: int = 0,
    ) -> None:
        self.kind = kind
        self.symbol = symbol
        self.type = type
        self.entity = entity
        self.value = value
        self.alignment = alignment


FAILED: Final = Binding("object", -1, VOID)
"""The meaning of a name whose declaration had an error."""


@final
class Tag:
    """A struct, union or enum, which is "open" between its braces."""

    def __init__(self, keyword: TagKeyword, type: Type, position: int) -> None:
        self.keyword = keyword
        self.type = type
        self.position = position
        self.state: Literal["declared", "open", "defined"] = "declared"


Meaning = TypeVar("Meaning")


@final
class NameSpace(Generic[Meaning]):
    """Each name has a stack of meanings, so a look-up costs the same at any depth of scope."""

    def __init__(self) -> None:
        self._stacks: dict[str, list[Meaning]] = {}
        self.scopes: list[dict[str, Meaning]] = [{}]

    def visible(self, name: str) -> Meaning | None:
        stack = self._stacks.get(name)
        return stack[-1] if stack else None

    def in_this_scope(self, name: str) -> Meaning | None:
        return self.scopes[-1].get(name)

    def this_scope(self) -> dict[str, Meaning]:
        return self.scopes[-1]

    def bind(self, name: str, meaning: Meaning) -> None:
        scope = self.scopes[-1]
        if name in scope:
            self._stacks[name][-1] = meaning
        else:
            self._stacks.setdefault(name, []).append(meaning)
        scope[name] = meaning

    def enter(self, scope: dict[str, Meaning]) -> None:
        self.scopes.append(scope)
        for name, meaning in scope.items():
            self._stacks.setdefault(name, []).append(meaning)

    def leave(self) -> dict[str, Meaning]:
        scope = self.scopes.pop()
        for name in scope:
            self._stacks[name].pop()
        return scope


@final
class ScopeContents:
    """All that a scope declares. A definition's parameter list is left, then entered again."""

    def __init__(self, index: int, names: dict[str, Binding], tags: dict[str, Tag]) -> None:
        self.index = index
        self.names = names
        self.tags = tags
