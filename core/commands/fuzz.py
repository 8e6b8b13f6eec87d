"""`c89 fuzz`. As in `c89 verify`, `-j` and the compiler's flags are read by hand."""

from __future__ import annotations

import contextlib
import math
import os
import signal
from collections.abc import Iterator
from typing import Annotated

import typer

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
from c89.core.driver.streams import print_bytes
from c89.core.errors import ToolError, UsageError
from c89.core.fuzz.campaign import Campaign
from c89.core.fuzz.csmith import LARGEST_SEED, find_csmith
from c89.core.fuzz.lanes import Lanes
from c89.core.fuzz.memory import Memory
from c89.core.fuzz.plan import Plan, configurations_for
from c89.core.fuzz.reduction import NotReduced, find_cvise, reduce
from c89.core.host.selection import broker_named
from c89.core.verify.case_flags import program_flags
from c89.core.verify.reference_build import reference_command
from c89.core.verify.settings import Settings, processor_count
from c89.core.verify.tools import find_program


def fuzz(
    context: typer.Context,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, max=LARGEST_SEED, help="The first seed.")
    ] = 1,
    count: Annotated[
        int, typer.Option(metavar="N", min=1, help="Programs to judge, not counting those skipped.")
    ] = 100,
    jobs: Jobs = None,
    out: Annotated[
        str, typer.Option(metavar="DIR", help="Where failures are kept.")
    ] = "fuzz-failures",
    reduces: Annotated[
        bool, typer.Option("--reduce", help="Shrink each failure through cvise.")
    ] = False,
    reduce_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time for shrinking one failure.")
    ] = 900.0,
    json_file: JsonFile = None,
    csmith_options: Annotated[
        str, typer.Option(metavar="WORDS", help="Options for Csmith, after --no-packed-struct.")
    ] = "",
    timeout: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="Skip a program that the reference takes longer on."),
    ] = 1.0,
    reference: Reference = Settings.reference,
    broker: Broker = None,
    restart: Restart = False,
) -> None:
    """Try Csmith's random programs against the reference compiler.

    Each is built at -O0 and -O2 with each allocator, unless the flags choose a level or allocator.
    """
    url = broker_named(broker)
    words, jobs = take_jobs(context.args, jobs, url)
    line = parse_flags(words, context)
    patience = line.options().plugin_timeout
    # With a broker, all that `jobs` could still mean here is cvise's.
    own_jobs = min(jobs, processor_count()) if url else jobs
    settings = Settings(
        jobs=own_jobs, reference=reference, timeout=timeout, plugin_timeout=patience
    )
    if line.inputs:
        raise UsageError(f"c89 fuzz makes its own programs, so it takes no '{line.inputs[0]}'")
    if not 0 < reduce_timeout < math.inf:
        raise UsageError(f"--reduce-timeout must be a number above 0, not {reduce_timeout}")
    configurations = configurations_for(words)
    csmith = find_csmith(csmith_options)
    if reduces or not url:
        find_program(reference_command(settings)[0], "install it, or name another with --reference")
    if reduces:
        find_cvise()
    _require_folder(out)
    require_writable([json_file])

    shared_flags = [f"-I{csmith.headers}", *program_flags(line, os.getcwd())]
    campaign = Campaign(Plan(csmith, configurations, shared_flags, settings, out), seed, count)
    with _termination_as_interrupt(), _spread(url, campaign, jobs, restart) as (lanes, memory):
        try:
            _run(campaign, lanes, memory)
            if reduces:
                _reduce_failures(campaign, reduce_timeout)
        finally:
            try:
                if json_file is not None:
                    write_report(json_file, campaign.as_json())
            finally:
                _say(campaign.summary())
    raise typer.Exit(1 if campaign.failures else 0)


@contextlib.contextmanager
def _spread(
    url: str, campaign: Campaign, jobs: int, restarts: bool
) -> Iterator[tuple[Lanes, Memory | None]]:
    plan, most = campaign.plan, min(jobs, campaign.count)
    if not url:
        yield Lanes(plan, most), None
        return
    from c89.core.cluster.client.campaign import resumable
    from c89.core.cluster.client.crew import RemoteCrew

    with contextlib.closing(RemoteCrew(url, plan.settings)) as crew:
        # While some lanes generate, the others keep the slots busy.
        count = min(most, crew.slots() + processor_count())
    limits = [plan.settings.reference, plan.settings.timeout]
    identity = [
        os.getcwd(),
        plan.csmith,
        plan.configurations,
        plan.out,
        campaign.first_seed,
        limits,
    ]
    with resumable(url, identity, restarts, "seed") as kept:
        yield Lanes(plan, count, url), Memory(kept)


def _run(campaign: Campaign, lanes: Lanes, memory: Memory | None) -> None:
    with lanes:
        judgements = campaign.run(lanes, memory)
        while campaign.judged < campaign.count:
            # The bar gives way while a failure is printed.
            with progress_bar("programs") as on_progress:
                failure = None
                while failure is None and campaign.judged < campaign.count:
                    if on_progress is not None:
                        on_progress(campaign.judged, campaign.count)
                    failure = next(judgements).failure
            if failure is not None:
                _say(failure.account)


def _reduce_failures(campaign: Campaign, seconds: float) -> None:
    for seed, failure in sorted(campaign.failures.items()):
        _say(f"reducing seed {seed}, for up to {seconds:g} s")
        try:
            reduced = reduce(failure, campaign.plan, seconds)
        except NotReduced as reason:
            _say(f"  not reduced: {reason}")
        else:
            _say(f"  {reduced}: {reduced.stat().st_size} bytes")


def _require_folder(path: str) -> None:
    """It is made only for a failure, but that is too late to find that it cannot be."""
    existing = os.path.abspath(path)
    while not os.path.lexists(existing):
        existing = os.path.dirname(existing)
    if not path or not os.path.isdir(existing) or not os.access(existing, os.W_OK | os.X_OK):
        raise ToolError(f"cannot keep failures in '{path}': it is no folder that can be written")


@contextlib.contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _say(text: str) -> None:
    print_bytes(os.fsencode(text + "\n"))
