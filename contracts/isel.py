"""Role 13, isel: IR function → machine function on virtual values, with the ABI lowered.

It is asked once for each function, after the IR's passes. It picks opcodes from `x86`, turns phis
into block parameters, and splits critical edges. The calling convention becomes fixed operands and
clobbers, so that `regalloc` need know nothing of the target.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import Dialect, Request, Target
from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Function
from c89.contracts.machine import MachineFunction, RegisterFile


@final
class IselAnswer:
    """What `regalloc` is to work on.

    - function: the machine function.
    - registers: those that it may be given, numbered as in `x86`.
    """

    def __init__(self, function: MachineFunction, registers: RegisterFile) -> None:
        self.function = function
        self.registers = registers


@final
class IselRequest(Request[IselAnswer]):
    """One function.

    - function: its IR.
    - flow: its predecessors, dominators and loops.
    - local_symbols: those of the function's globals that are sure to be this module's own. Any
      other may lie in a shared library.
    - level: the -O level, from 0 to 2.
    - may_vectorize: without it (`-fno-tree-vectorize`), a loop must run one turn at a time.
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
