"""The kit's end of a worker."""

from __future__ import annotations

from c89.core.conformance.isolation.jobs import Job, Result
from c89.core.conformance.plan import Plan
from c89.core.verify.crew import Worker

HASH_SEEDS = (1, 2, 3)
"""The first is the usual one. A set of two strings has only two orders, so two seeds are few."""


class Cells:
    """A context manager for interpreters that differ in PYTHONHASHSEED, each started on demand."""

    def __init__(self) -> None:
        self._workers: dict[int, Worker] = {}

    def __enter__(self) -> Cells:
        return self

    def __exit__(self, *exception: object) -> None:
        for worker in self._workers.values():
            worker.connection.close()
        while self._workers:
            self._workers.popitem()[1].process.wait()

    def run(self, plan: Plan, job: Job, hash_seed: int = HASH_SEEDS[0]) -> Result:
        """Each job meets a plugin that has just been loaded."""
        if hash_seed not in self._workers:
            self._workers[hash_seed] = Worker(
                "c89.core.conformance.isolation.worker", {"PYTHONHASHSEED": str(hash_seed)}
            )
        worker = self._workers[hash_seed]
        worker.send((plan, job))
        result: Result = worker.receive()
        return result
