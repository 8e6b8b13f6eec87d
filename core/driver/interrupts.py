"""Turns the signals that ask a process to stop into an exception, so that it cleans up first."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from types import FrameType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import signal as signal
else:
    # The same, without the enumerations that make `signal` slow to import and to call.
    import _signal as signal

_STOPPING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Interrupted(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


@contextlib.contextmanager
def signals_as_exceptions() -> Iterator[None]:
    """Only the first signal is raised. One that is ignored, as under nohup, stays so."""
    seen: list[int] = []

    def stop(number: int, frame: FrameType | None) -> None:
        seen.append(number)
        if len(seen) == 1:
            raise Interrupted(number)

    with _handled_by(stop, lambda handler: handler in (signal.SIG_DFL, signal.default_int_handler)):
        yield


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off those signals' handlers until the context ends. A child would inherit a mask."""
    pending: list[int] = []
    try:
        with _handled_by(lambda number, frame: pending.append(number), callable):
            yield
    finally:
        for number in pending:
            signal.raise_signal(number)


@contextlib.contextmanager
def _handled_by(
    handler: Callable[[int, FrameType | None], None], replaces: Callable[[object], bool]
) -> Iterator[None]:
    """Handlers run only in the main thread, and only it may set them."""
    earlier = {number: signal.getsignal(number) for number in _STOPPING_SIGNALS}
    numbers = [number for number in earlier if replaces(earlier[number])]
    try:
        try:
            for number in numbers:
                signal.signal(number, handler)
        except ValueError:
            numbers = []
        yield
    finally:
        for number in numbers:
            signal.signal(number, earlier[number])
