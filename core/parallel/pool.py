"""Works ahead on numbered tasks, for a caller that takes their results in order.

The pool only ever saves the caller work. Whatever it has no result for, the caller does itself, at
that task's turn. So a failure is met again there, just as in a serial build, and no exception has
to cross between processes.
"""

from __future__ import annotations

import os
import select
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar, cast

from c89.core.driver.interrupts import uninterrupted
from c89.core.errors import ToolError
from c89.core.parallel.jobserver import connect
from c89.core.parallel.worker import Worker, has_one_thread

ResultT = TypeVar("ResultT")

# A task larger than one such part of a worker's share would hold up the end, so it goes first.
_PARTS_OF_SHARE = 4


class Task(NamedTuple):
    """`subject` is for the message, should its worker die. `cost` is in any unit."""

    subject: str
    cost: int


class Pool(Generic[ResultT]):
    """A context, at whose end no worker is left and make has all its tokens back.

    The first worker runs in the slot of this process, which mostly waits.
    """

    def __init__(
        self, tasks: Sequence[Task], work: Callable[[int], ResultT | None], jobs: int
    ) -> None:
        self._tasks = tasks
        self._work = work
        self._jobs = jobs
        self._workers: list[Worker] = []
        self._results: dict[int, ResultT | None] = {}
        self._jobserver = connect(os.environ.get("MAKEFLAGS", ""))
        heavy = sum(task.cost for task in tasks) / (jobs * _PARTS_OF_SHARE)
        # The next task is the last.
        self._waiting = sorted(
            range(len(tasks)), key=lambda number: (max(tasks[number].cost, heavy), -number)
        )

    def __enter__(self) -> Pool[ResultT]:
        return self

    def __exit__(self, *failure: object) -> None:
        try:
            self._close()
        except KeyboardInterrupt:
            # It may have come just before the signals were put off.
            self._close()
            raise

    def take(self, number: int) -> ResultT | None:
        """The task's result, or None if the caller must do it. Workers go on in the meantime."""
        while number not in self._results:
            self._hire()
            if not self._workers:
                self._waiting = [other for other in self._waiting if other != number]
                return None
            self._collect(None)
        result = self._results.pop(number)
        if result is None:
            self._close()
        elif self._workers:
            self._collect(0)
        return result

    def _hire(self) -> None:
        """Start as many workers as are allowed now: never just one, which would gain nothing."""
        jobserver = self._jobserver
        if jobserver is None:
            return
        with uninterrupted():
            wanted = min(self._jobs, len(self._workers) + len(self._waiting))
            allowed = max(len(self._workers), 1)
            while allowed < wanted and jobserver.take():
                allowed += 1
            if allowed > max(len(self._workers), 1):
                self._fork(allowed - len(self._workers))
            self._release_tokens()

    def _fork(self, count: int) -> None:
        """Where processes cannot be had, the pool makes do with those that it has."""
        try:
            if has_one_thread():
                for _ in range(count):
                    self._workers.append(Worker(self._work, self._workers))
                    self._workers[-1].start(self._waiting.pop())
                return
        except OSError:
            pass
        self._jobs = len(self._workers)

    def _collect(self, timeout: int | None) -> None:
        """Wait for a result, or for a token that another worker could use."""
        watched = select.poll()
        for worker in self._workers:
            watched.register(worker.replies, select.POLLIN)
        tokens = None if self._jobserver is None else self._jobserver.descriptor
        if tokens is not None and self._waiting and len(self._workers) < self._jobs:
            watched.register(tokens, select.POLLIN)
        ready = {descriptor for descriptor, _ in watched.poll(timeout)}
        for worker in [worker for worker in self._workers if worker.replies in ready]:
            self._relieve(worker)

    def _relieve(self, worker: Worker) -> None:
        try:
            self._results[worker.task] = cast("ResultT | None", worker.result())
        except EOFError:
            subject, how = self._tasks[worker.task].subject, self._dismiss(worker)
            raise ToolError(
                f"the worker that was compiling {subject} {how}; -j1 compiles without workers"
            ) from None
        if self._waiting:
            worker.start(self._waiting.pop())
        else:
            self._dismiss(worker)

    def _dismiss(self, worker: Worker) -> str:
        with uninterrupted():
            self._workers.remove(worker)
            how = worker.end()
            self._release_tokens()
        return how

    def _release_tokens(self) -> None:
        if self._jobserver is not None:
            self._jobserver.keep(max(len(self._workers) - 1, 0))

    def _close(self) -> None:
        with uninterrupted():
            while self._workers:
                self._dismiss(self._workers[-1])
            if self._jobserver is not None:
                self._jobserver.close()
                self._jobserver = None
