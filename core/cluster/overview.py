"""What `c89 workers` prints."""

from __future__ import annotations

import json

import msgspec

from c89.core.agent.faults import quoted
from c89.core.agent.showing.columns import in_columns
from c89.core.cluster.broker import Broker
from c89.core.cluster.messages import EDITION, Presence
from c89.core.cluster.roster import QUEUE_PREFIX, TRIALS, Roster, queues_of
from c89.core.cluster.worker.offer import EVERY_ROLE

JSON_VERSION = 1


class Overview:
    """`queues` has the depth and the number of workers of each that is served, or holds tickets."""

    def __init__(self, broker: Broker) -> None:
        self._roster = Roster(broker)
        served = [queue for each in self._roster.workers.values() for queue in queues_of(each)]
        with broker.explained():
            waiting = sorted(
                key.decode() for key in broker.redis.scan_iter(f"{QUEUE_PREFIX}*", 1000)
            )
            names = list(dict.fromkeys([*served, *waiting]))
            lengths = broker.redis.pipeline()
            for name in names:
                lengths.llen(name)
            self.queues = {
                name.removeprefix(QUEUE_PREFIX): (depth, served.count(name))
                for name, depth in zip(names, lengths.execute())
            }

    def as_json(self) -> str:
        document = {
            "version": JSON_VERSION,
            "workers": msgspec.to_builtins(list(self._roster.workers.values())),
            "other_editions": msgspec.to_builtins(self._roster.strangers),
            "queues": [
                {"name": name, "depth": depth, "workers": workers}
                for name, (depth, workers) in self.queues.items()
            ],
        }
        return json.dumps(document, indent=1) + "\n"

    def as_text(self) -> str:
        workers = [_row(worker) for worker in self._roster.workers.values()]
        heading = ("worker", "busy", "serves", "also has")
        text = in_columns([heading, *workers], words=4) if workers else "There is no worker.\n"
        for stranger in self._roster.strangers:
            who = quoted(f"{stranger.name} runs c89 {stranger.edition}")
            text += f"{who}, and so cannot serve this one, {EDITION}.\n"
        # A plugin's own queue is worth a line only while something waits in it.
        queues = [
            (quoted(name), str(depth), str(workers))
            for name, (depth, workers) in self.queues.items()
            if depth or "." not in name
        ]
        if queues:
            text += "\n" + in_columns([("queue", "waiting", "workers"), *queues], words=1)
        return text


def _row(worker: Presence) -> list[str]:
    roles = ["every role"] if set(worker.roles) == set(EVERY_ROLE) else worker.roles
    agents = [name for name in worker.plugins if name.endswith("_agent")]
    plugins = [*(name for name in worker.plugins if name not in agents), *["agents"] * bool(agents)]
    serves = ", ".join([*roles, *[TRIALS] * worker.runs_programs])
    cells = (worker.name, f"{worker.busy} of {worker.slots}", serves, ", ".join(plugins))
    return [quoted(cell) for cell in cells]
