"""One function's listings, pass by pass. A row or a graph that several share is stored once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from c89.contracts.cfg import ControlFlow
from c89.core.explore.listings import Labeller, Listing, Row

FlowFinder = Callable[[list[list[int]]], ControlFlow]


class History:
    def __init__(self) -> None:
        self._stages: list[tuple[str, str, Listing | None]] = []
        self._latest: Listing | None = None
        self._labeller = Labeller()

    def add(self, title: str, kind: str, listing: Listing) -> None:
        """`kind` is "ir", "machine" or "allocated"."""
        if listing == self._latest:
            self._stages.append((title, kind, None))
        else:
            self._latest = listing
            shown = self._labeller.relabel(listing) if kind == "ir" else listing
            self._stages.append((title, kind, shown))

    def remove(self, title: str) -> None:
        """A module pass has dropped the function."""
        self._stages.append((title, "ir", Listing([], [], [])))

    def document(self, flow_of: FlowFinder) -> dict[str, Any]:
        """A stage without `runs` changed nothing. A run is a first row and a count of rows."""
        pool: dict[Row, int] = {}
        graphs: list[dict[str, Any]] = []
        stages = []
        shape = None
        for title, kind, listing in self._stages:
            stage: dict[str, Any] = {"title": title, "kind": kind}
            if listing is not None:
                if shape != listing.targets:
                    shape = listing.targets
                    graphs.append(_graph(shape, flow_of))
                numbers = [pool.setdefault(row, len(pool)) for row in listing.rows()]
                stage.update(runs=_runs(numbers), graph=len(graphs) - 1)
            stages.append(stage)
        return {"rows": list(pool), "stages": stages, "graphs": graphs}


def _graph(targets: list[list[int]], flow_of: FlowFinder) -> dict[str, Any]:
    if not targets:
        return {"successors": [], "order": [], "loops": [], "loopOf": []}
    flow = flow_of(targets)
    return {
        "successors": flow.successors,
        "order": flow.order,
        "loops": [(loop.header, loop.parent) for loop in flow.loops],
        "loopOf": flow.loop_of,
    }


def _runs(numbers: list[int]) -> list[int]:
    runs: list[int] = []
    for number in numbers:
        if runs and runs[-2] + runs[-1] == number:
            runs[-1] += 1
        else:
            runs += [number, 1]
    return runs
