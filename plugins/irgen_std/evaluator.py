"""The way back to expressions, for the lowering of the calls and initialisers that they hold."""

from __future__ import annotations

from c89.contracts.typed import Expression
from c89.plugins.irgen_std.builder import Builder
from c89.plugins.irgen_std.context import Context
from c89.plugins.irgen_std.memory import Memory


class Evaluator:
    def __init__(self, builder: Builder, context: Context) -> None:
        self.builder = builder
        self.context = context
        self.types = context.types
        self.memory = Memory(builder, context.types)

    def value(self, node: Expression) -> int:
        raise NotImplementedError
