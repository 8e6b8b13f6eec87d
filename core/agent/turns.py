"""Lets several functions be on their way through the back end, so that their calls overlap.

Each has a thread, but only one runs at a time, and it gives way only while it waits for a model. It
takes what it has reported and its place in the statistics with it, so the session never sees two.
"""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from c89.contracts.diagnostics import Diagnostic
from c89.core.host.deep_stack import start_deep_thread
from c89.core.host.messages import Message

if TYPE_CHECKING:
    from c89.core.host.session import Session

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


@dataclass(frozen=True)
class _Reported:
    """`hand_overs` are listed by role and plugin."""

    diagnostics: list[Diagnostic]
    notes: list[Message]
    hand_overs: dict[tuple[str, str], list[str]]


class _Baseline:
    """What had been reported before the threads began, which they all share."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._diagnostics = len(session.reports.diagnostics)
        self._notes = len(session.reports.notes)
        usages = session.stats.usages
        self._hand_overs = {key: len(usage.hand_overs) for key, usage in usages.items()}

    def take_rest(self) -> _Reported:
        reports = self._session.reports
        notes, hand_overs = reports.notes[self._notes :], {}
        del reports.notes[self._notes :]
        for key, usage in self._session.stats.usages.items():
            shared = self._hand_overs.get(key, 0)
            hand_overs[key] = usage.hand_overs[shared:]
            del usage.hand_overs[shared:]
        return _Reported(reports.take_from(self._diagnostics), notes, hand_overs)

    def put_back(self, reported: _Reported) -> None:
        reports = self._session.reports
        reports.add_all(reported.diagnostics)
        reports.notes += [note for note in reported.notes if note not in reports.notes]
        for key, accounts in reported.hand_overs.items():
            self._session.stats.usages[key].hand_overs += accounts


class Turns:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._turn = threading.Lock()
        # It is set only while there are threads.
        self._shared: _Baseline | None = None

    @contextlib.contextmanager
    def giving_way(self) -> Iterator[None]:
        shared, stats = self._shared, self._session.stats
        if shared is None:
            yield
            return
        own, running = shared.take_rest(), stats.swap([])
        self._turn.release()
        try:
            yield
        finally:
            self._turn.acquire()
            stats.swap(running)
            shared.put_back(own)

    def map(
        self, work: Callable[[ItemT], ResultT], items: Sequence[ItemT], width: int
    ) -> list[ResultT]:
        """What `work` gives, reports and raises is as if it had taken the items in order."""
        shared, stats = _Baseline(self._session), self._session.stats
        waiting = iter(enumerate(items))
        results: dict[int, ResultT] = {}
        failures: dict[int, BaseException] = {}
        reported: dict[int, _Reported] = {}

        def take_items() -> None:
            with self._turn:
                while not failures and (taken := next(waiting, None)) is not None:
                    index, item = taken
                    try:
                        results[index] = work(item)
                    except BaseException as failure:
                        failures[index] = failure
                    reported[index] = shared.take_rest()

        self._shared, running = shared, stats.swap([])
        try:
            for thread in [start_deep_thread(take_items) for _ in items[:width]]:
                thread.join()
        finally:
            self._shared = None
            stats.swap(running)
        for index in sorted(reported):
            shared.put_back(reported[index])
            if index in failures:
                raise failures[index]
        return [results[index] for index in range(len(items))]
