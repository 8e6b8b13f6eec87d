"""The scores as a table, as JSON and as one page."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict
from html import escape

from c89.core.agent.evaluation.scores import PASS_MARK, CaseScore, RoleScore
from c89.core.agent.settings import show_dollars
from c89.core.agent.showing.columns import in_columns
from c89.core.report_page import page, table_row

JSON_VERSION = 1

_FLAG = f"under {PASS_MARK:.0%}"
_HEADING = (
    *("role", "cases", "too large", "declined", "first try", "final", "hard", "agrees"),
    *("tokens", "cost", "latency", ""),
)
_CASE_HEADING = ("case", "verdict", "beside the default", "calls", "tokens", "seconds", "why")
_NOTES = (
    "A case passes if the role's checker accepts the answer, or, for an invalid program, if the "
    "model reports an error. 'hard' is the final rate on the hard cases.",
    "It agrees if it passes and no difference in meaning from the default's answer is found.",
    "Rates leave out the cases that were too large for the context, or that the plugin declined.",
    "Latency is the median time of a case's calls together.",
)
_RATE_COLUMNS = slice(4, 8)
_BAR_WIDTH = 44


def as_table(scores: Sequence[RoleScore]) -> str:
    table = in_columns([_HEADING, *map(_cells, scores)], words=1)
    return f"{_title(scores)}\n\n{table}"


def as_json(scores: Sequence[RoleScore], is_complete: bool) -> bytes:
    roles = [
        {
            **{key: value for key, value in asdict(score).items() if key != "cases"},
            "scored": len(score.scored),
            "too_large": score.count("too-large"),
            "declined": score.count("declined"),
            **{name: getattr(score, name) for name in ("first_try", "final", "hard", "agreement")},
            **{name: getattr(score, name) for name in ("tokens", "cost", "latency", "is_flagged")},
            "cases": [asdict(each) for each in score.cases],
        }
        for score in scores
    ]
    document = {"version": JSON_VERSION, "is_complete": is_complete, "roles": roles}
    return json.dumps(document, indent=1).encode() + b"\n"


def as_html(scores: Sequence[RoleScore]) -> bytes:
    parts = [_card(_title(scores), _HEADING, [_drawn(score) for score in scores])]
    for score in scores:
        title = f"{score.role}: {score.model}, trace {score.trace}"
        parts.append(_card(title, _CASE_HEADING, [_case_cells(each) for each in score.cases]))
    return page("c89 agents eval", parts, _NOTES)


def _title(scores: Sequence[RoleScore]) -> str:
    models = list(dict.fromkeys(score.model for score in scores))
    if len(models) == 1:
        return models[0]
    return "; ".join(
        f"{model}: {', '.join(score.role for score in scores if score.model == model)}"
        for model in models
    )


def _rates(score: RoleScore) -> list[float | None]:
    return [score.first_try, score.final, score.hard, score.agreement]


def _cells(score: RoleScore) -> list[str]:
    counts = (len(score.scored), score.count("too-large"), score.count("declined"))
    return [
        score.role,
        *map(str, counts),
        *("-" if rate is None else f"{rate:.0%}" for rate in _rates(score)),
        f"{score.tokens:,}",
        "?" if score.cost is None else show_dollars(score.cost),
        "-" if score.latency is None else f"{score.latency:.1f} s",
        _FLAG if score.is_flagged else "",
    ]


def _drawn(score: RoleScore) -> list[str]:
    cells = [escape(cell) for cell in _cells(score)]
    cells[_RATE_COLUMNS] = [
        f'{text} <svg width="{_BAR_WIDTH}" height="10">'
        f'<rect class="grid" fill="none" width="{_BAR_WIDTH}" height="10" rx="2"/>'
        f'<rect class="bar" width="{_BAR_WIDTH * (rate or 0):.1f}" height="10" rx="2"/></svg>'
        for text, rate in zip(cells[_RATE_COLUMNS], _rates(score))
    ]
    cells[-1] = f'<span class="slower">{cells[-1]}</span>'
    return cells


def _case_cells(case: CaseScore) -> list[str]:
    is_good = case.agreement in ("same", "undecided")
    verdict = "passed on a retry" if case.verdict == "passed" and not case.at_first_try else ""
    return [
        escape(case.name + " (hard)" * case.is_hard),
        f'<span class="{"faster" if is_good else "slower"}">{verdict or case.verdict}</span>',
        "-" if case.agreement == "none" else case.agreement,
        str(case.calls),
        f"{case.input_tokens + case.output_tokens:,}",
        f"{case.seconds:.1f}",
        f'<div class="prose">{escape(case.detail)}</div>',
    ]


def _card(title: str, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [table_row("th", heading), *(table_row("td", cells) for cells in rows)]
    return "\n".join([f"<article><h3>{escape(title)}</h3><table>", *lines, "</table></article>"])
