"""The report for a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from c89.core.bench.tables import Section, Table

_WIDTH = 100


def as_text(sections: Sequence[Section], notes: Sequence[str]) -> str:
    paragraphs = []
    for section in sections:
        paragraphs.append(f"{section.title}\n{'=' * len(section.title)}")
        paragraphs += [_table(table) for table in section.tables]
    paragraphs.append("\n".join(textwrap.fill(note, _WIDTH) for note in notes))
    return "\n\n".join(paragraphs) + "\n"


def _table(table: Table) -> str:
    rows = [[table.title, *table.heading[1:]], *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
    return "\n".join(filter(None, [*lines, table.conclusion]))
