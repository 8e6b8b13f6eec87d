"""Judges a campaign's records, pair of sides by pair of sides."""

from __future__ import annotations

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from c89.core.bench import estimates
from c89.core.bench.campaign import Campaign
from c89.core.bench.estimates import Ratio
from c89.core.bench.plan import Figures, Record, Side
from c89.core.bench.sides import is_same_selection

# Less than these can come from where code and data happen to lie, however often it is measured.
RUN_TIME_FLOOR = 0.02
ROLE_TIME_FLOOR = 0.05
INSTRUCTIONS_FLOOR = 0.001

_MOST_DIFFERENT = 8
_MEMORY_TRAFFIC = ("weighted_spills", "weighted_reloads", "weighted_slot_operands")


@dataclass(frozen=True)
class Row:
    """One workload: the medians of the two sides, and the ratio of the pairs."""

    workload: str
    baseline_median: float
    median: float
    ratio: Ratio
    identical: bool


@dataclass(frozen=True)
class Contrast:
    """One kind of cost, over all the workloads that have it."""

    rows: list[Row]
    geometric_mean: Ratio


@dataclass(frozen=True)
class FunctionDifference:
    workload: str
    function: str
    baseline: Figures
    side: Figures


@dataclass(frozen=True)
class Comparison:
    side: Side
    baseline: Side
    run: Contrast | None
    role_time: Contrast | None
    functions: list[FunctionDifference]


def compare_all(campaign: Campaign) -> list[Comparison]:
    """Each selection against the first, and against each outside compiler."""
    own = campaign.plan.own_sides
    outside = [side for side in campaign.plan.sides if side.is_outside]
    pairs = [*product(own[1:], own[:1]), *product(own, outside)]
    return [compare(campaign, side, baseline, len(pairs)) for side, baseline in pairs]


def compare(campaign: Campaign, side: Side, baseline: Side, pair_count: int) -> Comparison:
    pairs = {name: (each[baseline], each[side]) for name, each in campaign.records.items()}
    is_exact = campaign.plan.counts_instructions
    run = _contrast(
        pairs,
        lambda record: record.samples,
        lambda first, second: first.digest == second.digest,
        pair_count,
        INSTRUCTIONS_FLOOR if is_exact else RUN_TIME_FLOOR,
        is_exact,
    )
    role_time = None
    if not baseline.is_outside and campaign.footing != "unequal":
        is_same = is_same_selection(side, baseline)
        role_time = _contrast(
            pairs,
            lambda record: record.seconds_in(campaign.roles),
            lambda first, second: is_same,
            pair_count,
            ROLE_TIME_FLOOR,
        )
    return Comparison(side, baseline, run, role_time, _most_different(pairs))


def memory_traffic(figures: Figures) -> float:
    return sum(figures.get(name, 0) for name in _MEMORY_TRAFFIC)


def _contrast(
    pairs: dict[str, tuple[Record, Record]],
    samples_of: Callable[[Record], list[float]],
    are_same: Callable[[Record, Record], bool],
    pair_count: int,
    floor: float,
    is_exact: bool = False,
) -> Contrast | None:
    measured = {
        name: pair for name, pair in pairs.items() if all(any(samples_of(each)) for each in pair)
    }
    if not measured:
        return None
    comparisons = pair_count * len(measured)
    rows, found = [], []
    for name, pair in measured.items():
        before, after = map(samples_of, pair)
        estimate = (
            estimates.exact(after[0], before[0]) if is_exact else estimates.paired(after, before)
        )
        ratio = estimates.judge(estimate, comparisons, floor, are_same(*pair))
        medians = statistics.median(before), statistics.median(after)
        rows.append(Row(name, *medians, ratio, are_same(*pair)))
        found.append(estimate)
    is_same = all(row.identical for row in rows)
    mean = estimates.judge(estimates.geometric_mean(found), pair_count, floor, is_same)
    return Contrast(rows, mean)


def _most_different(pairs: dict[str, tuple[Record, Record]]) -> list[FunctionDifference]:
    """Of the functions that both sides have: by what their allocations cost, and then by size."""
    differences = [
        FunctionDifference(workload, name, figures, second.functions[name])
        for workload, (first, second) in pairs.items()
        for name, figures in first.functions.items()
        if name in second.functions
    ]
    differences.sort(key=_distance, reverse=True)
    return [each for each in differences[:_MOST_DIFFERENT] if any(_distance(each))]


def _distance(difference: FunctionDifference) -> tuple[float, float]:
    first, second = difference.baseline, difference.side
    size = abs(first.get("code_bytes", 0) - second.get("code_bytes", 0))
    if "moves" not in first or "moves" not in second:
        return 0, size
    traffic = abs(memory_traffic(first) - memory_traffic(second))
    return traffic + abs(first["weighted_moves"] - second["weighted_moves"]), size
