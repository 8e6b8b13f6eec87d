"""What a report says, apart from how it looks."""

from __future__ import annotations

import statistics
from dataclasses import dataclass, field

from c89.core.bench.campaign import Campaign
from c89.core.bench.comparison import (
    INSTRUCTIONS_FLOOR,
    ROLE_TIME_FLOOR,
    RUN_TIME_FLOOR,
    Comparison,
    Contrast,
    memory_traffic,
)
from c89.core.bench.estimates import CONFIDENCE, Ratio
from c89.core.bench.plan import Figures, Record, Side
from c89.core.bench.sides import COMPILING_ROLES

MEAN = "geometric mean"
ABSENT = "-"

# Starting a process takes up to a tenth of so many seconds, or instructions.
_SHORT_RUN = 0.01
_SHORT_COUNT = 1_500_000
# With its ends further apart than this, an interval could hide a difference that matters.
_WIDE_INTERVAL = 1.25

_TRAFFIC = {
    "spills": "spills",
    "reloads": "reloads",
    "moves": "moves left",
    "remakes": "remakes",
    "slot_operands": "operands in slots",
}
_FIGURES = {
    "code_bytes": "code size, bytes",
    "frame_bytes": "frame size, bytes",
    **_TRAFFIC,
    **{f"weighted_{name}": f"{title}, loop-weighted" for name, title in _TRAFFIC.items()},
}


@dataclass(frozen=True)
class Table:
    """A chart can be drawn of `ratios` or of `amounts`. Either has an entry for each row."""

    title: str
    heading: list[str]
    rows: list[list[str]]
    conclusion: str = ""
    ratios: list[Ratio] = field(default_factory=list)
    amounts: list[list[float | None]] = field(default_factory=list)


@dataclass(frozen=True)
class Section:
    title: str
    tables: list[Table]


def sections(campaign: Campaign, comparisons: list[Comparison]) -> list[Section]:
    found = [_comparison_section(campaign, each) for each in comparisons]
    found.append(Section("Each side, over all workloads", [_side_table(campaign)]))
    return [section for section in found if section.tables]


def role_title(campaign: Campaign) -> str:
    is_all = len(campaign.roles) == len(COMPILING_ROLES)
    return f"time in {'all roles' if is_all else ' + '.join(campaign.roles)}"


def notes(campaign: Campaign) -> list[str]:
    """How the figures were come by, and what may make them mislead."""
    return _method(campaign) + _cautions(campaign)


def _method(campaign: Campaign) -> list[str]:
    plan = campaign.plan
    lines = []
    if not campaign.agreed:
        lines.append("No program was run; the checkers passed every answer.")
    elif plan.counts_instructions:
        lines.append(
            "Outputs agree. Instructions are valgrind's count of one run; a difference under "
            f"{INSTRUCTIONS_FLOOR:.1%} is noise."
        )
    else:
        lines.append(
            f"Outputs agree. Run time is the median CPU time of {_interleaved(plan.runs, 'run')}; "
            f"it is noise unless the whole interval is over {RUN_TIME_FLOOR:.0%} from 1."
        )
    if plan.compile_runs:
        lines.append(
            f"Time in a role is the median of {_interleaved(plan.compile_runs, 'compile')}, "
            f"without checkers, snapshots and JSON; the floor for noise is {ROLE_TIME_FLOOR:.0%}."
        )
    if plan.compile_runs or not plan.counts_instructions:
        lines.append(
            f"A ratio is the trimmed mean over the rounds. Intervals are at {CONFIDENCE:.0%} "
            "confidence, widened so that those of all the programs hold together."
        )
    if campaign.footing == "interpreted":
        lines.append("One plugin is not compiled, so all were timed as plain Python (C89_PURE=1).")
    if campaign.footing == "unequal":
        lines.append(
            "Times in the role are not compared: one plugin is interpreted, and another is "
            "compiled outside c89."
        )
    return lines


def _interleaved(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count} interleaved {noun}s"


def _cautions(campaign: Campaign) -> list[str]:
    lines = [
        f"{name} exits with status {behaviour.run.status} on every side."
        for name, behaviour in campaign.agreed.items()
        if behaviour.run.status
    ]
    least = _SHORT_COUNT if campaign.plan.counts_instructions else _SHORT_RUN
    short = [
        name
        for name in campaign.agreed
        if all(statistics.median(each.samples) < least for each in campaign.records[name].values())
    ]
    if short:
        lines.append(
            f"Too short to tell much, since starting a process counts too: {', '.join(short)}."
        )
    lines += [
        f"Hand-over in {name}, with {side.label}: {hand_over}"
        for name, each in campaign.records.items()
        for side, record in each.items()
        for hand_over in record.hand_overs[:1]
    ]
    return lines


def _comparison_section(campaign: Campaign, comparison: Comparison) -> Section:
    is_exact = campaign.plan.counts_instructions
    tables = []
    if comparison.run is not None:
        title = "instructions" if is_exact else "run time"
        tables.append(_contrast_table(title, comparison, comparison.run, is_exact))
    if comparison.role_time is not None:
        tables.append(
            _contrast_table(role_title(campaign), comparison, comparison.role_time, False)
        )
    if comparison.functions:
        tables.append(_function_table(comparison))
    return Section(f"{comparison.side.label} against {comparison.baseline.label}", tables)


def _contrast_table(title: str, pair: Comparison, contrast: Contrast, is_exact: bool) -> Table:
    show = _count if is_exact else _seconds
    rows = [
        [row.workload, show(row.baseline_median), show(row.median), *_cells(row.ratio, is_exact)]
        for row in contrast.rows
    ]
    for cells, row in zip(rows, contrast.rows):
        cells[-1] += " (identical)" * row.identical
    rows.append([MEAN, "", "", *_cells(contrast.geometric_mean, is_exact)])
    heading = ["", pair.baseline.label, pair.side.label, "ratio", "interval", "verdict"]
    ratios = [*(row.ratio for row in contrast.rows), contrast.geometric_mean]
    return Table(title, heading, rows, _conclusion(title, pair, contrast), ratios)


def _conclusion(title: str, pair: Comparison, contrast: Contrast) -> str:
    mean = contrast.geometric_mean
    if mean.verdict != "noise":
        return (
            f"{pair.side.label} is {mean.verdict}: "
            f"{mean.value:.3f}× the {title} of {pair.baseline.label}."
        )
    if all(row.identical for row in contrast.rows):
        return f"The difference in {title} is only noise: the same code ran on both sides."
    if mean.low is None or mean.high is None:
        return f"One run cannot tell a difference in {title} from noise."
    real = [row.workload for row in contrast.rows if row.ratio.verdict != "noise"]
    exception = f". That is on the whole: it is real in {', '.join(real)}" if real else ""
    if mean.high > mean.low * _WIDE_INTERVAL:
        return f"It takes more runs to tell a difference in {title} from noise{exception}."
    if not mean.low <= 1 <= mean.high:
        return (
            f"The difference in {title} is small enough to be noise from where the code and data "
            f"happen to lie{exception}."
        )
    return f"The difference in {title} is within the noise{exception}."


def _cells(ratio: Ratio, is_exact: bool) -> list[str]:
    interval = ABSENT if ratio.low is None else f"{ratio.low:.3f} to {ratio.high:.3f}"
    return [f"{ratio.value:.3f}×", "exact" if is_exact else interval, ratio.verdict]


def _function_table(comparison: Comparison) -> Table:
    def columns(figures: Figures) -> list[float | None]:
        traffic = memory_traffic(figures) if "moves" in figures else None
        sizes = [figures.get("code_bytes"), figures.get("frame_bytes")]
        return [*sizes, traffic, figures.get("weighted_moves")]

    rows = [
        [
            f"{each.workload}: {each.function}",
            *(
                f"{_count(before)} → {_count(after)}"
                for before, after in zip(columns(each.baseline), columns(each.side))
            ),
        ]
        for each in comparison.functions
    ]
    heading = ["", "code size", "frame size", "weighted loads and stores", "weighted moves"]
    shown = 2 if comparison.baseline.is_outside else len(heading)
    return Table("functions that differ most", heading[:shown], [row[:shown] for row in rows])


def _side_table(campaign: Campaign) -> Table:
    sides = campaign.plan.sides
    columns = [side_totals(campaign, side) for side in sides]
    titles = {"role_seconds": role_title(campaign), **_FIGURES, "hand_overs": "hand-overs"}
    rows, amounts = [], []
    for name, title in titles.items():
        row = [column.get(name) for column in columns]
        if any(amount is not None for amount in row):
            rows.append([title, *map(_seconds if name == "role_seconds" else _count, row)])
            amounts.append(row)
    return Table("totals", ["", *(side.label for side in sides)], rows, amounts=amounts)


def side_totals(campaign: Campaign, side: Side) -> Figures:
    totals: Figures = {}
    for records in campaign.records.values():
        for name, amount in record_totals(campaign, side, records[side]).items():
            totals[name] = totals.get(name, 0) + amount
    return totals


def record_totals(campaign: Campaign, side: Side, record: Record) -> Figures:
    totals = record.totals()
    if record.role_seconds:
        totals["role_seconds"] = statistics.median(record.seconds_in(campaign.roles))
    if not side.is_outside:
        totals["hand_overs"] = len(record.hand_overs)
    return totals


def _count(amount: float | None) -> str:
    return ABSENT if amount is None else f"{amount:,.0f}"


def _seconds(seconds: float | None) -> str:
    if seconds is None:
        return ABSENT
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"
