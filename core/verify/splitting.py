"""Shares a unit's functions between c89's own back end and a backend, so that they can be bisected.

c89's own compiles them all. For those past the limit its assembly is dropped, and the backend's is
put at the end of the same file, where each half can reach the other's internal names.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

from c89.contracts.backend import BackendRequest
from c89.contracts.emit import EmitRequest
from c89.contracts.ir import Constant, DataAddress, Function, Module
from c89.contracts.irgen import IrgenRequest
from c89.contracts.isel import IselRequest
from c89.contracts.roles import Role
from c89.contracts.snapshot import snapshot
from c89.contracts.trials import Player, Step
from c89.core.driver.options import Options
from c89.core.host.byte_text import to_native
from c89.core.host.selection import BACKEND, Selection
from c89.core.host.session import Session


class Splitter:
    """An observer. `record` is as for a Limiter, and counts functions."""

    def __init__(
        self,
        count: int,
        backend: Player,
        options: Options,
        record: Callable[[int, Step | None], None],
    ) -> None:
        self._count = count
        self._selection = Selection(
            [to_native(backend.selector)], level=options.level, timeout=options.plugin_timeout
        )
        self._record = record
        self._functions = 0
        self._last_step: Step | None = None
        self._files: list[str] = []
        self._handed_over: list[Function] = []

    def asked(self, role: Role, request: Any) -> None:
        if not isinstance(request, IselRequest):
            return
        self._functions += 1
        if self._functions <= self._count:
            isel = self._selection.defaults(role.name)[0]
            self._last_step = Step(role.name, isel.name, request.function.name)
        else:
            function: Any = snapshot(request.function)
            # The backend sees only some of its callers, so it must neither drop nor change it.
            if function.linkage == "internal":
                function.linkage, function.visibility = "external", "hidden"
            self._handed_over.append(function)
        self._record(self._functions, self._last_step)

    def answered(self, role: Role, request: Any, answer: Any) -> None:
        if isinstance(request, IrgenRequest):
            self._files = answer.module.files
            _name_anonymous_data(answer.module)
        elif isinstance(request, EmitRequest) and self._handed_over:
            answer.assembly = answer.assembly + self._rest(request) if request.is_last else ""

    def _rest(self, last: EmitRequest) -> str:
        module = Module(self._handed_over, [], self._files)
        self._handed_over = []
        session = Session(self._selection, target=last.target, dialect=last.dialect)
        request = BackendRequest(last.target, last.dialect, module, self._selection.level)
        with contextlib.closing(session):
            answer = session.call_optional(self._selection.candidates(BACKEND)[0], request)
        return "" if answer is None else answer.assembly


def _name_anonymous_data(module: Module) -> None:
    """Each back end spells a name that starts with a dot in its own way."""
    names = {data.name: f"shared{data.name}" for data in module.data if data.name.startswith(".")}
    for data in module.data:
        data.name = names.get(data.name, data.name)
        for piece in data.pieces:
            if isinstance(piece, DataAddress):
                piece.symbol = names.get(piece.symbol, piece.symbol)
    for function in module.functions:
        for value, constant in function.constants.items():
            if constant.symbol in names:
                function.constants[value] = Constant(
                    constant.kind, constant.number, names[constant.symbol]
                )
