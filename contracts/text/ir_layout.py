"""Where the parts of a module stood in its text, and what they were called there."""

from __future__ import annotations

from typing import final

from c89.contracts.ir import Module


@final
class BlockLayout:
    """Lines. `steps` has those of the instructions, and then that of the terminator."""

    def __init__(self, label: str, line: int, phis: list[int], steps: list[int]) -> None:
        self.label = label
        self.line = line
        self.phis = phis
        self.steps = steps


@final
class FunctionLayout:
    """`stack_objects` are lines, and `names` has each value that is no constant."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.blocks: list[BlockLayout] = []
        self.stack_objects: list[int] = []
        self.names: dict[int, str] = {}


@final
class ModuleText:
    """`functions` and `data_lines` are in the module's order. `no_builtin` is the header line."""

    def __init__(self) -> None:
        self.module = Module([], [], [])
        self.no_builtin = False
        self.functions: list[FunctionLayout] = []
        self.data_lines: list[int] = []
