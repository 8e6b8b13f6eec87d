"""The table of roles, and of the other hooks that a plugin can implement."""

from __future__ import annotations

from typing import Final, Literal, final

from c89.contracts.backend import BackendRequest
from c89.contracts.cfg import CfgRequest, ControlFlow
from c89.contracts.consteval import ConstevalAnswer, ConstevalRequest
from c89.contracts.declarator import DeclaratorAnswer, DeclaratorRequest
from c89.contracts.emit import EmitAnswer, EmitRequest
from c89.contracts.gate import GateAnswer, GateRequest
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

RoleKind = Literal["stage", "service", "tool", "backend", "pass"]


@final
class Role:
    """A contract. Its hook is `c89_NAME`, and `version` rises when an old plugin would break."""

    def __init__(
        self, name: str, kind: RoleKind, version: int, request: type, answer: type
    ) -> None:
        self.name = name
        self.kind = kind
        self.version = version
        self.request = request
        self.answer = answer


ROLES: Final = {
    role.name: role
    for role in (
        Role("gate", "stage", 1, GateRequest, GateAnswer),
        Role("preprocess", "stage", 1, PreprocessRequest, PreprocessAnswer),
        Role("lex", "stage", 1, LexRequest, LexAnswer),
        Role("parse", "stage", 1, ParseRequest, ParseAnswer),
        Role("normalize", "stage", 1, NormalizeRequest, NormalizeAnswer),
        Role("symbols", "stage", 1, SymbolsRequest, SymbolsAnswer),
        Role("typecheck", "service", 1, TypecheckRequest, TypecheckAnswer),
        Role("declarator", "service", 1, DeclaratorRequest, DeclaratorAnswer),
        Role("consteval", "service", 1, ConstevalRequest, ConstevalAnswer),
        Role("irgen", "stage", 1, IrgenRequest, IrgenAnswer),
        Role("cfg", "service", 1, CfgRequest, ControlFlow),
        Role("regalloc", "stage", 1, RegallocRequest, Allocation),
        Role("isel", "stage", 1, IselRequest, IselAnswer),
        Role("emit", "stage", 1, EmitRequest, EmitAnswer),
        Role("link", "stage", 1, LinkRequest, LinkPlan),
        Role("verify", "tool", 1, VerifyRequest, VerifyAnswer),
        Role("backend", "backend", 1, BackendRequest, EmitAnswer),
        Role("function_pass", "pass", 1, FunctionPassRequest, FunctionPassAnswer),
        Role("module_pass", "pass", 1, ModulePassRequest, ModulePassAnswer),
        Role("machine_pass", "pass", 1, MachinePassRequest, MachinePassAnswer),
        Role("allocated_pass", "pass", 1, AllocatedPassRequest, AllocatedPassAnswer),
    )
}

ROLE_OF_REQUEST: Final = {role.request: role for role in ROLES.values()}
