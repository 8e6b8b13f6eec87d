"""What a campaign has finished, kept in Redis until it ends, so that it can be resumed."""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Iterator

from c89.core.cluster.broker import CAMPAIGN_SECONDS, Broker
from c89.core.cluster.messages import EDITION
from c89.core.driver.streams import complain


class Campaign:
    """`identity` is whatever makes it the same command as before."""

    def __init__(self, broker: Broker, identity: object) -> None:
        digest = hashlib.sha256(json.dumps([EDITION, identity], default=str).encode()).hexdigest()
        self.name = f"c89:campaign:{digest[:32]}"
        self._broker = broker
        self._finished: set[bytes] = set()

    def get(self, key: str) -> bytes | None:
        if key.encode() not in self._finished:
            return None
        with self._broker.explained():
            result: bytes | None = self._broker.redis.hget(self.name, key)
        return result

    def put(self, key: str, result: bytes) -> None:
        with self._broker.explained():
            both = self._broker.redis.pipeline().hset(self.name, key, result)
            both.expire(self.name, CAMPAIGN_SECONDS).execute()

    def load(self) -> int:
        with self._broker.explained():
            self._finished = set(self._broker.redis.hkeys(self.name))
        return len(self._finished)

    def forget(self) -> None:
        with self._broker.explained():
            self._broker.redis.unlink(self.name)


@contextlib.contextmanager
def resumable(url: str, identity: object, starts_afresh: bool, unit: str) -> Iterator[Campaign]:
    """It is forgotten if the context ends well, so the same command then runs everything again."""
    with contextlib.closing(Broker(url)) as broker:
        campaign = Campaign(broker, identity)
        if starts_afresh:
            campaign.forget()
        if count := campaign.load():
            done = f"{count:,} {unit}{'s were' if count > 1 else ' was'} finished before"
            complain([f"c89: note: resuming: {done}; --restart runs them again"])
        yield campaign
        campaign.forget()
