"""How symbols, labels and strings are spelled, and how symbols are declared."""

from __future__ import annotations

from typing import Final

from c89.contracts.base import ByteText
from c89.contracts.ir import Data, Linkage, Visibility

_ESCAPES: Final = [
    chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\' else f"\\{byte:03o}"
    for byte in range(256)
]


def quote(text: ByteText) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def label_prefix(function: str) -> str:
    return f".LB{function}."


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
