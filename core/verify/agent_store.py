"""The store that the trials' agents share, as the verification that started them sees it."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from c89.core.agent.definitions import load_definition
from c89.core.agent.settings import home_of, settings_of, shared_option, show_dollars
from c89.core.agent.store.opening import Store
from c89.core.agent.store.traces import Traces
from c89.core.errors import UsageError
from c89.core.host.messages import Message
from c89.core.host.selection import Selection
from c89.core.verify.agent_builds import TRACE_NOTE


@dataclass(frozen=True)
class Spent:
    """`cost` is in dollars, or None if a price is not known."""

    calls: int
    tokens: int
    cost: float | None


class AgentStore:
    """`most_tries` has those of each role that an agent plays."""

    def __init__(self, selection: Selection, needs_cache: bool) -> None:
        options = {role: selection.options_of(each) for role, each in selection.every_agent.items()}
        self.most_tries: dict[str, int] = {}
        for role, given in options.items():
            # A worker may know the model where the client does not.
            if not selection.broker:
                settings_of(role, given)
            if needs_cache and given.get("cache") == "false" and role != "verify":
                raise UsageError(f"--repair works through the cache, which is off for {role}")
            definition = load_definition(role, given.get("definition", ""), options)
            self.most_tries[role] = definition.content.retries.tries
        self._home = shared_option("home", list(options.values()))
        self._store = Store(home_of(self._home), selection.broker)
        self.cache = self._store.cache
        self.traces = Traces(self._store.database)

    def close(self) -> None:
        self._store.close()

    def spending(self, traces: Sequence[str]) -> Spent:
        rows = [row for trace in traces for row in self._store.ledger.spending(trace)]
        return Spent(
            sum(row.calls for row in rows),
            sum(row.input_tokens + row.output_tokens for row in rows),
            None if any(row.unpriced for row in rows) else sum(row.cost for row in rows),
        )

    def notes_on(self, traces: Sequence[str]) -> list[Message]:
        if not traces:
            return []
        spent = self.spending(traces)
        cost = f", {show_dollars(spent.cost)}" if spent.cost else ""
        home = f" --agent-home={shlex.quote(self._home)}" if self._home else ""
        text = (
            f"the agents took {spent.calls:,} call{'s' * (spent.calls != 1)}, "
            f"{spent.tokens:,} tokens{cost}; c89 trace{home} lists the traces, "
            f"and c89 usage{home} has each role's part"
        )
        return [Message("note", TRACE_NOTE, text)]
