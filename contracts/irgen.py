"""Role 10, irgen: typed unit → IR."""

from __future__ import annotations

from typing import final

from c89.contracts.base import Dialect, Request, Target
from c89.contracts.ir import Module
from c89.contracts.source_map import SourceMap
from c89.contracts.unit import Unit


@final
class IrgenAnswer:
    """The unit's functions and data."""

    def __init__(self, module: Module) -> None:
        self.module = module


@final
class IrgenRequest(Request[IrgenAnswer]):
    """`level` is the -O level. `source_map` turns the unit's positions into IR locations."""

    def __init__(
        self, target: Target, dialect: Dialect, unit: Unit, source_map: SourceMap, level: int
    ) -> None:
        super().__init__(target, dialect)
        self.unit = unit
        self.source_map = source_map
        self.level = level
