"""Role 10, irgen: typed unit → IR.

It is asked once for each translation unit that has no errors. It may keep every local in a stack
object, since the pass `promote` builds SSA form. What it drops no later role can regain:
`volatile`, alignment, the promise that signed arithmetic does not wrap, and source locations.
"""

from __future__ import annotations

from typing import final

from c89.contracts.base import Dialect, Request, Target
from c89.contracts.ir import Module
from c89.contracts.source_map import SourceMap
from c89.contracts.unit import Unit


@final
class IrgenAnswer:
    """The unit, lowered.

    - module: its functions and data.
    """

    def __init__(self, module: Module) -> None:
        self.module = module


@final
class IrgenRequest(Request[IrgenAnswer]):
    """One translation unit.

    - unit: the typed unit that `symbols` gave.
    - source_map: it turns the unit's positions into IR locations.
    - level: the -O level, from 0 to 2.
    """

    def __init__(
        self, target: Target, dialect: Dialect, unit: Unit, source_map: SourceMap, level: int
    ) -> None:
        super().__init__(target, dialect)
        self.unit = unit
        self.source_map = source_map
        self.level = level
