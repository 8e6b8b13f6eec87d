"""A clock for the roles that other work on the machine does not move.

CPU time alone would miss a plugin that waits for another process. So this is elapsed time, less
the time that Linux says the thread has spent queueing for a processor.
"""

from __future__ import annotations

import os
import threading
from time import perf_counter

_SCHEDULER_STATISTICS = "/proc/thread-self/schedstat"


class UncontendedClock(threading.local):
    """Only readings from one thread can be compared."""

    def __init__(self) -> None:
        is_offered = os.access(_SCHEDULER_STATISTICS, os.R_OK)
        self._file = open(_SCHEDULER_STATISTICS, "rb", 0) if is_offered else None  # noqa: SIM115

    def __call__(self) -> float:
        # The thread may be made to queue between two readings.
        while True:
            queued, now = self._queued_seconds(), perf_counter()
            if queued == self._queued_seconds():
                return now - queued

    def _queued_seconds(self) -> float:
        if self._file is None:
            return 0.0
        return int(os.pread(self._file.fileno(), 80, 0).split()[1]) / 1e9
