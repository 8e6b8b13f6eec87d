"""A request for people to read: as the answer that it was made from, or else field by field."""

from __future__ import annotations

from typing import Any

from c89.contracts import model, typed
from c89.contracts.backend import BackendRequest
from c89.contracts.cfg import CfgRequest
from c89.contracts.emit import EmitRequest
from c89.contracts.gate import GateRequest
from c89.contracts.ir import Module
from c89.contracts.irgen import IrgenRequest
from c89.contracts.isel import IselRequest
from c89.contracts.lex import LexRequest
from c89.contracts.machine import RegisterFile
from c89.contracts.normalize import NormalizeAnswer, NormalizeRequest
from c89.contracts.parse import ParseAnswer, ParseRequest
from c89.contracts.passes import (
    AllocatedPassRequest,
    FunctionPassRequest,
    MachinePassRequest,
    ModulePassRequest,
)
from c89.contracts.preprocess import PreprocessRequest
from c89.contracts.regalloc import RegallocRequest
from c89.contracts.symbols import SymbolsAnswer, SymbolsRequest
from c89.contracts.text import ir, machine, normalize, parse, symbols
from c89.contracts.text.s_expressions import Form, lay_out
from c89.contracts.text.typed import render_expression
from c89.contracts.type_rules import spell
from c89.contracts.types import Type
from c89.contracts.verify import VerifyRequest
from c89.contracts.x86 import REGISTER_FILE

_LEFT_OUT = ("target", "dialect", "position", "symbols", "records", "source")


def render_request(request: Any) -> str:
    if isinstance(request, GateRequest | LexRequest | PreprocessRequest):
        # Quotes show what the eye would miss.
        is_plain = request.text.strip() == request.text.removesuffix("\n") != ""
        return request.text if is_plain else ascii(request.text)
    if isinstance(request, ParseRequest):
        spellings = [
            token.text + ("\n" if token.text in ";{}" else " ") for token in request.tokens
        ]
        return "".join(spellings).strip() or "(no tokens)"
    if isinstance(request, NormalizeRequest | SymbolsRequest | IrgenRequest):
        return _tree(request) or "(an empty unit)"
    if isinstance(request, CfgRequest):
        rows = [" ".join(f"b{target}" for target in row) or "exit" for row in request.targets]
        return "".join(f"b{block} -> {row}\n" for block, row in enumerate(rows))
    if isinstance(request, FunctionPassRequest | IselRequest):
        return ir.render_function(request.function)
    if isinstance(request, ModulePassRequest | BackendRequest):
        return ir.render_module(request.module)
    if isinstance(request, RegallocRequest | MachinePassRequest):
        function = machine.render_function(request.function, request.registers)
        return _classes(request.registers) + function
    if isinstance(request, AllocatedPassRequest):
        allocated = request.allocated
        return machine.render_function(allocated.function, request.registers, allocated.allocation)
    if isinstance(request, EmitRequest):
        return _emitted(request)
    subjects = request.cases if isinstance(request, VerifyRequest) else [request]
    return "".join(lay_out(_form(each, request)) for each in subjects) or "(no cases)"


def _tree(request: Any) -> str:
    """None of these forms reads the request that the answer was for."""
    before: Any = None
    if isinstance(request, NormalizeRequest):
        return parse.render(before, ParseAnswer(request.tree))
    if isinstance(request, SymbolsRequest):
        return normalize.render(before, NormalizeAnswer(request.unit))
    return symbols.render(before, SymbolsAnswer(request.unit))


def _classes(registers: RegisterFile) -> str:
    return "".join(
        f"class {each.name}: {' '.join(registers.registers[n].name for n in each.order)}\n"
        for each in registers.classes
    )


def _emitted(request: EmitRequest) -> str:
    parts = [
        machine.render_function(each.function, REGISTER_FILE, each.allocation)
        for each in request.functions
    ]
    if request.data:
        parts.append(ir.render_module(Module([], request.data, list(request.files))))
    return "".join(parts) or "(no function and no data)"


def _form(value: Any, request: Any) -> Form:
    """Fields that are empty are left out."""
    if isinstance(value, list | tuple):
        return ["list", *(_form(item, request) for item in value)]
    if isinstance(value, Type):
        return f"<{spell(value)}>"
    if isinstance(value, typed.Expression):
        return render_expression(value, request.symbols)
    contract: type = type(value)
    if not model.is_contract(contract):
        return ascii(value)
    form: list[Form] = [contract.__name__]
    for field in model.fields_of(contract):
        part = getattr(value, field.name)
        if field.name in _LEFT_OUT or part in (None, "", [], ()) or part is False:
            continue
        inner = _form(part, request)
        if isinstance(inner, str):
            form.append(f"{field.name}={inner}")
        else:
            form.append([field.name, *(inner[1:] if inner[0] == "list" else [inner])])
    return form
