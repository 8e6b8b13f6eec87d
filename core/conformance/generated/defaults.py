"""Answers of the default plugins, from which requests for later roles are made."""

from __future__ import annotations

from functools import cache

from c89.contracts.base import AnswerT, Dialect, Request, Target
from c89.contracts.cfg import CfgRequest, ControlFlow
from c89.contracts.emit import AllocatedFunction
from c89.contracts.ir import Module
from c89.contracts.passes import AllocatedPassRequest, MachinePassRequest
from c89.contracts.regalloc import RegallocRequest
from c89.core.errors import CompileError
from c89.core.host.back_end import BackEnd
from c89.core.host.selection import Selection
from c89.core.host.session import Session
from c89.core.kit.frequencies import machine_frequencies


def default_answer(request: Request[AnswerT]) -> AnswerT:
    """Raises CompileError if the plugin finds an error in the request."""
    session = Session(_selection(), target=request.target, dialect=request.dialect)
    answer = session.call(request)
    if session.reports.fatal_count:
        raise CompileError()
    return answer


def flow_of(targets: list[list[int]]) -> ControlFlow:
    return default_answer(CfgRequest(Target(), Dialect(), "f", targets))


def after_passes(module: Module, passes: str) -> Module:
    return BackEnd(Session(_selection(passes))).optimise(module)


def after_allocation(request: MachinePassRequest) -> AllocatedPassRequest:
    target, dialect, function = request.target, request.dialect, request.function
    frequencies = machine_frequencies(function, request.flow)
    allocation = default_answer(
        RegallocRequest(target, dialect, function, request.registers, request.flow, frequencies)
    )
    allocated = AllocatedFunction(function, allocation)
    return AllocatedPassRequest(target, dialect, allocated, request.registers)


@cache
def _selection(*passes: str) -> Selection:
    return Selection([], passes=passes)
