"""The agents' ledger and cache in Redis, so that all machines share one budget and pay once."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from c89.core.cluster.broker import LEASE_SECONDS, Broker
from c89.core.errors import ToolError

_SECONDS_PER_TRY = 0.01


@contextlib.contextmanager
def alone(broker: Broker, what: str) -> Iterator[None]:
    """A lock across machines. One that a killed process holds soon runs out."""
    lock = broker.redis.lock(
        f"c89:lock:{what}", LEASE_SECONDS, _SECONDS_PER_TRY, blocking_timeout=4 * LEASE_SECONDS
    )
    with broker.explained():
        if not lock.acquire():
            raise ToolError(f"the {what} on the broker {broker.address} stays locked")
        try:
            yield
        finally:
            lock.release()
