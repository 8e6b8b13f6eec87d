"""The cached answers, in one hash. The number in its name is the format's version."""

from __future__ import annotations

import contextlib

import msgspec

from c89.core.agent.store.cache import Answers, Entry
from c89.core.cluster.broker import Broker
from c89.core.cluster.store import alone

_ANSWERS = "c89:1:answers"


class _Stored(msgspec.Struct):
    role: str
    entry: Entry


class SharedCache(Answers):
    def __init__(self, broker: Broker) -> None:
        self._broker = broker

    def entry(self, key: str) -> Entry:
        with self._broker.explained():
            stored = self._broker.redis.hget(_ANSWERS, key)
        return Entry() if stored is None else msgspec.json.decode(stored, type=_Stored).entry

    def start_afresh(self, key: str) -> None:
        with self._transaction():
            if self.entry(key).output is None:
                self._broker.redis.hdel(_ANSWERS, key)

    def forget(self, roles: list[str]) -> int:
        count = 0
        with self._broker.explained():
            for key, text in self._broker.redis.hscan_iter(_ANSWERS, count=1000):
                stored = msgspec.json.decode(text, type=_Stored)
                if stored.role in roles and self._broker.redis.hdel(_ANSWERS, key):
                    count += stored.entry.output is not None
        return count

    def _transaction(self) -> contextlib.AbstractContextManager[None]:
        return alone(self._broker, "cache")

    def _write(self, key: str, role: str, entry: Entry) -> None:
        self._broker.redis.hset(_ANSWERS, key, msgspec.json.encode(_Stored(role, entry)))
