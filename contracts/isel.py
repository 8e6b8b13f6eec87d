"""Role 13, isel: IR function → machine function on virtual values, with the ABI lowered."""

from __future__ import annotations

from typing import final

from c89.contracts.base import Dialect, Request, Target
from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Function
from c89.contracts.machine import MachineFunction, RegisterFile


@final
class IselAnswer:
    """The function, and the registers that it may be given."""

    def __init__(self, function: MachineFunction, registers: RegisterFile) -> None:
        self.function = function
        self.registers = registers


@final
class IselRequest(Request[IselAnswer]):
    """`level` is the -O level.

    `local_symbols` are those of the function's globals that are sure to be this module's own. Any
    other may lie in a shared library. Without `may_vectorize` (`-fno-tree-vectorize`), a loop must
    run one turn at a time.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        function: Function,
        flow: ControlFlow,
        local_symbols: list[str],
        level: int,
        may_vectorize: bool = True,
    ) -> None:
        super().__init__(target, dialect)
        self.function = function
        self.flow = flow
        self.local_symbols = local_symbols
        self.level = level
        self.may_vectorize = may_vectorize
