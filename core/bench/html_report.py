"""The report as one page, with charts."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from html import escape

from c89.core.bench.estimates import Ratio
from c89.core.bench.tables import Section, Table
from c89.core.report_page import page, table_row

_CHART_WIDTH = 280
_ROW_HEIGHT = 30
_BAR_WIDTH = 110
_LEAST_REACH = math.log(1.1)


def as_html(sections: Sequence[Section], notes: Sequence[str]) -> bytes:
    parts = []
    for section in sections:
        parts.append(f"<h2>{escape(section.title)}</h2>")
        parts += [_card(table) for table in section.tables]
    return page("c89 bench", parts, notes)


def _card(table: Table) -> str:
    heading = [escape(cell) for cell in table.heading]
    rows = [[escape(cell) for cell in row] for row in table.rows]
    conclusion = ""
    if table.ratios:
        chart = _RatioChart(table.ratios)
        heading.append(chart.axis())
        for row, ratio in zip(rows, table.ratios):
            row[-1] = f'<span class="{ratio.verdict}">{row[-1]}</span>'
            row.append(chart.mark(ratio))
        conclusion = f'<p class="{table.ratios[-1].verdict}">{escape(table.conclusion)}</p>'
    for row, amounts in zip(rows, table.amounts):
        row[1:] = [_bar(text, amount, amounts) for text, amount in zip(row[1:], amounts)]
    lines = [table_row("th", heading), *(table_row("td", row) for row in rows)]
    opening = '<table class="ratios">' if table.ratios else "<table>"
    title = f"<h3>{escape(table.title)}</h3>"
    return "\n".join(["<article>", title, conclusion, opening, *lines, "</table></article>"])


def _bar(text: str, amount: float | None, row: Sequence[float | None]) -> str:
    length = _BAR_WIDTH * (amount or 0) / (max(each or 0 for each in row) or 1)
    return (
        f'<span class="amount">{text}</span> <svg width="{_BAR_WIDTH}" height="10">'
        f'<rect class="bar" width="{length:.1f}" height="10" rx="2"/></svg>'
    )


class _RatioChart:
    """A dot and its interval in each row, on a logarithmic scale with 1 in the middle."""

    def __init__(self, ratios: Sequence[Ratio]) -> None:
        values = max(abs(math.log(ratio.value)) for ratio in ratios)
        ends = max(abs(math.log(end or 1)) for each in ratios for end in (each.low, each.high))
        # One wild interval runs off the edge, so that the others stay readable.
        self._reach = max(_LEAST_REACH, values * 1.1, min(ends, values + math.log(2)))
        self._ticks = [math.exp(self._reach * share) for share in (-0.9, -0.45, 0, 0.45, 0.9)]

    def axis(self) -> str:
        return _svg(
            f'<text x="{self._place(tick):.1f}" y="20" text-anchor="middle">{tick:.2f}×</text>'
            for tick in self._ticks
        )

    def mark(self, ratio: Ratio) -> str:
        middle = _ROW_HEIGHT // 2
        shapes = [
            f'<path class="{"parity" if tick == 1 else "grid"}" '
            f'd="M{self._place(tick):.1f} 0v{_ROW_HEIGHT}"/>'
            for tick in self._ticks
        ]
        if ratio.low is not None and ratio.high is not None:
            low, high = self._place(ratio.low), self._place(ratio.high)
            caps = "".join(
                f"M{end:.1f} {middle - 5}v10" for end in (low, high) if 0 < end < _CHART_WIDTH
            )
            shapes.append(
                f'<path class="interval {ratio.verdict}" stroke="currentColor" stroke-width="2" '
                f'd="M{low:.1f} {middle}H{high:.1f}{caps}"/>'
            )
        shapes.append(
            f'<circle class="{ratio.verdict}" fill="currentColor" r="4.5" cy="{middle}" '
            f'cx="{self._place(ratio.value):.1f}"><title>{ratio.value:.3f}×</title></circle>'
        )
        return _svg(shapes)

    def _place(self, ratio: float) -> float:
        share = max(-1.0, min(1.0, math.log(ratio) / self._reach))
        return (share + 1) * _CHART_WIDTH / 2


def _svg(shapes: Iterable[str]) -> str:
    return f'<svg width="{_CHART_WIDTH}" height="{_ROW_HEIGHT}">{"".join(shapes)}</svg>'
