"""`c89 worker` and `c89 workers`."""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import socket
from typing import Annotated

import typer

from c89.core.commands.judging import Broker, parse_rest, take_jobs
from c89.core.commands.stored import AsJson
from c89.core.driver.streams import print_bytes
from c89.core.errors import ToolError, UsageError
from c89.core.host import agent_options
from c89.core.host.selection import ENVIRONMENT_VARIABLE, Selection, broker_named, group_options
from c89.core.verify.sandbox import find_sandbox
from c89.core.verify.settings import Settings

TAKEN_FLAGS = "the flags for agents, such as --model and --budget, and --plugin-opt"

_NO_ROLE = "none"


def worker(
    context: typer.Context,
    broker: Broker = None,
    roles: Annotated[
        str | None,
        typer.Option(metavar="LIST", help=f"The roles to serve, or {_NO_ROLE}. By default, all."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", help="Or -j N: tasks at a time. By default, one per processor."),
    ] = None,
    run_programs: Annotated[
        bool,
        typer.Option("--run-programs", help="Also build and run verify's and fuzz's programs."),
    ] = False,
    reference: Annotated[
        list[str] | None,
        typer.Option(metavar="COMMAND", help="A reference compiler that clients may name: gcc."),
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Its name starts so: the host's.")
    ] = None,
) -> None:
    """Serve roles, and with --run-programs trials, to whoever can write to the broker.

    Try: c89 worker --broker redis://localhost --run-programs
    """
    url = _required(broker)
    words, jobs = take_jobs(context.args, jobs)
    options = _own_options(words, context)
    if jobs < 1:
        raise UsageError(f"the number of jobs must be a number above 0, not {jobs}")
    if name is not None and not re.fullmatch(r"[\w.-]{1,64}", name):
        raise UsageError("--name takes letters, digits, and any of _ . -")
    if run_programs and find_sandbox() is None:
        raise ToolError("--run-programs needs bubblewrap, which is missing or does not work here")
    from c89.core.cluster import broker as connection
    from c89.core.cluster.worker.offer import EVERY_ROLE, Offer, plugins_on_offer
    from c89.core.cluster.worker.service import serve

    chosen = _roles(roles, EVERY_ROLE)
    if not chosen and not run_programs:
        raise UsageError("it would serve nothing: name roles, or add --run-programs")
    os.environ.pop(ENVIRONMENT_VARIABLE, None)
    name = f"{name or socket.gethostname()}-{secrets.token_hex(2)}"
    references = reference or [Settings.reference]
    offer = Offer(name, jobs, chosen, plugins_on_offer(options), run_programs, references, options)
    with contextlib.closing(connection.Broker(url)) as connected:
        raise typer.Exit(serve(connected, offer))


def workers(broker: Broker = None, as_json: AsJson = False) -> None:
    """List who serves what, and how many tasks wait in each queue."""
    url = _required(broker)
    from c89.core.cluster import broker as connection
    from c89.core.cluster.overview import Overview

    with contextlib.closing(connection.Broker(url)) as connected:
        overview = Overview(connected)
    print_bytes((overview.as_json() if as_json else overview.as_text()).encode())


def _required(broker: str | None) -> str:
    url = broker_named(broker)
    if not url:
        raise UsageError("name the broker, with --broker URL or in C89_BROKER")
    return url


def _own_options(words: list[str], context: typer.Context) -> dict[str, dict[str, str]]:
    line = parse_rest(words, context)
    if line.inputs or line.output or line.query or line.settings.keys() - {"plugin_options"}:
        raise UsageError(f"beside its own options, c89 worker takes only {TAKEN_FLAGS}")
    given = line.options().plugin_options
    Selection(options=given).configured()
    options = group_options(given)
    agents = [each for name, each in options.items() if name.endswith(agent_options.EVERY_AGENT)]
    if agents:
        from c89.core.agent.settings import budget_of, settings_of

        agent_options.require_extra()
        for each in agents:
            if "home" in each:
                raise UsageError("a worker has no --agent-home: the broker holds what is shared")
            budget_of(each.get("budget", ""))
            settings_of("", {"model": "openai:any", **each})
    return options


def _roles(given: str | None, every_role: tuple[str, ...]) -> list[str]:
    if given is None:
        return list(every_role)
    named = [] if given == _NO_ROLE else [role.strip() for role in given.split(",")]
    for role in named:
        if role not in every_role:
            raise UsageError(f"unknown role '{role}'; the roles are: {', '.join(every_role)}")
    return [role for role in every_role if role in named]
