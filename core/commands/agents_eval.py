"""`c89 agents eval`."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Annotated

import typer

from c89.core.commands.agents import chosen_roles
from c89.core.commands.judging import JsonFile, parse_rest, require_writable, write_report
from c89.core.commands.progress import progress_bar
from c89.core.driver.config import with_config
from c89.core.driver.interrupts import signals_as_exceptions
from c89.core.driver.streams import print_bytes
from c89.core.errors import UsageError

if TYPE_CHECKING:
    from c89.core.agent.evaluation.scores import RoleScore

TAKEN_FLAGS = "the flags for agents, such as --model and --budget, with --plugin-opt and --config"


def evaluate(
    context: typer.Context,
    sample: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only the first N cases of each role.")
    ] = None,
    json_file: JsonFile = None,
    html_file: Annotated[
        str | None, typer.Option("--html", metavar="FILE", help="Write them as one page.")
    ] = None,
) -> None:
    """Score a model in each ROLE, or in all sixteen, on shipped cases. Flag those under 80%."""
    from c89.core.agent.evaluation.cases import cases_of
    from c89.core.agent.evaluation.examining import examine, require_ready
    from c89.core.agent.evaluation.scores import RoleScore

    line = parse_rest(context.args, context)
    if line.output or line.query or line.settings.keys() - {"plugin_options", "config"}:
        raise UsageError(f"c89 agents eval takes roles, and only {TAKEN_FLAGS}")
    options = with_config(line.options())
    cases = {role: cases_of(role)[:sample] for role in chosen_roles(line.inputs)}
    require_ready(list(cases), options)
    require_writable([json_file, html_file])
    scores = [RoleScore(role) for role in cases]
    total, done = sum(map(len, cases.values())), itertools.count(1)
    try:
        with signals_as_exceptions(), progress_bar("cases") as show:
            for score in scores:
                examine(score, cases[score.role], options, lambda: show and show(next(done), total))
    finally:
        # What has been paid for is reported, however the run ends.
        _report([score for score in scores if score.cases], total, json_file, html_file)


def _report(scores: list[RoleScore], total: int, json_file: str | None, html: str | None) -> None:
    from c89.core.agent.evaluation import reports

    if not scores:
        return
    done = sum(len(score.cases) for score in scores)
    ending = "" if done == total else f"\nThe run ended after {done} of {total} cases.\n"
    print_bytes((reports.as_table(scores) + ending).encode(errors="replace"))
    if json_file is not None:
        write_report(json_file, reports.as_json(scores, is_complete=done == total))
    if html is not None:
        write_report(html, reports.as_html(scores))
