"""What has been built so far, and the way to the host."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NoReturn, TypeVar

from c89.contracts import ast
from c89.contracts.breach import Breach
from c89.contracts.diagnostics import Diagnostic, Kind
from c89.contracts.symbol_table import (
    FILE_SCOPE,
    Linkage,
    Scope,
    Storage,
    Symbol,
    SymbolId,
    SymbolKind,
)
from c89.contracts.symbols import SymbolsRequest
from c89.contracts.type_rules import size_of
from c89.contracts.types import FunctionType, Type
from c89.contracts.unit import Unit
from c89.core.agent import AgentHost
from c89.plugins.symbols_agent.plans import Declared, Plan

GivenT = TypeVar("GivenT")


class Refused(Exception):
    """An error in the program has been reported."""


def given(answer: GivenT | None) -> GivenT:
    """A service leaves its answer out after it has reported an error."""
    if answer is None:
        raise Refused
    return answer


@dataclass
class Entity:
    """A function or an object with linkage. `type` is what all its declarations say together."""

    symbol: SymbolId
    type: Type
    form: str
    position: int
    is_used: bool = False
    is_inline: bool = False
    library_type: FunctionType | None = None


@dataclass
class Binding:
    """What one declaration gives its name. `value` is an enumerator's."""

    symbol: SymbolId
    type: Type
    value: int = 0
    entity: Entity | None = None


@dataclass
class OpenFunction:
    """The one whose body is being built. `name_symbol` is its `__func__`, once that is used."""

    name: str
    name_symbol: SymbolId | None = None


class Tables:
    def __init__(self, request: SymbolsRequest, host: AgentHost, plans: list[Plan]) -> None:
        self.request = request
        self.host = host
        self.unit = Unit([], [], [Scope("file", -1)], {}, {})
        self.scope = FILE_SCOPE
        self.declared = {node: each for plan in plans for node, each in plan.declared.items()}
        self.meant = {node: each for plan in plans for node, each in plan.meant.items()}
        self.bindings: dict[ast.Syntax, Binding] = {}
        self.entities: dict[str, Entity] = {}
        self.function: OpenFunction | None = None

    def new_scope(self, kind: Literal["block", "prototype"]) -> int:
        self.unit.scopes.append(Scope(kind, self.scope))
        return len(self.unit.scopes) - 1

    @contextlib.contextmanager
    def inside(self, scope: int) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def add_symbol(
        self,
        node: ast.Declarator | ast.Name | ast.Enumerator,
        kind: SymbolKind,
        type: Type,
        storage: Storage = "none",
        linkage: Linkage = "none",
        is_parameter: bool = False,
    ) -> Binding:
        symbol = len(self.unit.symbols)
        self.unit.symbols[symbol] = Symbol(
            node.name, kind, type, linkage, storage, self.scope, node.position, is_parameter
        )
        binding = self.bindings[node] = Binding(symbol, type)
        return binding

    def binding_of(self, use: ast.Name | ast.TypedefName) -> Binding:
        binding = self.bindings.get(self.meant.get(use, use))
        wants_type = isinstance(use, ast.TypedefName)
        if binding is None or (self.kind_of(binding) == "typedef") != wants_type:
            wanted = "a type" if wants_type else "a value"
            raise Breach("resolution", f"a use of {use.name} must mean {wanted}")
        return binding

    def kind_of(self, binding: Binding) -> SymbolKind:
        return self.unit.symbols[binding.symbol].kind

    def is_complete(self, type: Type) -> bool:
        return size_of(type, self.unit.records) is not None

    def report(self, kind: Kind, code: str, message: str, position: int) -> None:
        self.host.report(Diagnostic(kind, code, message, position))

    def refuse(self, code: str, message: str, position: int) -> NoReturn:
        self.report("error", code, message, position)
        raise Refused

    def decline(self, extension: str) -> NoReturn:
        self.host.decline(f"the agent does not carry {extension}")


def require_kind(declared: Declared, type: Type) -> None:
    if isinstance(type, FunctionType) != (declared.kind == "function"):
        whose = "a function" if isinstance(type, FunctionType) else "an object"
        raise Breach("symbol-entry", f"{declared.label} has the type of {whose}")
