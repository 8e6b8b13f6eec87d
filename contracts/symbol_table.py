"""The scoped table of ordinary identifiers."""

from __future__ import annotations

from typing import Final, Literal, final

from c89.contracts.types import Type

SymbolId = int

SymbolKind = Literal["object", "function", "typedef", "enumerator"]
Linkage = Literal["external", "internal", "none"]
Storage = Literal["static", "automatic", "register", "none"]

FILE_SCOPE: Final = 0

RETURNS_TWICE: Final = frozenset(
    "setjmp _setjmp __setjmp sigsetjmp _sigsetjmp __sigsetjmp vfork getcontext savectx".split()
)
"""The functions from which a call may return more than once."""


@final
class Scope:
    """A scope inside the one at index `parent`. The file scope comes first, and has parent -1."""

    def __init__(self, kind: Literal["file", "block", "prototype"], parent: int) -> None:
        self.kind = kind
        self.parent = parent


@final
class Symbol:
    """An entity, as its first declaration gave it. All declarations linked to it share its id.

    Later declarations may complete the type, so each use and each definition carries its own.
    Only objects have a `storage` other than "none". A compound literal has the name "".
    """

    def __init__(
        self,
        name: str,
        kind: SymbolKind,
        type: Type,
        linkage: Linkage,
        storage: Storage,
        scope: int,
        position: int,
        is_parameter: bool = False,
    ) -> None:
        self.name = name
        self.kind = kind
        self.type = type
        self.linkage = linkage
        self.storage = storage
        self.scope = scope
        self.position = position
        self.is_parameter = is_parameter


SymbolTable = dict[SymbolId, Symbol]
"""Every symbol, in order of declaration. Entries are added and never changed."""

SymbolView = dict[SymbolId, Symbol]
"""The SymbolTable, lent to a service. JSON carries only the entries that the request can reach."""
