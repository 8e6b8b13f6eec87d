"""`c89 plugins check`."""

from __future__ import annotations

from typing import Annotated

import typer

from c89.core.commands.progress import spinner
from c89.core.conformance.plan import USUAL_COUNT, USUAL_TIMEOUT, Plan, plans_for
from c89.core.driver import flags
from c89.core.driver.interrupts import signals_as_exceptions


def check_plugin(
    selector: Annotated[
        str,
        typer.Argument(
            metavar="SELECTOR",
            help="An installed plugin's NAME, or ROLE=NAME, ROLE=./FILE.py or ROLE=exec:PROGRAM. "
            "A pass's ROLE is 'pass'.",
        ),
    ],
    seed: Annotated[int, typer.Option(metavar="N", help="Decides what is generated.")] = 0,
    count: Annotated[
        int, typer.Option(metavar="N", help="How much to try, in percent of the usual.")
    ] = USUAL_COUNT,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    no_delegation: Annotated[
        bool, typer.Option("--no-delegation", help="Fail it if it asks the default or declines.")
    ] = False,
    plugin_opt: Annotated[
        list[str] | None, typer.Option(metavar="NAME.KEY=VALUE", help="Give the plugin an option.")
    ] = None,
    plugin_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time limit for one request.")
    ] = USUAL_TIMEOUT,
) -> None:
    """Check that a plugin keeps its role's contract.

    It is given generated requests, whole programs and invalid ones, and must be deterministic. What
    fails is shrunk, and saved in the folder c89-failures. The exit status is then 1.

    Try: c89 plugins check regalloc=./mine.py
    """
    from rich.console import Console
    from rich.text import Text

    from c89.core.conformance import report, text_report
    from c89.core.conformance.examination import examine
    from c89.core.conformance.isolation.cells import Cells

    line = flags.parse([word for option in plugin_opt or [] for word in ("--plugin-opt", option)])
    options = line.options().plugin_options
    settings = Plan("", "", seed, count, not no_delegation, options, plugin_timeout)
    console = Console(soft_wrap=True, highlight=False)
    reports: list[report.Report] = []
    with signals_as_exceptions(), Cells() as cells:
        for plan in plans_for(selector, settings):
            with spinner() as progress:
                reports.append(examine(plan, cells, progress))
            if not as_json:
                console.print(Text("\n" if reports[1:] else "") + text_report.render(reports[-1]))
    if as_json:
        print(report.as_json(reports))
    raise typer.Exit(0 if report.have_passed(reports) else 1)
