"""The pluggy hooks. All have one shape, `(request, host) → answer`.

A plugin is a module with one or more of these functions, each marked `@hookimpl`. It may also have:

- `contract_versions`: the version of each contract that it was written for, by role;
- `options`: its option names and their defaults, as a dictionary of strings;
- `features`: the named features that it handles (see `features`).
"""

from __future__ import annotations

from typing import Protocol

import pluggy

from c89.contracts.backend import BackendRequest
from c89.contracts.cfg import CfgRequest, ControlFlow
from c89.contracts.consteval import ConstevalAnswer, ConstevalRequest
from c89.contracts.declarator import DeclaratorAnswer, DeclaratorRequest
from c89.contracts.emit import EmitAnswer, EmitRequest
from c89.contracts.gate import GateAnswer, GateRequest
from c89.contracts.host import Host, VerifyHost
from c89.contracts.irgen import IrgenAnswer, IrgenRequest
from c89.contracts.isel import IselAnswer, IselRequest
from c89.contracts.lex import LexAnswer, LexRequest
from c89.contracts.link import LinkPlan, LinkRequest
from c89.contracts.normalize import NormalizeAnswer, NormalizeRequest
from c89.contracts.parse import ParseAnswer, ParseRequest
from c89.contracts.passes import (
    AllocatedPassAnswer,
    AllocatedPassRequest,
    FunctionPassAnswer,
    FunctionPassRequest,
    MachinePassAnswer,
    MachinePassRequest,
    ModulePassAnswer,
    ModulePassRequest,
)
from c89.contracts.preprocess import PreprocessAnswer, PreprocessRequest
from c89.contracts.regalloc import Allocation, RegallocRequest
from c89.contracts.symbols import SymbolsAnswer, SymbolsRequest
from c89.contracts.typecheck import TypecheckAnswer, TypecheckRequest
from c89.contracts.verify import VerifyAnswer, VerifyRequest

PROJECT = "c89"

hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)(firstresult=True)


class Hooks(Protocol):
    @_hookspec
    def c89_gate(self, request: GateRequest, host: Host) -> GateAnswer:
        """Judge one source file."""

    @_hookspec
    def c89_preprocess(self, request: PreprocessRequest, host: Host) -> PreprocessAnswer:
        """Expand a translation unit."""

    @_hookspec
    def c89_lex(self, request: LexRequest, host: Host) -> LexAnswer:
        """Split expanded text into tokens."""

    @_hookspec
    def c89_parse(self, request: ParseRequest, host: Host) -> ParseAnswer:
        """Build the syntax tree."""

    @_hookspec
    def c89_normalize(self, request: NormalizeRequest, host: Host) -> NormalizeAnswer:
        """Turn the syntax tree into the AST."""

    @_hookspec
    def c89_symbols(self, request: SymbolsRequest, host: Host) -> SymbolsAnswer:
        """Resolve names, and build the typed unit."""

    @_hookspec
    def c89_typecheck(self, request: TypecheckRequest, host: Host) -> TypecheckAnswer:
        """Type one expression or initialiser."""

    @_hookspec
    def c89_declarator(self, request: DeclaratorRequest, host: Host) -> DeclaratorAnswer:
        """Work out one type or layout."""

    @_hookspec
    def c89_consteval(self, request: ConstevalRequest, host: Host) -> ConstevalAnswer:
        """Evaluate one constant expression."""

    @_hookspec
    def c89_irgen(self, request: IrgenRequest, host: Host) -> IrgenAnswer:
        """Lower the typed unit to IR."""

    @_hookspec
    def c89_cfg(self, request: CfgRequest, host: Host) -> ControlFlow:
        """Analyse one function's control flow."""

    @_hookspec
    def c89_regalloc(self, request: RegallocRequest, host: Host) -> Allocation:
        """Give each operand of one function a location."""

    @_hookspec
    def c89_isel(self, request: IselRequest, host: Host) -> IselAnswer:
        """Select one function's instructions."""

    @_hookspec
    def c89_emit(self, request: EmitRequest, host: Host) -> EmitAnswer:
        """Write one part of the assembly."""

    @_hookspec
    def c89_link(self, request: LinkRequest, host: Host) -> LinkPlan:
        """Plan the link."""

    @_hookspec
    def c89_verify(self, request: VerifyRequest, host: VerifyHost) -> VerifyAnswer:
        """Judge a set of cases."""

    @_hookspec
    def c89_backend(self, request: BackendRequest, host: Host) -> EmitAnswer:
        """Turn a module into assembly."""

    @_hookspec
    def c89_function_pass(self, request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
        """Rewrite one IR function."""

    @_hookspec
    def c89_module_pass(self, request: ModulePassRequest, host: Host) -> ModulePassAnswer:
        """Rewrite the IR module."""

    @_hookspec
    def c89_machine_pass(self, request: MachinePassRequest, host: Host) -> MachinePassAnswer:
        """Rewrite one machine function before allocation."""

    @_hookspec
    def c89_allocated_pass(self, request: AllocatedPassRequest, host: Host) -> AllocatedPassAnswer:
        """Rewrite one machine function after allocation."""
