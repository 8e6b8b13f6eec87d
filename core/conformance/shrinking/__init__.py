"""Makes a failing source or request as small as it can be while it still fails."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from c89.contracts import wire
from c89.contracts.base import Request
from c89.contracts.cfg import CfgRequest
from c89.contracts.emit import EmitRequest
from c89.contracts.gate import GateRequest
from c89.contracts.lex import LexRequest
from c89.contracts.link import LinkRequest
from c89.contracts.passes import AllocatedPassRequest, MachinePassRequest
from c89.contracts.preprocess import PreprocessRequest
from c89.contracts.regalloc import RegallocRequest
from c89.contracts.roles import ROLE_OF_REQUEST
from c89.contracts.snapshot import snapshot
from c89.contracts.symbols import SymbolsRequest
from c89.contracts.verify import VerifyRequest
from c89.core.conformance.shrinking import graphs, ir, machine, texts
from c89.core.conformance.shrinking.allocated import shrink_allocated
from c89.core.conformance.shrinking.search import Reduction, Search, without
from c89.core.conformance.shrinking.source import shrink_source

__all__ = ["shrink_request", "shrink_source"]

_Test = Callable[[Request[Any]], bool]

# The lists that may lose any of their items.
_LISTS: dict[type, tuple[str, ...]] = {
    PreprocessRequest: ("macros", "include_directories"),
    SymbolsRequest: ("unit.items",),
    EmitRequest: ("functions", "data"),
    LinkRequest: ("inputs", "directories"),
    VerifyRequest: ("cases",),
}


def shrink_request(request: Request[Any], still_fails: _Test, attempts: int) -> Request[Any]:
    """`still_fails` is asked `attempts` times at most, and only of valid requests.

    One that holds a typed tree comes back as it is: shrink the source that led to it instead.
    """
    is_for_pass = ROLE_OF_REQUEST[type(request)].kind == "pass"

    def fails(candidate: Request[Any] | None) -> bool:
        nonlocal attempts
        if candidate is None:
            return False
        attempts -= 1
        # A pass may change its request.
        return still_fails(snapshot(candidate) if is_for_pass else candidate)

    if isinstance(request, texts.SourceRequest):
        start, source = request, texts.source_of(request)
        smaller = shrink_source(
            source, lambda text: fails(texts.with_source(start, text)), attempts
        )
        if smaller != source:
            request = texts.with_source(start, smaller) or start
    reductions = _reductions(request)
    if reductions:
        request = Search(request, fails, attempts, wire.encode).run(reductions)
    if isinstance(request, (AllocatedPassRequest, EmitRequest)):
        return shrink_allocated(request, fails, attempts)
    return request


def _reductions(request: Request[Any]) -> Sequence[Reduction[Any]]:
    if isinstance(request, (GateRequest, LexRequest)):
        return texts.flat_reductions(request)
    if isinstance(request, CfgRequest):
        return graphs.REDUCTIONS
    if isinstance(request, RegallocRequest):
        return machine.FOR_ALLOCATORS
    if isinstance(request, MachinePassRequest):
        return machine.FOR_PASSES
    if isinstance(request, ir.IrRequest):
        return ir.REDUCTIONS
    return [_from_list(attrgetter(path)) for path in _LISTS.get(type(request), ())]


def _from_list(items_of: Callable[[Request[Any]], list[Any]]) -> Reduction[Request[Any]]:
    def apply(request: Request[Any], gone: Sequence[int]) -> Request[Any]:
        request = snapshot(request)
        items_of(request)[:] = without(items_of(request), gone)
        return request

    return Reduction(lambda request: range(len(items_of(request))), apply)
