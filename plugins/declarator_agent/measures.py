"""What both tasks say of the structs, unions and enumerations that they mention."""

from __future__ import annotations

from c89.contracts.types import Layout, RecordView
from c89.core.agent import Json, Notation


def with_measures(shown: dict[str, Json], notation: Notation, records: RecordView) -> Json:
    """The input, with the size and alignment of each tag in it, and less what is empty."""
    shown = shown | {"tags": notation.describe_tags(records, _measures)}
    return {key: value for key, value in shown.items() if value}


def _measures(layout: Layout) -> str:
    return f"size {layout.size}, alignment {layout.alignment}"
