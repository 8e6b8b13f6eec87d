"""A backend: IR → assembly, in place of `isel`, `regalloc` and `emit`.

It is asked once for each module, after the IR's passes; passes on machine code do not run.
`host.ask_default` gives it the assembly of the three roles that it replaces, which also take over
if it declines.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import Dialect, Request, Target
from c89.contracts.emit import EmitAnswer
from c89.contracts.ir import Module


@final
class BackendRequest(Request[EmitAnswer]):
    """One translation unit.

    - module: its IR, after the passes.
    - level: the -O level, from 0 to 2.
    """

    def __init__(self, target: Target, dialect: Dialect, module: Module, level: int) -> None:
        super().__init__(target, dialect)
        self.module = module
        self.level = level
