"""The report as one page, which needs no script, no font and no network."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from html import escape

from c89.core.bench.estimates import Ratio
from c89.core.bench.tables import Section, Table
from c89.core.version import version_line

_STYLE = """
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1c2430; --faint: #66707f;
  --rule: #e2e5ea; --slower: #c8442c; --faster: #12805c; --noise: #7c8696; --bar: #4f7fd9 }
@media (prefers-color-scheme: dark) { :root { --page: #14171c; --card: #1d222a; --ink: #e4e8ee;
  --faint: #97a1b0; --rule: #303743; --slower: #f2836b; --faster: #4cc79c; --noise: #8d97a6 } }
body { margin: 0 auto; padding: 2rem 1rem; max-width: 68rem; background: var(--page);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif }
h1 { margin: 0 } h2 { margin: 2rem 0 .6rem; font-size: 1.2rem; overflow-wrap: anywhere }
h3 { margin: 0; font-size: .8rem; letter-spacing: .06em; text-transform: uppercase }
h3, th, header p, footer { color: var(--faint) }
article { margin: .8rem 0; padding: 1rem 1.2rem; background: var(--card); overflow-x: auto;
  border: 1px solid var(--rule); border-radius: 10px }
article p { margin: .3rem 0 .5rem; font-size: 1.1rem; font-weight: 600 }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0 .6rem; height: 30px; text-align: right; border-bottom: 1px solid var(--rule) }
td { white-space: nowrap } th { font-weight: 500; font-size: .85rem }
td:first-child { padding-left: 0; text-align: left } tr:last-child td { border: 0 }
.ratios tr:last-child { font-weight: 700 }
svg { vertical-align: middle; overflow: visible } svg text { fill: var(--faint); font-size: 11px }
.slower { color: var(--slower) } .faster { color: var(--faster) } .noise { color: var(--noise) }
.grid { stroke: var(--rule) } .parity { stroke: var(--faint) } .bar { fill: var(--bar) }
.amount { display: inline-block; min-width: 5.5em }
footer { margin-top: 1.5rem; font-size: .85rem } footer p { margin: .3rem 0 }
"""

_CHART_WIDTH = 280
_ROW_HEIGHT = 30
_BAR_WIDTH = 110
_LEAST_REACH = math.log(1.1)


def as_html(sections: Sequence[Section], notes: Sequence[str]) -> bytes:
    parts = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>c89 bench</title><style>{_STYLE}</style></head><body>",
        f"<header><h1>c89 bench</h1><p>{escape(version_line())}</p></header>",
    ]
    for section in sections:
        parts.append(f"<h2>{escape(section.title)}</h2>")
        parts += [_card(table) for table in section.tables]
    parts += [
        "<footer>",
        *(f"<p>{escape(note)}</p>" for note in notes),
        "</footer></body></html>\n",
    ]
    return "\n".join(parts).encode(errors="replace")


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
    lines = [_row("th", heading), *(_row("td", row) for row in rows)]
    opening = '<table class="ratios">' if table.ratios else "<table>"
    title = f"<h3>{escape(table.title)}</h3>"
    return "\n".join(["<article>", title, conclusion, opening, *lines, "</table></article>"])


def _row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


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
