"""A forked process that is sent the numbers of tasks, one at a time, and sends back results."""

from __future__ import annotations

import contextlib
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterable
from typing import NoReturn

_NUMBER_BYTES = 8
_CHUNK_BYTES = 1 << 16
_THREAD_EXIT_SECONDS = 0.25


def has_one_thread() -> bool:
    """Whether it is safe to fork: a child would never see another thread release its locks."""
    deadline = time.monotonic() + _THREAD_EXIT_SECONDS
    with contextlib.suppress(OSError):
        # The system's thread outlives `Thread.join` by a moment.
        while threading.active_count() == 1 and time.monotonic() < deadline:
            if len(os.listdir("/proc/self/task")) == 1:
                return True
            time.sleep(0.0005)
    return False


class Worker:
    """`replies` can be read when `task` is done. If the work raises anything, its result is None.

    Raises OSError if the system has no room for another process.
    """

    def __init__(self, work: Callable[[int], object], siblings: Iterable[Worker]) -> None:
        self.task = -1
        ends: list[int] = []
        try:
            ends += os.pipe()
            ends += os.pipe()
            self._process = os.fork()
        except OSError:
            _close(ends)
            raise
        their_orders, self._orders, self.replies, their_replies = ends
        if self._process == 0:
            _serve(work, their_orders, their_replies, [self, *siblings])
        _close([their_orders, their_replies])

    def start(self, task: int) -> None:
        self.task = task
        # If it has died, `result` will say so.
        with contextlib.suppress(BrokenPipeError):
            _send(self._orders, task)

    def result(self) -> object:
        """Raises EOFError if the worker has died."""
        return _receive(self.replies)

    def end(self) -> str:
        """Stop it, and say how it ended."""
        try:
            os.kill(self._process, signal.SIGKILL)
            status = os.waitstatus_to_exitcode(os.waitpid(self._process, 0)[1])
        except (ProcessLookupError, ChildProcessError):
            # Where SIGCHLD is ignored, the system keeps no status.
            return "ended"
        finally:
            self.disconnect()
        if status < 0:
            return f"was ended by a signal: {signal.strsignal(-status)}"
        return f"exited with status {status}"

    def disconnect(self) -> None:
        _close([self._orders, self.replies])


def _serve(
    work: Callable[[int], object], orders: int, replies: int, workers: list[Worker]
) -> NoReturn:
    """The child's whole life. It must never unwind into the parent's clean-up."""
    try:
        # With these closed, the orders end if the parent is killed outright.
        for worker in workers:
            worker.disconnect()
        for number in signal.valid_signals():
            if callable(signal.getsignal(number)):
                signal.signal(number, signal.SIG_DFL)
        while True:
            task = _receive(orders)
            assert isinstance(task, int)
            try:
                _send(replies, work(task))
            except Exception:
                _send(replies, None)
    finally:
        os._exit(1)


def _send(descriptor: int, value: object) -> None:
    body = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    rest = memoryview(len(body).to_bytes(_NUMBER_BYTES, "little") + body)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def _receive(descriptor: int) -> object:
    size = int.from_bytes(_read(descriptor, _NUMBER_BYTES), "little")
    return pickle.loads(_read(descriptor, size))


def _read(descriptor: int, size: int) -> bytearray:
    content = bytearray()
    while len(content) < size:
        chunk = os.read(descriptor, min(size - len(content), _CHUNK_BYTES))
        if not chunk:
            raise EOFError
        content += chunk
    return content


def _close(descriptors: list[int]) -> None:
    for descriptor in descriptors:
        os.close(descriptor)
