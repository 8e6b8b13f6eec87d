"""`c89 agents export` and `c89 agents forget`."""

from __future__ import annotations

import os
from typing import Annotated

import typer

from c89.core.commands.judging import Broker
from c89.core.commands.stored import Home, opened_store
from c89.core.driver.outputs import Outputs
from c89.core.driver.streams import print_bytes
from c89.core.errors import ToolError, UsageError
from c89.core.host.selection import DEFAULTS, broker_named

Roles = Annotated[
    list[str] | None, typer.Argument(metavar="[ROLE...]", help="By default, all sixteen.")
]


def export(
    roles: Roles = None,
    folder: Annotated[
        str, typer.Option("--output", "-o", metavar="DIR", help="Where to put them.")
    ] = "agents",
) -> None:
    """Write role definitions as DIR/ROLE.json, to edit and load with --agent-definition."""
    from c89.core.agent.definitions import shipped_path

    paths = {role: os.path.join(folder, f"{role}.json") for role in chosen_roles(roles)}
    for path in filter(os.path.lexists, paths.values()):
        raise ToolError(f"'{path}' is there already, and may have been edited: move it first")
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise ToolError(f"cannot make the folder '{folder}': {error.strerror}") from None
    with Outputs() as outputs:
        for role, path in paths.items():
            outputs.write(path, shipped_path(role).read_bytes())
        outputs.install()
    print_bytes(b"".join(os.fsencode(path) + b"\n" for path in paths.values()))


def forget(
    roles: Roles = None,
    traces: Annotated[
        bool, typer.Option("--traces", help="Delete the traces, and leave the answers.")
    ] = False,
    home: Home = None,
    broker: Broker = None,
) -> None:
    """Delete cached answers, so that they are asked for again. The ledger stays."""
    from c89.core.agent.store.traces import Traces

    if traces and roles:
        raise UsageError("a trace covers every role, so --traces takes none")
    names = chosen_roles(roles)
    with opened_store(home, "" if traces else broker_named(broker)) as store:
        count = Traces(store.database).forget() if traces else store.cache.forget(names)
        # They hold source text, which must not linger in free pages.
        store.database.run("VACUUM")
    print(f"Deleted {count:,} {'trace' if traces else 'answer'}{'s' * (count != 1)}.")


def chosen_roles(roles: list[str] | None) -> list[str]:
    for role in roles or ():
        if role not in DEFAULTS:
            raise UsageError(f"unknown role '{role}'; the roles are: {', '.join(DEFAULTS)}")
    return list(dict.fromkeys(roles or DEFAULTS))
