"""The typer application."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from c89.core.commands import agents, agents_eval, forge, replay, workers
from c89.core.commands.bench import bench
from c89.core.commands.explore import explore
from c89.core.commands.fuzz import fuzz
from c89.core.commands.judging import TAKEN_FLAGS
from c89.core.commands.plugins_check import check_plugin
from c89.core.commands.plugins_list import list_plugins
from c89.core.commands.plugins_new import new_plugin
from c89.core.commands.trace import trace
from c89.core.commands.usage import usage
from c89.core.commands.verify import verify
from c89.core.driver.flags.table import TOPICS

# click keeps the lines of a paragraph that starts with \b as they are.
_FLAG_HELP = "\n\n".join(
    f"\b\n{topic}:" + "".join(f"\n  {flag.usage:<29}{flag.help}" for flag in flags if flag.help)
    for topic, flags in TOPICS.items()
)
_JUDGING_HELP = f"FLAGS are {TAKEN_FLAGS}. `c89 --help` lists them."
_TAKES_FLAGS = {"ignore_unknown_options": True, "allow_extra_args": True}

app = typer.Typer(
    help="A C89 compiler whose every phase is a plugin. To compile: c89 [FLAGS] FILE...\n\n"
    "A file is .c, .i, .ir, .s or .S, or else it is for the linker. - is standard input, and @FILE "
    "holds more flags. gcc's other flags are let by if they are harmless, and otherwise refused.",
    epilog=_FLAG_HELP,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
plugins_app = typer.Typer(help="List, start and check plugins.", no_args_is_help=True)
plugins_app.command("list")(list_plugins)
plugins_app.command("new")(new_plugin)
plugins_app.command("check")(check_plugin)
app.add_typer(plugins_app, name="plugins")
agents_app = typer.Typer(help="Work with the roles that models play.", no_args_is_help=True)
agents_app.command(
    "eval",
    options_metavar="[OPTIONS] [FLAGS] [ROLE...]",
    epilog=f"FLAGS are {agents_eval.TAKEN_FLAGS}. `c89 --help` lists them.",
    context_settings=_TAKES_FLAGS,
)(agents_eval.evaluate)
agents_app.command("export")(agents.export)
agents_app.command("forget")(agents.forget)
app.add_typer(agents_app, name="agents")
app.command(
    "forge",
    options_metavar="[OPTIONS] [FLAGS] ROLE NAME",
    epilog=f"FLAGS are {forge.TAKEN_FLAGS}. `c89 --help` lists them.",
    context_settings=_TAKES_FLAGS,
)(forge.forge)
app.command(
    "worker",
    options_metavar="[OPTIONS] [FLAGS]",
    epilog=f"FLAGS are {workers.TAKEN_FLAGS}. `c89 --help` lists them.",
    context_settings=_TAKES_FLAGS,
)(workers.worker)
app.command("workers")(workers.workers)
app.command("usage")(usage)
app.command("trace")(trace)
app.command(
    "replay",
    options_metavar="REQUEST.json [FLAGS]",
    epilog=f"FLAGS are {replay.TAKEN_FLAGS}. `c89 --help` lists them.",
    context_settings=_TAKES_FLAGS,
)(replay.replay)
app.command(
    "verify",
    options_metavar="[OPTIONS] [FLAGS] PATH...",
    epilog=_JUDGING_HELP,
    context_settings=_TAKES_FLAGS,
)(verify)
app.command(
    "fuzz",
    options_metavar="[OPTIONS] [FLAGS]",
    epilog=_JUDGING_HELP,
    context_settings=_TAKES_FLAGS,
)(fuzz)
app.command(
    "bench",
    options_metavar="[OPTIONS] [FLAGS] [FILE...]",
    epilog=_JUDGING_HELP,
    context_settings=_TAKES_FLAGS,
)(bench)
app.command(
    "explore",
    options_metavar="[OPTIONS] [FLAGS] FILE",
    epilog="`c89 --help` lists the FLAGS.",
    context_settings=_TAKES_FLAGS,
)(explore)


@app.command("schema")
def print_schema(role: Annotated[str, typer.Argument(help="A role, or exec.")]) -> None:
    """Print the JSON Schema of a role's requests and answers, or of the exec: protocol."""
    from c89.core.schemas import schema

    print(json.dumps(schema(role), indent=1))


@app.command(
    "run",
    options_metavar="[FLAGS] FILE... [-- ARGUMENTS]",
    epilog=_FLAG_HELP,
    context_settings=_TAKES_FLAGS,
)
def run_program(context: typer.Context) -> None:
    """Compile a program and run it. Its exit status is c89's."""
    from c89.core.driver.main import main

    raise typer.Exit(main(["run", *context.args]))


def run_command(words: list[str]) -> int:
    try:
        app(words, prog_name="c89")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    return 0
