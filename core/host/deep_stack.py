"""Runs the pipeline with room for deep trees, and with the cyclic collector off."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

ResultT = TypeVar("ResultT")

_STACK_BYTES = 1 << 30
_RECURSION_LIMIT = 1_000_000

# The settings below are the whole process's, so library callers take turns.
_settings_lock = threading.Lock()
_state = threading.local()


def run_on_deep_stack(work: Callable[[], ResultT]) -> ResultT:
    """What `work` returns or raises. The interpreter's settings are put back afterwards."""
    if getattr(_state, "is_deep", False):
        return work()
    results: list[ResultT] = []
    failures: list[BaseException] = []

    def run() -> None:
        _state.is_deep = True
        try:
            results.append(work())
        except BaseException as failure:
            failures.append(failure)

    with _settings_lock:
        was_collecting, recursion_limit = gc.isenabled(), sys.getrecursionlimit()
        stack_bytes = threading.stack_size(_STACK_BYTES)
        gc.disable()
        sys.setrecursionlimit(_RECURSION_LIMIT)
        try:
            # A daemon, so that Ctrl-C does not have to wait for it.
            thread = threading.Thread(target=run, name="c89", daemon=True)
            thread.start()
            thread.join()
        finally:
            threading.stack_size(stack_bytes)
            sys.setrecursionlimit(recursion_limit)
            if was_collecting:
                gc.enable()
    if failures:
        raise failures[0]
    return results[0]
