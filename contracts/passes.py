"""Passes: rewrites of an IR function, an IR module, or a machine function.

A pass owns the code in its request, and may change it in place and give it back. A pass plugin
implements the hook for one of the four kinds. There is no default to ask, and one that declines is
left out for that request.
"""

from __future__ import annotations

from typing import Literal, final

from c89.contracts.base import Dialect, Request, Target
from c89.contracts.cfg import ControlFlow
from c89.contracts.emit import AllocatedFunction
from c89.contracts.ir import Function, Module
from c89.contracts.machine import MachineFunction, RegisterFile

Analysis = Literal["cfg"]
"""What a pass can say that it keeps. "cfg": the blocks and edges are as they were."""


@final
class FunctionPassAnswer:
    """The rewritten function.

    - function: the one given, or a new one with its name and signature.
    - keeps: the analyses that still hold for it.
    """

    def __init__(self, function: Function, keeps: list[Analysis]) -> None:
        self.function = function
        self.keeps = keeps


@final
class FunctionPassRequest(Request[FunctionPassAnswer]):
    """One IR function, at the pass's place in `--passes`.

    - function: the pass may change it.
    - flow: it describes the function as given, and is read-only.
    - data_sizes: the size of each static object that the function names and the module defines. Any
      other symbol may have no readable byte at all. It is read-only.
    - library: the C library's functions to which a pass may add calls.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        function: Function,
        flow: ControlFlow,
        data_sizes: dict[str, int] | None = None,
        library: tuple[str, ...] = (),
    ) -> None:
        super().__init__(target, dialect)
        self.function = function
        self.flow = flow
        self.data_sizes = data_sizes
        self.library = library


@final
class ModulePassAnswer:
    """The rewritten module. No analysis outlives a module pass.

    - module: the one given, or a new one with the same external definitions.
    """

    def __init__(self, module: Module) -> None:
        self.module = module


@final
class ModulePassRequest(Request[ModulePassAnswer]):
    """The whole IR module, before any function has gone to the back end.

    - module: the pass may change it, and add or drop internal definitions.
    """

    def __init__(self, target: Target, dialect: Dialect, module: Module) -> None:
        super().__init__(target, dialect)
        self.module = module


@final
class MachinePassAnswer:
    """The rewritten function.

    - function: the one given, or a new one, still in SSA form.
    - keeps: the analyses that still hold for it.
    """

    def __init__(self, function: MachineFunction, keeps: list[Analysis]) -> None:
        self.function = function
        self.keeps = keeps


@final
class MachinePassRequest(Request[MachinePassAnswer]):
    """A function between `isel` and `regalloc`.

    - function: the pass may change it.
    - registers: those that its operands and clobbers name.
    - flow: it describes the function as given, and is read-only.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        function: MachineFunction,
        registers: RegisterFile,
        flow: ControlFlow,
    ) -> None:
        super().__init__(target, dialect)
        self.function = function
        self.registers = registers
        self.flow = flow


@final
class AllocatedPassAnswer:
    """The rewritten function.

    - allocated: the function, and an allocation that is right for it.
    """

    def __init__(self, allocated: AllocatedFunction) -> None:
        self.allocated = allocated


@final
class AllocatedPassRequest(Request[AllocatedPassAnswer]):
    """A function between `regalloc` and `emit`.

    - allocated: the function and its allocation. The pass may change both.
    - registers: those that the allocator was given.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        allocated: AllocatedFunction,
        registers: RegisterFile,
    ) -> None:
        super().__init__(target, dialect)
        self.allocated = allocated
        self.registers = registers
