"""The agents of one session, and the store, the budget and the trace that they share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c89.core.agent import keys
from c89.core.agent.agent import Agent
from c89.core.agent.background import Background
from c89.core.agent.caller import Caller
from c89.core.agent.definitions import Definition, load_definition
from c89.core.agent.purse import Purse
from c89.core.agent.settings import (
    Settings,
    budget_of,
    home_of,
    settings_of,
    shared_option,
    show_dollars,
)
from c89.core.agent.store.cache import Cache
from c89.core.agent.store.database import Database
from c89.core.agent.store.events import Loaded
from c89.core.agent.store.ledger import Bucket
from c89.core.agent.store.opening import Store
from c89.core.agent.store.traces import Tracer
from c89.core.agent.turns import Turns
from c89.core.host.messages import Message

if TYPE_CHECKING:
    from c89.core.host.session import Session


class Team:
    def __init__(self, session: Session) -> None:
        selection = session.selection
        everyones = [selection.options_of(each) for each in selection.every_agent.values()]
        options = {role: selection.options_of(each) for role, each in selection.agents.items()}
        settings = {role: settings_of(role, given) for role, given in options.items()}
        definitions = {
            role: load_definition(
                role, settings[role].definition if role in settings else "", settings
            )
            for role in selection.every_agent
        }
        # On a worker, only its own agent has been given the options.
        budget = budget_of(shared_option("budget", list(options.values()) or everyones))
        home = home_of(shared_option("home", list(options.values()) or everyones))
        self._store = Store(home, selection.broker)
        self.database = self._store.database
        secrets = filter(None, map(keys.secret_of, settings.values()))
        self.tracer = Tracer(self.database, secrets, session.trace)
        self.turns = Turns(session)
        self.agents: dict[str, Agent] = {}
        self._session = session
        self._ledger = self._store.ledger
        self._background = Background()
        self._scratch = Database(None)
        self._warnings: list[Message] = []
        self._is_over = False
        shares = sum(each.content.budget_share for each in definitions.values())
        for role in settings:
            definition = definitions[role]
            share = definition.content.budget_share / shares
            bucket = None if budget is None else Bucket(budget, role, share)
            self._enlist(role, settings[role], definition, bucket)

    def conclude(self, outcome: str) -> list[Message]:
        """The last message names the trace. After the first call there are none."""
        if self._is_over:
            return []
        self._is_over = True
        try:
            self._background.close(self._hang_up())
            self.tracer.end(outcome)
            return [*self._warnings, Message("note", "agent-trace", self._summary())]
        finally:
            self._scratch.close()
            self._store.close()

    def take_warnings(self) -> list[Message]:
        warnings, self._warnings = self._warnings, []
        return warnings

    def _enlist(
        self, role: str, settings: Settings, definition: Definition, bucket: Bucket | None
    ) -> None:
        purse = Purse(self._ledger, bucket, self._warn)
        self.agents[role] = Agent(
            role,
            settings,
            definition,
            self._store.cache if settings.uses_cache else Cache(self._scratch),
            purse,
            Caller(settings, definition.content.retries, purse, self.tracer.id),
            self.tracer,
            self._background,
            self.turns,
        )
        self.tracer.record(
            Loaded(
                role=role,
                path=definition.path,
                digest=definition.digest,
                is_shipped=definition.is_shipped,
                model=settings.model,
                url=settings.shown_url,
            )
        )

    def _warn(self, text: str) -> None:
        text += "; optional calls are dropped"
        self._warnings.append(Message("warning", "agent-budget-low", text))

    async def _hang_up(self) -> None:
        for agent in self.agents.values():
            await agent.caller.close()

    def _summary(self) -> str:
        rows = self._ledger.spending(self.tracer.id)
        calls = sum(row.calls for row in rows)
        tokens = sum(row.input_tokens + row.output_tokens for row in rows)
        roles = self._session.selection.every_agent
        usages = [each for each in self._session.stats.used() if each.role in roles]
        cached = sum(each.counters.get("cached", 0) for each in usages)
        parts = [f"{calls:,} call{'s' * (calls != 1)}", f"{tokens:,} tokens"]
        if calls and not any(row.unpriced for row in rows):
            parts.append(show_dollars(sum(row.cost for row in rows)))
        if cached:
            parts.append(f"{cached:,} from the cache")
        return f"trace {self.tracer.id}: {', '.join(parts)}"
