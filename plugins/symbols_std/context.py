"""The state of the walk: the tables being built, the open scopes, and the way to the host."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, final

from c89.contracts import ast
from c89.contracts.base import Dialect, Target
from c89.contracts.consteval import Constant
from c89.contracts.diagnostics import Diagnostic, Kind
from c89.contracts.host import Host
from c89.contracts.symbol_table import (
    FILE_SCOPE,
    Linkage,
    Scope,
    Storage,
    Symbol,
    SymbolId,
    SymbolKind,
    SymbolTable,
)
from c89.contracts.type_rules import size_of
from c89.contracts.types import (
    ArrayType,
    FunctionType,
    IntegerType,
    PointerType,
    RecordId,
    RecordTable,
    RecordType,
    Type,
)
from c89.contracts.unit import StaticObject
from c89.plugins.symbols_std.names import FAILED, Binding, Entity, NameSpace, ScopeContents, Tag


@final
class Context:
    """Types and expressions hold each other. `read_type_name` is the way back from expressions."""

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        host: Host,
        read_type_name: Callable[[Context, ast.WrittenType], Type | None],
    ) -> None:
        self.target = target
        self.dialect = dialect
        self.host = host
        self.read_type_name = read_type_name

        self.scopes = [Scope("file", -1)]
        self.symbols: SymbolTable = {}
        self.records: RecordTable = {}
        self.objects: list[StaticObject] = []

        self.scope = FILE_SCOPE
        self.names: NameSpace[Binding] = NameSpace()
        self.tags: NameSpace[Tag] = NameSpace()
        self.entities: dict[str, Entity] = {}
        self.definitions: dict[str, ast.FunctionDefinition] = {}
        self.const_scalars: dict[SymbolId, Constant] = {}
        self.tag_count = 0
        self.incomplete_enums: set[int] = set()

        self.sizeof_depth = 0
        self.in_variadic_function = False
        self.last_parameter = ""
        # The function being defined if it is `inline`, and what an inline definition may not hold.
        self.inline_function = ""
        self.statics_in_inline_functions: list[tuple[str, str, int]] = []

        # Each unresolved name or type adds one, and so marks the expressions that hold it.
        self.unresolved_count = 0
        self.undeclared_names: set[str] = set()
        self.failed_records: set[RecordId] = set()

    def report(self, kind: Kind, code: str, message: str, position: int) -> None:
        self.host.report(Diagnostic(kind, code, message, position))

    def report_use(self, kind: Kind, code: str, message: str, position: int) -> None:
        """The value at `position` is sound in itself, but does not suit where it is put."""
        self.host.report(Diagnostic(kind, code, message, position, blames_use=True))

    def error(self, code: str, message: str, position: int) -> None:
        self.report("error", code, message, position)

    def warn_beyond_c89(self, code: str, message: str, position: int) -> None:
        """Warn of what C89 allows and later standards took away."""
        if self.dialect.standard != "c89":
            self.report("warning", code, message, position)

    def note_static(self, name: str, position: int) -> None:
        """A name with internal linkage is used, or a modifiable static object is defined."""
        if self.inline_function:
            self.statics_in_inline_functions.append((self.inline_function, name, position))

    def open_scope(self, kind: Literal["block", "prototype"]) -> None:
        self.scopes.append(Scope(kind, self.scope))
        self.enter_scope(ScopeContents(len(self.scopes) - 1, {}, {}))

    def enter_scope(self, contents: ScopeContents) -> None:
        self.scope = contents.index
        self.names.enter(contents.names)
        self.tags.enter(contents.tags)

    def leave_scope(self) -> ScopeContents:
        contents = ScopeContents(self.scope, self.names.leave(), self.tags.leave())
        self.scope = self.scopes[self.scope].parent
        return contents

    def add_symbol(
        self,
        name: str,
        kind: SymbolKind,
        type: Type,
        linkage: Linkage,
        storage: Storage,
        position: int,
    ) -> SymbolId:
        symbol = len(self.symbols)
        self.symbols[symbol] = Symbol(name, kind, type, linkage, storage, self.scope, position)
        return symbol

    def declare_unlinked(
        self,
        name: str,
        kind: SymbolKind,
        type: Type,
        storage: Storage,
        position: int,
        value: int = 0,
    ) -> SymbolId:
        """Declare a name without linkage, which a scope may do only once (6.5)."""
        symbol = self.add_symbol(name, kind, type, "none", storage, position)
        earlier = self.names.in_this_scope(name)
        if earlier is None or earlier is FAILED:
            self.names.bind(name, Binding(kind, symbol, type, None, value))
            return symbol
        if earlier.kind != kind:
            message = f"'{name}' redeclared as different kind of symbol"
        elif kind == "enumerator":
            message = f"redeclaration of enumerator '{name}'"
        elif earlier.entity is not None:
            message = f"declaration of '{name}' with no linkage follows extern declaration"
        else:
            message = f"redeclaration of '{name}' with no linkage"
        self.error("redeclaration", message, position)
        self.names.bind(name, FAILED)
        return symbol

    def is_complete(self, type: Type) -> bool:
        return size_of(type, self.records) is not None and not self.is_incomplete_enum(type)

    def is_incomplete_enum(self, type: Type) -> bool:
        return isinstance(type, IntegerType) and type.enum in self.incomplete_enums

    def rests_on_failure(self, type: Type) -> bool:
        """Whether the type is derived from a struct or union whose definition had an error."""
        if not self.failed_records:
            return False
        while True:
            if isinstance(type, PointerType):
                type = type.target
            elif isinstance(type, ArrayType):
                type = type.element
            elif isinstance(type, FunctionType):
                type = type.result
            else:
                return isinstance(type, RecordType) and type.record in self.failed_records
