"""Lets several functions be on their way through the back end, so that their calls overlap.

Each has a thread, but only one runs at a time, and it gives way only while it waits for a model. It
takes its diagnostics and its place in the statistics with it, so the session never sees two.
"""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from c89.contracts.diagnostics import Diagnostic
from c89.core.host.deep_stack import start_deep_thread

if TYPE_CHECKING:
    from c89.core.host.session import Session

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


class Turns:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._turn = threading.Lock()
        # How many diagnostics all the threads share, while there are any threads.
        self._shared: int | None = None

    @contextlib.contextmanager
    def giving_way(self) -> Iterator[None]:
        if self._shared is None:
            yield
            return
        reports, stats = self._session.reports, self._session.stats
        own, running = reports.take_from(self._shared), stats.swap([])
        self._turn.release()
        try:
            yield
        finally:
            self._turn.acquire()
            stats.swap(running)
            reports.add_all(own)

    def map(
        self, work: Callable[[ItemT], ResultT], items: Sequence[ItemT], width: int
    ) -> list[ResultT]:
        """What `work` gives, reports and raises is as if it had taken the items in order."""
        reports, stats = self._session.reports, self._session.stats
        shared = len(reports.diagnostics)
        waiting = iter(enumerate(items))
        results: dict[int, ResultT] = {}
        failures: dict[int, BaseException] = {}
        reported: dict[int, list[Diagnostic]] = {}

        def take_items() -> None:
            with self._turn:
                while not failures and (taken := next(waiting, None)) is not None:
                    index, item = taken
                    try:
                        results[index] = work(item)
                    except BaseException as failure:
                        failures[index] = failure
                    reported[index] = reports.take_from(shared)

        self._shared, running = shared, stats.swap([])
        try:
            for thread in [start_deep_thread(take_items) for _ in items[:width]]:
                thread.join()
        finally:
            self._shared = None
            stats.swap(running)
        for index in sorted(reported):
            reports.add_all(reported[index])
            if index in failures:
                raise failures[index]
        return [results[index] for index in range(len(items))]
