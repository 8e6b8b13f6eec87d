"""Makes a failing source or request as small as it can be while it still fails."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from c89.contracts.base import Request
from c89.core.conformance.shrinking.search import Reduction, Search, without


def shrink_source(text: str, still_fails: Callable[[str], bool], attempts: int) -> str:
    lines = Reduction[str](
        lambda text: range(len(text.splitlines())),
        lambda text, gone: "".join(without(text.splitlines(keepends=True), gone)),
    )
    return Search(text, still_fails, attempts, str).run([lines])


def shrink_request(
    request: Request[Any], still_fails: Callable[[Request[Any]], bool], attempts: int
) -> Request[Any]:
    """A request of a kind that has no reductions comes back as it is."""
    return request
