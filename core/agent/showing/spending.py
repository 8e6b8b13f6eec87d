"""What `c89 usage` prints."""

from __future__ import annotations

import json
from dataclasses import asdict, astuple

from c89.core.agent.definitions import AGENT_ROLES
from c89.core.agent.settings import show_dollars
from c89.core.agent.showing.columns import in_columns
from c89.core.agent.store.ledger import Spending

JSON_VERSION = 1

_HEADING = ("role", "model", "calls", "retries", "tokens in", "tokens out", "cost")


def as_table(rows: list[Spending]) -> str:
    if not rows:
        return "No call has been made.\n"
    total = _total(rows)
    text = in_columns([_HEADING, *map(_cells, [*_in_order(rows), total])], words=2)
    if total.unpriced:
        text += f"?: calls with no known price: {total.unpriced:,}. --model-price gives one.\n"
    if total.estimated:
        text += (
            f"Calls with no reply, each counted at the most it could take: {total.estimated:,}.\n"
        )
    return text


def as_json(rows: list[Spending]) -> str:
    total = asdict(_total(rows))
    del total["role"], total["model"]
    roles = [asdict(row) for row in _in_order(rows)]
    return json.dumps({"version": JSON_VERSION, "roles": roles, "total": total}, indent=1) + "\n"


def _in_order(rows: list[Spending]) -> list[Spending]:
    """What `c89 forge` spent on a role goes by the name "forge ROLE"."""
    order = [*AGENT_ROLES, *(f"forge {role}" for role in AGENT_ROLES)]
    return sorted(rows, key=lambda row: (order.index(row.role), row.model))


def _total(rows: list[Spending]) -> Spending:
    figures = [astuple(row)[2:] for row in rows] or [(0,) * 7]
    return Spending("total", "", *map(sum, zip(*figures)))


def _cells(row: Spending) -> list[str]:
    counts = (row.calls, row.retries, row.input_tokens, row.output_tokens)
    cost = show_dollars(row.cost)
    if row.unpriced:
        cost = f"{cost} + ?" if row.cost else "?"
    return [row.role, row.model, *(f"{count:,}" for count in counts), cost]
