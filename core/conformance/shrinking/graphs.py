"""Shrinks the flow graph of a `cfg` request."""

from __future__ import annotations

from collections.abc import Sequence

from c89.contracts.cfg import CfgRequest
from c89.core.conformance.shrinking.search import Reduction


def reachable(targets: list[list[int]]) -> list[int]:
    """The blocks that block 0 reaches, in ascending order."""
    reached, pending = {0}, [0]
    while pending:
        for target in targets[pending.pop()]:
            if target not in reached:
                reached.add(target)
                pending.append(target)
    return sorted(reached)


def _rebuilt(request: CfgRequest, targets: list[list[int]]) -> CfgRequest:
    numbers = {old: new for new, old in enumerate(reachable(targets))}
    rows = [[numbers[target] for target in targets[old]] for old in numbers]
    return CfgRequest(request.target, request.dialect, request.name, rows)


def _edges(request: CfgRequest) -> list[tuple[int, int]]:
    rows = enumerate(request.targets)
    return [(source, index) for source, row in rows for index in range(len(row))]


def _without_edges(request: CfgRequest, gone: Sequence[tuple[int, int]]) -> CfgRequest:
    targets = [row.copy() for row in request.targets]
    for source, index in reversed(gone):
        del targets[source][index]
    return _rebuilt(request, targets)


def _without_blocks(request: CfgRequest, gone: Sequence[int]) -> CfgRequest:
    """An edge to a block that goes leads on to all its successors."""
    targets = [row.copy() for row in request.targets]
    for block in gone:
        onward = [target for target in targets[block] if target != block]
        for source, row in enumerate(targets):
            if block in row:
                joined = [new for old in row for new in (onward if old == block else [old])]
                targets[source] = list(dict.fromkeys(joined))
    return _rebuilt(request, targets)


REDUCTIONS = [
    Reduction(_edges, _without_edges),
    Reduction(lambda request: range(1, len(request.targets)), _without_blocks),
]
