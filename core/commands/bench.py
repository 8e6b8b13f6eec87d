"""`c89 bench`. As in `c89 verify`, the compiler's flags are the words that typer leaves."""

from __future__ import annotations

from typing import Annotated

import typer

from c89.core.bench import workloads
from c89.core.bench.plan import Plan, SavedRequests, Side, Workload
from c89.core.bench.sides import (
    DEFAULT,
    distinct_labels,
    outside_side,
    own_side,
    split_selection,
    split_words,
)
from c89.core.commands.judging import JsonFile, parse_flags, require_writable, write_report
from c89.core.commands.progress import progress_bar
from c89.core.driver.flags import CommandLine
from c89.core.driver.interrupts import signals_as_exceptions
from c89.core.driver.operands import is_flag
from c89.core.driver.options import Options
from c89.core.driver.streams import print_bytes
from c89.core.errors import UsageError
from c89.core.verify.case_flags import program_flags


def bench(
    context: typer.Context,
    selections: Annotated[
        list[str] | None,
        typer.Option(
            "--ab",
            metavar="SELECTION",
            help=f"A side: what --plugins= takes, or '{DEFAULT}', with any flags of its own.",
        ),
    ] = None,
    rivals: Annotated[
        list[str] | None,
        typer.Option("--vs", metavar="COMMAND", help="An outside compiler, such as 'gcc -O2'."),
    ] = None,
    json_file: JsonFile = None,
    html_file: Annotated[
        str | None, typer.Option("--html", metavar="FILE", help="Write them as a page with charts.")
    ] = None,
    instructions: Annotated[
        bool, typer.Option("--instructions", help="Count with valgrind, in place of timing.")
    ] = False,
    registers: Annotated[
        int | None, typer.Option(metavar="N", help="Allocate only N registers of each class.")
    ] = None,
    runs: Annotated[int, typer.Option(metavar="N", help="Timed runs of each build.")] = Plan.runs,
    compile_runs: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help=f"Timed compiles. By default {Plan.compile_runs} at most, or for saved requests "
            "as many as --runs.",
        ),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Measure only these programs.")
    ] = None,
    together: Annotated[
        bool, typer.Option("--together", help="The files make one program, not one each.")
    ] = False,
    arguments: Annotated[
        str | None, typer.Option("--args", metavar="WORDS", help="The programs' arguments.")
    ] = None,
    input_file: Annotated[
        str | None, typer.Option("--input", metavar="FILE", help="Their standard input.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="A program's time limit.")
    ] = Plan.timeout,
    compile_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="A compiler's time limit.")
    ] = Plan.compile_timeout,
) -> None:
    """Compare plugin selections, and outside compilers, on the same programs.

    A FILE is a C program, a folder of them, or a folder from --save-requests. With none, the
    programs that come with c89 are used. The level is -O2 unless a flag says otherwise, and a
    hand-over is an error without --fallback.

    Try: c89 bench --ab regalloc_linear --ab regalloc_color
    """
    from c89.core.bench import tables
    from c89.core.bench.campaign import Campaign
    from c89.core.bench.comparison import compare_all
    from c89.core.bench.html_report import as_html
    from c89.core.bench.json_report import as_json
    from c89.core.bench.text_report import as_text

    line = parse_flags(context.args, context)
    sides = _sides(context, selections or [], rivals or [], _shared_flags(line, registers))
    given = None if arguments is None else split_words(arguments, "--args")
    chosen = [
        workloads.with_input(workload, given, input_file)
        for workload in workloads.only_named(_workloads(line, together, instructions), only or [])
    ]
    if compile_runs is None:
        are_saved = all(isinstance(workload, SavedRequests) for workload in chosen)
        compile_runs = runs if are_saved else min(runs, Plan.compile_runs)
    plan = Plan(sides, chosen, runs, compile_runs, instructions, timeout, compile_timeout)
    inputs = [path for workload in chosen for path in workloads.files_of(workload)]
    require_writable([json_file, html_file], inputs)

    with signals_as_exceptions(), progress_bar("measuring") as on_progress:
        campaign = Campaign(plan, on_progress)
        campaign.run()
    comparisons = compare_all(campaign)
    sections, notes = tables.sections(campaign, comparisons), tables.notes(campaign)
    try:
        if json_file is not None:
            write_report(json_file, as_json(campaign, comparisons))
        if html_file is not None:
            write_report(html_file, as_html(sections, notes))
    finally:
        # A full disk must not cost the measurements too.
        print_bytes(as_text(sections, notes).encode(errors="surrogateescape"))


def _sides(
    context: typer.Context, selections: list[str], rivals: list[str], shared: list[str]
) -> list[Side]:
    if not selections and not rivals:
        raise UsageError(
            "say what to compare, as in --ab regalloc_linear --ab regalloc_color, or --vs 'gcc -O2'"
        )
    # A selection alone is compared with the default, and so is a compiler alone.
    if len(selections) + len(rivals) == 1 or not selections:
        selections = [DEFAULT, *selections]
    labels = distinct_labels([*selections, *rivals])
    sides = []
    for label, selection in zip(labels, selections):
        words = split_selection(selection)
        parse_flags(words, context, also=("registers", "may_vectorize"))
        sides.append(own_side(label, [*shared, *words]))
    return sides + [outside_side(*each) for each in zip(labels[len(sides) :], rivals)]


def _shared_flags(line: CommandLine, registers: int | None) -> list[str]:
    """The flags that say how c89 is to work, which an outside compiler is not given."""
    # The config file stays a layer of its own, which a side can override.
    options = Options(**line.settings)
    words = [f"-O{line.settings.get('level', 2)}"]
    words += [f"--config={options.config}"] * (options.config is not None)
    words += [f"--plugin-timeout={options.plugin_timeout or 0:f}"] * bool(options.plugin_timeout)
    words += [f"--plugins={each}" for each in options.plugins]
    words += [f"--plugin-opt={key}={value}" for key, value in options.plugin_options.items()]
    words += [f"--passes={each}" for each in options.passes or ()]
    words += ["--fallback"] * options.fallback + ["--check"] * options.check
    return words + [f"--registers={registers}"] * (registers is not None)


def _workloads(line: CommandLine, together: bool, counts_instructions: bool) -> list[Workload]:
    if not all(map(is_flag, line.inputs)):
        return workloads.find_workloads(line.inputs, program_flags(line), together)
    if together:
        raise UsageError("--together needs the files of a program")
    rounds = workloads.COUNTED_ROUNDS if counts_instructions else workloads.TIMED_ROUNDS
    return [*workloads.shipped_programs([*program_flags(line), *line.inputs], [rounds])]
