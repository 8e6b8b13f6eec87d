"""Plain tables."""

from __future__ import annotations

from collections.abc import Sequence


def in_columns(rows: Sequence[Sequence[str]], words: int) -> str:
    """The first `words` columns are set to the left, and the rest, being figures, to the right."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = [
        "  ".join(
            cell.ljust(width) if number < words else cell.rjust(width)
            for number, (cell, width) in enumerate(zip(row, widths))
        )
        for row in rows
    ]
    return "".join(f"{line.rstrip()}\n" for line in lines)
