"""A backend: IR → assembly, in place of `isel`, `regalloc` and `emit`."""

from __future__ import annotations

from typing import final

from c89.contracts.base import Dialect, Request, Target
from c89.contracts.emit import EmitAnswer
from c89.contracts.ir import Module


@final
class BackendRequest(Request[EmitAnswer]):
    """The module after the IR passes. `level` is the -O level."""

    def __init__(self, target: Target, dialect: Dialect, module: Module, level: int) -> None:
        super().__init__(target, dialect)
        self.module = module
        self.level = level
