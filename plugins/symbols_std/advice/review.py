"""Runs every check over a unit that has no errors, and reports in source order."""

from __future__ import annotations

from c89.contracts.host import Host
from c89.contracts.symbol_table import SymbolId
from c89.contracts.symbols import SymbolsRequest
from c89.contracts.unit import Unit


def review(request: SymbolsRequest, host: Host, unit: Unit, meanings: dict[int, SymbolId]) -> None:
    """`meanings` has the object or function that each name in an expression means, by position."""
