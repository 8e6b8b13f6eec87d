"""The store as a whole. With a broker, the ledger and the cache are the ones in Redis."""

from __future__ import annotations

import contextlib

from c89.core.agent.store.cache import Answers, Cache
from c89.core.agent.store.database import Database
from c89.core.agent.store.ledger import Accounts, Ledger


class Store:
    """`database` always has the traces. Without a `home` it lies in memory."""

    def __init__(self, home: str | None, broker: str = "") -> None:
        with contextlib.ExitStack() as stack:
            self.database = stack.enter_context(contextlib.closing(Database(home)))
            self.ledger: Accounts = Ledger(self.database)
            self.cache: Answers = Cache(self.database)
            if broker:
                from c89.core.cluster.broker import Broker
                from c89.core.cluster.store.cache import SharedCache
                from c89.core.cluster.store.ledger import SharedLedger

                shared = stack.enter_context(contextlib.closing(Broker(broker)))
                self.ledger, self.cache = SharedLedger(shared), SharedCache(shared)
            self._closing = stack.pop_all()

    def close(self) -> None:
        self._closing.close()
