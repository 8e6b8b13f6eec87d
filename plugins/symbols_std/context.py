"""The state of the walk: the tables being built, the open scopes, and the way to the host."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, Literal, final

from c89.contracts import ast, typed
from c89.contracts.consteval import Constant
from c89.contracts.diagnostics import Diagnostic, Kind, Note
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
from c89.contracts.symbols import SymbolsRequest
from c89.contracts.type_rules import size_of, spell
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
from c89.contracts.unit import Local, StaticObject, StaticValue
from c89.core.kit.type_limits import Complexity
from c89.plugins.symbols_std.names import FAILED, Binding, Entity, NameSpace, ScopeContents, Tag

# A hint is a search through the names in scope, so a flood of findings gets none.
_MOST_HINTS: Final = 100


@final
class OpenBody:
    """The function being defined, as its expressions see it. `locals` are the innermost block's."""

    def __init__(
        self,
        name: str,
        is_variadic: bool,
        last_parameter: str,
        walk_inner_block: Callable[[ast.StatementExpression], typed.Expression | None],
    ) -> None:
        self.name = name
        self.is_variadic = is_variadic
        self.last_parameter = last_parameter
        self.walk_inner_block = walk_inner_block
        self.locals: list[Local] = []
        self.name_symbol: SymbolId | None = None


@final
class Context:
    """Expressions hold types and blocks, and the reverse. `resolve_nested` is the way back."""

    def __init__(
        self,
        request: SymbolsRequest,
        host: Host,
        resolve_nested: Callable[[Context, ast.Syntax], ast.Syntax | None],
    ) -> None:
        self.target = request.target
        self.dialect = request.dialect
        self.wants_advice = request.wants_advice
        self.host = host
        self.resolve_nested = resolve_nested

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
        self.literals: dict[SymbolId, list[StaticValue]] = {}
        self.tag_count = 0
        self.incomplete_enums: set[int] = set()
        self.complexity = Complexity()
        # The alignment and position of each typedef that has realigned a record before its body.
        self.early_alignments: dict[RecordId, list[tuple[int, int]]] = {}
        # For advice: the object or function that each name in an expression means, by position.
        self.meanings: dict[int, SymbolId] = {}

        self.body: OpenBody | None = None
        # The number of `sizeof`, `__alignof__` and `__typeof__` operators round the walk.
        self.unevaluated_depth = 0
        # The function being defined if it is `inline`, and what an inline definition may not hold.
        self.inline_function = ""
        self.statics_in_inline_functions: list[tuple[str, str, int]] = []

        self.has_errors = False
        # Each unresolved name or type adds one, and so marks the expressions that hold it.
        self.unresolved_count = 0
        self.undeclared_names: set[str] = set()
        self.failed_records: set[RecordId] = set()
        self.faulted_attributes: set[int] = set()
        self._hint_count = 0

    def report(self, kind: Kind, code: str, message: str, position: int, *notes: Note) -> None:
        self.has_errors = self.has_errors or kind == "error"
        self.host.report(Diagnostic(kind, code, message, position, notes=notes))

    def report_use(self, kind: Kind, code: str, message: str, position: int) -> None:
        """The value at `position` is sound in itself, but does not suit where it is put."""
        self.host.report(Diagnostic(kind, code, message, position, blames_use=True))

    def error(self, code: str, message: str, position: int, *notes: Note) -> None:
        self.report("error", code, message, position, *notes)

    def warn_beyond_c89(self, code: str, message: str, position: int, *notes: Note) -> None:
        """Warn of what C89 allows and later standards took away."""
        if self.dialect.standard != "c89":
            self.report("warning", code, message, position, *notes)
        elif self.wants_advice:
            self.report("advice", code, message, position, *notes)

    def report_implicit(self, name: str, position: int, is_library: bool) -> None:
        """A call to an undeclared function. One that `is_library` gets the library's type."""
        code = "implicit-function-declaration"
        if not (is_library or self.wants_advice) and self.dialect.standard == "c89":
            return
        hint, notes = self.hint_for(name, position, is_called=True)
        if is_library:
            message = f"implicit declaration of library function '{name}'; using the library's type"
            self.report("warning", code, message, position, *notes)
        else:
            message = f"implicit declaration of function '{name}'{hint}"
            self.warn_beyond_c89(code, message, position, *notes)

    def is_first_mention(self, name: str) -> bool:
        """An undeclared name is reported once in each function."""
        is_first = name not in self.undeclared_names
        self.undeclared_names.add(name)
        return is_first

    def may_hint(self) -> bool:
        self._hint_count += 1
        return self._hint_count <= _MOST_HINTS

    def hint_for(self, name: str, position: int, is_called: bool) -> tuple[str, tuple[Note, ...]]:
        """The end of a message about an undeclared name, and its notes."""
        if not self.may_hint():
            return "", ()
        from c89.plugins.symbols_std.hints import hint_for

        return hint_for(name, position, self.names.scopes, is_called)

    def previous(self, name: str, earlier: Binding) -> Note:
        """The note for a declaration that clashes with `earlier`."""
        if earlier.entity is not None:
            return earlier.entity.previous()
        what = "definition" if earlier.kind == "enumerator" else "declaration"
        message = f"previous {what} of '{name}' with type '{spell(earlier.type)}'"
        return Note(message, self.symbols[earlier.symbol].position)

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
        is_parameter: bool = False,
    ) -> SymbolId:
        symbol = len(self.symbols)
        self.symbols[symbol] = Symbol(
            name, kind, type, linkage, storage, self.scope, position, is_parameter
        )
        return symbol

    def declare_unlinked(
        self,
        name: str,
        kind: SymbolKind,
        type: Type,
        storage: Storage,
        position: int,
        value: int = 0,
        alignment: int = 0,
        is_parameter: bool = False,
    ) -> SymbolId:
        """Declare a name without linkage, which a scope may do only once (6.5)."""
        symbol = self.add_symbol(name, kind, type, "none", storage, position, is_parameter)
        earlier = self.names.in_this_scope(name)
        if earlier is None or earlier is FAILED:
            self.names.bind(name, Binding(kind, symbol, type, None, value, alignment))
            return symbol
        if earlier.kind != kind:
            message = f"'{name}' redeclared as different kind of symbol"
        elif kind == "enumerator":
            message = f"redeclaration of enumerator '{name}'"
        elif earlier.entity is not None:
            message = f"declaration of '{name}' with no linkage follows extern declaration"
        else:
            message = f"redeclaration of '{name}' with no linkage"
        self.error("redeclaration", message, position, self.previous(name, earlier))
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
