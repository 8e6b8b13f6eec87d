"""`c89 forge`."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from c89.core.commands.judging import parse_rest
from c89.core.conformance.plan import USUAL_COUNT
from c89.core.driver import flags
from c89.core.driver.operands import is_flag
from c89.core.driver.streams import print_bytes
from c89.core.errors import UsageError
from c89.core.host import agent_options
from c89.core.verify.case_flags import is_program_setting, program_flags

if TYPE_CHECKING:
    from c89.core.forge.order import Order

TAKEN_FLAGS = (
    "the flags for agents, such as --model and --budget, and with --repair the dialect, macros, "
    "folders and libraries that verify had"
)
_UNUSED_OPTIONS = ("definition", "shadow", "cache", "schema")


def forge(
    context: typer.Context,
    brief: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What to build. Without it, talk it over.")
    ] = None,
    require: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help="To be measured, as in 'spills<regalloc_linear'."),
    ] = None,
    repair: Annotated[
        str | None,
        typer.Option(metavar="REPORT", help="Mend the plugin NAME, from c89 verify --json."),
    ] = None,
    every_role: Annotated[
        bool, typer.Option("--all", help="Takes [ROLE...] NAME: one plugin for each, or for all.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Takes [ID]: carry on that run, or the last.")
    ] = False,
    lists_runs: Annotated[bool, typer.Option("--runs", help="List the runs.")] = False,
    rules: Annotated[
        str | None, typer.Option(metavar="FILE", help="Rules that bind every agent.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How much the kit tries, in percent.")
    ] = None,
    max_calls: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Stop after so many calls: 300.")
    ] = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run the model's code with all your rights.")
    ] = False,
) -> None:
    """Have a model write a plugin for ROLE in the new folder NAME, until the kit accepts it.

    Try: c89 forge regalloc mine --model anthropic:NAME --budget 5usd --brief 'Linear scan.'
    """
    from c89.core.agent.settings import home_of
    from c89.core.forge.runs import Runs

    line = parse_rest(context.args, context)
    options = _agent_options(line, takes_program_flags=repair is not None)
    operands = [word for word in line.inputs if not is_flag(word)]
    runs = Runs(home_of(options.pop("home", None)))
    modes = {"--repair": repair, "--all": every_role, "--resume": resume, "--runs": lists_runs}
    chosen = [name for name, value in modes.items() if value]
    if chosen[1:]:
        raise UsageError(f"{chosen[0]} and {chosen[1]} cannot be used together")
    if lists_runs:
        print_bytes(runs.listing().encode(errors="replace"))
        return
    if (require and (every_role or resume)) or (count and resume):
        raise UsageError(f"{'--require' if require else '--count'} cannot go with {chosen[0]}")
    agent_options.require_extra()
    from c89.core.agent.background import keep_library_quiet

    keep_library_quiet()
    from c89.core.forge import sittings
    from c89.core.forge.screen import Screen
    from c89.core.forge.smithy import Smithy, Wishes
    from c89.core.forge.tools.workshop import sandbox_for

    wishes = Wishes(options, os.path.abspath(rules) if rules else "", max_calls)
    smithy = Smithy(runs, wishes, sandbox_for(unconfined), Screen())
    is_talk = brief is None and all(each and each.isatty() for each in (sys.stdin, sys.stdout))
    if resume:
        if operands[1:]:
            raise UsageError("--resume takes one run's id, or none")
        run = runs.find(operands[0] if operands else None)
        has_passed = sittings.resume(smithy, run, brief or "", is_talk)
    elif is_talk and not chosen and not operands:
        has_passed = sittings.talk(smithy, None)
    else:
        order = _order(operands, every_role, repair, line)
        order = sittings.completed(order, brief or "", require or [], count or USUAL_COUNT)
        if is_talk and not chosen:
            has_passed = sittings.talk(smithy, order)
        else:
            single_file = operands[-1] if repair and os.path.isfile(operands[-1]) else None
            has_passed = sittings.work(smithy, order, single_file)
    raise typer.Exit(0 if has_passed else 1)


def _agent_options(line: flags.CommandLine, takes_program_flags: bool) -> dict[str, str]:
    others = {name: value for name, value in line.settings.items() if name != "plugin_options"}
    has_program_flags = bool(others) or any(map(is_flag, line.inputs))
    is_taken = takes_program_flags and all(is_program_setting(*each) for each in others.items())
    if line.output or line.query or line.shows_stats or (has_program_flags and not is_taken):
        raise UsageError(f"c89 forge takes only {TAKEN_FLAGS}")
    options = {}
    for qualified, value in line.options().plugin_options.items():
        owner, _, key = qualified.rpartition(".")
        if owner != agent_options.EVERY_AGENT or key in _UNUSED_OPTIONS:
            raise UsageError(f"c89 forge has no use for the option '{qualified}'")
        options[key] = value
    agent_options.require_known(options)
    return options


def _order(
    operands: list[str], every_role: bool, report: str | None, line: flags.CommandLine
) -> Order:
    import msgspec

    from c89.core.forge import starting, whole

    if every_role:
        if not operands:
            raise UsageError("name a folder for the plugins: c89 forge --all [ROLE...] NAME")
        return whole.first_order(operands[-1], operands[:-1])
    if len(operands) != 2:
        raise UsageError("name a role and a plugin: c89 forge ROLE NAME --model PROVIDER:NAME")
    if report is None:
        return starting.new_order(*operands)
    needed = [*program_flags(line, os.getcwd()), *filter(is_flag, line.inputs)]
    repair = starting.failed_cases(report, needed)
    return msgspec.structs.replace(starting.repair_order(*operands), repair=repair)
