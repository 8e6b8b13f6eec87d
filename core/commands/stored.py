"""What the commands that read the agents' store share."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from c89.core.agent.store.opening import Store

Home = Annotated[
    str | None,
    typer.Option("--agent-home", metavar="DIR", help="Where the ledger, cache and traces lie."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@contextlib.contextmanager
def opened_store(given: str | None, broker: str = "") -> Iterator[Store]:
    """Where there is no store, none is made: it reads as an empty one."""
    from c89.core.agent.settings import home_of
    from c89.core.agent.store.database import FILE_NAME
    from c89.core.agent.store.opening import Store

    home = home_of(given)
    exists = os.path.exists(os.path.join(home, FILE_NAME))
    with contextlib.closing(Store(home if exists else None, broker)) as store:
        yield store
