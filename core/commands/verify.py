"""`c89 verify`.

typer is told of no short option, since it would pick one out of a flag like `-Ijunk`. So `-j` and
the compiler's flags are read from the words that it leaves.
"""

from __future__ import annotations

import contextlib
import dataclasses
import os
import sys
from collections.abc import Iterator
from typing import Annotated, cast

import typer

from c89.contracts.text.verify import render
from c89.contracts.verify import MOST_WRITTEN
from c89.core.commands.judging import (
    Broker,
    Jobs,
    JsonFile,
    Reference,
    Restart,
    parse_flags,
    require_writable,
    take_jobs,
    write_report,
)
from c89.core.commands.progress import progress_bar
from c89.core.driver.operands import is_flag
from c89.core.driver.settings import selection_of
from c89.core.driver.streams import print_bytes
from c89.core.errors import ToolError, UsageError
from c89.core.host.selection import broker_named
from c89.core.verify import reports
from c89.core.verify.case_flags import program_flags
from c89.core.verify.cases import find_cases
from c89.core.verify.crew import Crew
from c89.core.verify.run import run_verification
from c89.core.verify.settings import AGENTS_COMPILE_TIMEOUT, Runner, Settings


def verify(
    context: typer.Context,
    jobs: Jobs = None,
    json_file: JsonFile = None,
    junit_file: Annotated[
        str | None, typer.Option("--junit", metavar="FILE", help="Write them as JUnit XML.")
    ] = None,
    static: Annotated[bool, typer.Option("--static", help="Add cppcheck's findings.")] = False,
    similarity: Annotated[
        bool, typer.Option("--similarity", help="Say how like the reference's the code is.")
    ] = False,
    cross_check: Annotated[
        bool, typer.Option("--cross-check", help="Run each case under both back ends.")
    ] = False,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="List every rule and constraint that was missed.")
    ] = False,
    blame: Annotated[bool, typer.Option(help="Find who is at fault in each failure.")] = True,
    repair: Annotated[
        bool, typer.Option("--repair", help="Ask agents again for the answers that are blamed.")
    ] = False,
    write: Annotated[
        int, typer.Option(metavar="N", help="The most cases that verify_agent writes.")
    ] = MOST_WRITTEN,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="A program's time limit.")
    ] = Settings.timeout,
    compile_timeout: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS", help="A compiler's time limit: 300, or with agents 4 hours."
        ),
    ] = None,
    memory: Annotated[
        int, typer.Option(metavar="MB", help="A program's memory limit.")
    ] = Settings.memory_mb,
    runner: Annotated[
        str, typer.Option(metavar="NAME", help="What runs programs: native or qemu.")
    ] = Settings.runner,
    reference: Reference = Settings.reference,
    broker: Broker = None,
    restart: Restart = False,
) -> None:
    """Compile, run and judge C cases, and blame each failure.

    A case is a .c file. Its expected output is in NAME.out, .expected, .expect or
    .reference_output, or else comes from the reference compiler. A comment may say more, as in
    /* verify: refuse */ or /* verify: role=lex exit=3 flags="-DA other.c" */.
    """
    url = broker_named(broker)
    words, jobs = take_jobs(context.args, jobs, url)
    line = parse_flags(words, context)
    options = dataclasses.replace(line.options(), broker=url)
    if repair and not blame:
        raise UsageError("--repair goes by the blame, so it cannot go with --no-blame")
    if compile_timeout is None:
        has_agents = any(role != "verify" for role in selection_of(options).every_agent)
        compile_timeout = AGENTS_COMPILE_TIMEOUT if has_agents else Settings.compile_timeout
    settings = Settings(
        jobs=jobs,
        runner=cast(Runner, runner),
        reference=reference,
        timeout=timeout,
        compile_timeout=compile_timeout,
        plugin_timeout=options.plugin_timeout,
        memory_mb=memory,
        cross_check=cross_check,
        static=static,
        similarity=similarity,
        blame=blame,
        most_written=write,
    )
    paths = [word for word in line.inputs if not is_flag(word)]
    if not paths:
        raise UsageError("name the cases: .c files, or folders of them")
    cases = find_cases(paths, [*program_flags(line), *filter(is_flag, line.inputs)])
    if not cases:
        raise ToolError(f"no case was found in {', '.join(paths)}")
    require_writable([json_file, junit_file])

    # What a plugin prints must not get into the report.
    with (
        _crew(url, settings, words, restart) as crew,
        progress_bar("trials") as on_progress,
        contextlib.redirect_stdout(sys.stderr),
    ):
        run = run_verification(cases, options, settings, repair, on_progress, crew)
    request, answer = run.request, run.answer
    try:
        if json_file is not None:
            write_report(json_file, reports.as_json(request, answer, run.more_json))
        if junit_file is not None:
            write_report(junit_file, reports.as_junit(request, answer))
    finally:
        text = render(request, answer, coverage) + run.more_text
        print_bytes(text.encode("latin-1", "backslashreplace"))
    if run.halt is not None:
        raise run.halt
    verdicts = {result.verdict for result in answer.results}
    if verdicts == {"skip"}:
        raise ToolError("no case could be judged")
    verdicts.update(written.result.verdict for written in answer.written)
    raise typer.Exit(1 if "fail" in verdicts else 0)


@contextlib.contextmanager
def _crew(url: str, settings: Settings, words: list[str], restarts: bool) -> Iterator[Crew | None]:
    if not url:
        yield None
        return
    from c89.core.cluster.client.campaign import resumable
    from c89.core.cluster.client.crew import RemoteCrew

    with resumable(url, ["verify", os.getcwd(), words], restarts, "trial") as campaign:
        yield RemoteCrew(url, settings, campaign)
