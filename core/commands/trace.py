"""`c89 trace`."""

from __future__ import annotations

from typing import Annotated

import typer

from c89.core.commands.stored import AsJson, Home, opened_store
from c89.core.driver.streams import print_bytes
from c89.core.errors import UsageError

_LISTED = 20


def trace(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[ID]", help="The start of an id, or 'last'. Without it, list them."
        ),
    ] = None,
    role: Annotated[str | None, typer.Option(metavar="ROLE", help="Show one role only.")] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave prompts and answers out.")] = False,
    as_json: AsJson = False,
    home: Home = None,
) -> None:
    """Show a compile that had agents: every role, with prompts, answers and verdicts."""
    from c89.contracts.roles import ROLES
    from c89.core.agent.showing import chain
    from c89.core.agent.store.traces import Traces

    if role is not None and role not in ROLES:
        raise UsageError(f"unknown role '{role}'; the roles are: {', '.join(ROLES)}")
    with opened_store(home) as store:
        traces = Traces(store.database)
        if name is None:
            headings = traces.headings(limit=_LISTED)
            text = chain.list_as_json(headings) if as_json else chain.list_as_text(headings)
        else:
            found = traces.headings(limit=1) if name == "last" else traces.headings(name, 2)
            if len(found) != 1:
                why = "more than one trace starts with" if found else "there is no trace"
                raise UsageError(f"{why} '{name}'; c89 trace lists them")
            events = [each for each in traces.events(found[0].id) if role in (None, each.role)]
            text = (
                chain.as_json(found[0], events)
                if as_json
                else chain.as_text(found[0], events, brief)
            )
    print_bytes(text.encode())
