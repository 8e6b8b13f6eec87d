"""Runs the pipeline with room for deep trees, and with the cyclic collector off."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from c89.core.errors import ToolError

ResultT = TypeVar("ResultT")

_STACK_BYTES = 1 << 30
_LEAST_STACK_BYTES = 1 << 23
_BYTES_PER_FRAME = 1 << 10
_SECONDS_PER_WAIT = 0.25

# The collector, the recursion limit and the size of new stacks are the whole process's, so library
# callers take turns.
_running_lock = threading.Lock()
_starting_lock = threading.Lock()
_state = threading.local()


def run_on_deep_stack(work: Callable[[], ResultT]) -> ResultT:
    """What `work` returns or raises. The interpreter's settings are put back afterwards."""
    if getattr(_state, "is_deep", False):
        return work()
    results: list[ResultT] = []
    failures: list[BaseException] = []

    def run(stack_bytes: int) -> None:
        _state.is_deep = True
        try:
            results.append(_with_room(work, stack_bytes))
        except BaseException as failure:
            failures.append(failure)

    with _starting_lock:
        thread = _start(run, _STACK_BYTES)
    # A signal that comes just before a wait begins does not end it.
    while thread.is_alive():
        thread.join(_SECONDS_PER_WAIT)
    if failures:
        raise failures[0]
    return results[0]


def start_deep_thread(work: Callable[[], None]) -> threading.Thread:
    """One more deep stack, for work that is part of what runs on the present one."""

    def run(stack_bytes: int) -> None:
        _state.is_deep = True
        work()

    with _starting_lock:
        return _start(run, _STACK_BYTES)


class PausedCollector:
    """A context for data that outlives one deep stack: a collection would go through all of it."""

    def __enter__(self) -> None:
        self._was_collecting = gc.isenabled()
        if self._was_collecting:
            gc.disable()

    def __exit__(self, *failure: object) -> None:
        if self._was_collecting:
            gc.enable()


def _with_room(work: Callable[[], ResultT], stack_bytes: int) -> ResultT:
    """Only the thread itself may lower the limit again: after Ctrl-C, it is still at work."""
    with _running_lock:
        was_collecting, recursion_limit = gc.isenabled(), sys.getrecursionlimit()
        gc.disable()
        sys.setrecursionlimit(stack_bytes // _BYTES_PER_FRAME)
        try:
            return work()
        finally:
            sys.setrecursionlimit(recursion_limit)
            if was_collecting:
                gc.enable()


def _start(run: Callable[[int], None], stack_bytes: int) -> threading.Thread:
    """Start a thread on this much stack, or on as much as `ulimit -v` allows."""
    # A daemon, so that Ctrl-C does not have to wait for it.
    thread = threading.Thread(target=run, args=[stack_bytes], name="c89", daemon=True)
    usual_bytes = threading.stack_size(stack_bytes)
    try:
        thread.start()
    except RuntimeError:
        if stack_bytes <= _LEAST_STACK_BYTES:
            raise ToolError("cannot start a thread: out of memory or processes") from None
        return _start(run, stack_bytes // 4)
    finally:
        threading.stack_size(usual_bytes)
    return thread
