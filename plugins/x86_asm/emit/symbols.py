"""How symbols are spelled and declared."""

from __future__ import annotations

from c89.contracts.ir import Data, Linkage, Visibility


def spell(symbol: str) -> str:
    """The assembler leaves `.L` names out of the object, and takes a bare `$` for an immediate."""
    if symbol.startswith("."):
        return ".L" + symbol
    return f'"{symbol}"' if symbol.startswith("$") else symbol


def declare(symbol: str, linkage: Linkage, visibility: Visibility, type: str) -> list[str]:
    """The lines that start a definition, down to its label."""
    name = spell(symbol)
    lines: list[str] = []
    if linkage == "external":
        lines.append(f"\t.globl {name}")
        if visibility == "hidden":
            lines.append(f"\t.hidden {name}")
    if not symbol.startswith("."):
        lines.append(f"\t.type {name}, @{type}")
    lines.append(f"{name}:")
    return lines


def declare_common(data: Data) -> list[str]:
    name = spell(data.name)
    lines = [f"\t.hidden {name}"] if data.visibility == "hidden" else []
    lines.append(f"\t.comm {name}, {data.size}, {data.alignment}")
    return lines
