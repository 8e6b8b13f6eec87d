"""Who serves what. Each worker keeps an entry alive for as long as it can take tickets."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import msgspec

from c89.core.cluster.broker import LEASE_SECONDS, Broker
from c89.core.cluster.messages import EDITION, Identity, Presence, encode
from c89.core.host.discovery import installed_plugins
from c89.core.verify.tools import LLVM

TRIALS = "trials"
"""The queue of `c89 verify` and `c89 fuzz`, which stands beside the roles' queues."""

QUEUE_PREFIX = f"c89.{EDITION}."
_NAMES = "c89:workers"


@dataclass(frozen=True)
class Need:
    """What a task takes: a role or TRIALS, and the plugins that not every c89 has."""

    role: str
    plugins: tuple[str, ...] = ()

    @staticmethod
    def of(role: str, plugins: Sequence[str]) -> Need:
        return Need(role, tuple(sorted(set(plugins) - common_plugins())))

    def is_met_by(self, worker: Presence) -> bool:
        if self.role == TRIALS:
            return worker.runs_programs and all(name in worker.plugins for name in self.plugins)
        return self.role in worker.roles and all(
            self.role in worker.plugins.get(name, ()) for name in self.plugins
        )


@cache
def common_plugins() -> frozenset[str]:
    """The built-ins that need no extra and no key."""
    return frozenset(each.name for each in installed_plugins() if each.is_trusted) - {LLVM}


def queues_of(worker: Presence) -> list[str]:
    """One for each role. A plugin that other workers may lack has one more, for those with it."""
    roles = [*worker.roles, *[TRIALS] * worker.runs_programs]
    needs = [Need(role, plugins) for role in roles for plugins in [(), *zip(worker.plugins)]]
    return [_queue(need) for need in needs if need.is_met_by(worker)]


def announce(broker: Broker, worker: Presence) -> None:
    with broker.explained():
        entry = broker.redis.pipeline().set(_entry(worker.name), encode(worker), ex=LEASE_SECONDS)
        entry.sadd(_NAMES, worker.name).execute()


def withdraw(broker: Broker, name: str) -> None:
    with broker.explained():
        broker.redis.pipeline().delete(_entry(name)).srem(_NAMES, name).execute()


class Roster:
    """The workers as they are now. `strangers` run another edition of c89."""

    def __init__(self, broker: Broker) -> None:
        self.workers: dict[str, Presence] = {}
        self.strangers: list[Identity] = []
        with broker.explained():
            names = sorted(name.decode(errors="replace") for name in broker.redis.smembers(_NAMES))
            entries = broker.redis.mget(map(_entry, names)) if names else []
            gone = [name for name, entry in zip(names, entries) if entry is None]
            if gone:
                broker.redis.srem(_NAMES, *gone)
        for entry in filter(None, entries):
            with contextlib.suppress(msgspec.DecodeError):
                identity = msgspec.json.decode(entry, type=Identity)
                if identity.edition == EDITION:
                    self.workers[identity.name] = msgspec.json.decode(entry, type=Presence)
                else:
                    self.strangers.append(identity)

    def slots_for(self, need: Need) -> int:
        return sum(worker.slots for worker in self.workers.values() if need.is_met_by(worker))

    def queue_for(self, need: Need) -> str | None:
        """One that is served, and only by workers that can do the task."""
        for narrower in [Need(need.role, (name,)) for name in need.plugins] or [need]:
            if 0 < self.slots_for(narrower) == self.slots_for(need):
                return _queue(narrower)
        return None

    def why_not(self, need: Need) -> str:
        """Why there is no queue for it."""
        names = " and ".join(f"'{name}'" for name in need.plugins)
        if self.slots_for(need):
            return f"some workers have {names}, and others only some of them: install them alike"
        if self.slots_for(Need(need.role)):
            is_agent = any(name.endswith("_agent") for name in need.plugins)
            advice = "start one with a key or a --model" if is_agent else "c89 workers lists theirs"
            return f"no worker has {names} for {need.role}: {advice}"
        what = "runs programs" if need.role == TRIALS else f"serves the role {need.role}"
        if self.strangers:
            stranger = self.strangers[0]
            return (
                f"no worker of this version {what}: {stranger.name} runs c89 {stranger.edition}, "
                f"and this is {EDITION}"
            )
        return f"no worker {what}: start c89 worker{' --run-programs' * (need.role == TRIALS)}"


def _queue(need: Need) -> str:
    return QUEUE_PREFIX + ".".join([need.role, *need.plugins])


def _entry(name: str) -> str:
    return f"c89:worker:{name}"
