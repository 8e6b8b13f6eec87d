"""`c89 usage`."""

from __future__ import annotations

from typing import Annotated

import typer

from c89.core.commands.judging import Broker
from c89.core.commands.stored import AsJson, Home, opened_store
from c89.core.driver.streams import print_bytes
from c89.core.host.selection import broker_named


def usage(
    ever: Annotated[bool, typer.Option("--all", help="Count what came before a reset.")] = False,
    reset: Annotated[
        bool, typer.Option("--reset", help="Then let budgets count afresh. Nothing is deleted.")
    ] = False,
    as_json: AsJson = False,
    home: Home = None,
    broker: Broker = None,
) -> None:
    """Show the agents' calls, retries, tokens and cost, by role."""
    from c89.core.agent.showing import spending

    with opened_store(home, broker_named(broker)) as store:
        rows = store.ledger.spending(ever=ever)
        if reset:
            store.ledger.start_period()
    text = spending.as_json(rows) if as_json else spending.as_table(rows)
    if reset and not as_json:
        text += "Budgets count from here.\n"
    print_bytes(text.encode())
