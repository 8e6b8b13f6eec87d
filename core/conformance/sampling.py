"""Takes a few of many."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

ItemT = TypeVar("ItemT")


def spread(items: Sequence[ItemT], count: int) -> list[ItemT]:
    """At most `count` of the items, evenly spaced from the first."""
    count = min(count, len(items))
    return [items[number * len(items) // count] for number in range(count)]
