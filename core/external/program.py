"""A program as a plugin: starts it, puts requests to it, and sees that it ends."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import weakref
from collections.abc import Iterator
from typing import Any, Protocol

from c89.contracts.base import Request
from c89.contracts.features import ASSUMED_FEATURES
from c89.contracts.host import Host
from c89.contracts.wire import messages
from c89.core.errors import PluginFault, ToolError
from c89.core.external.conversation import Exchange, greet
from c89.core.external.process import Process
from c89.core.external.selectors import command_of
from c89.core.host.discovery import CONFINED_PREFIX, PluginInfo
from c89.core.host.stats import Stats
from c89.core.host.unwinding import Abandoned

USUAL_TIMEOUT = 60.0
_MOST_PROCESSES = 16
_MOST_LOSSES_IN_A_ROW = 3
_TAIL_LINES = 12
_TAIL_CHARACTERS = 2000


class TimedHost(Host, Protocol):
    stats: Stats


class Program:
    """After `start` it has the `roles`, `features` and `options` that a plugin's module would.

    A process never has two requests at once. One that comes while it waits, because the program
    also plays a service that it asks, goes to a second process.
    """

    def __init__(self, info: PluginInfo, timeout: float | None) -> None:
        self.roles: list[str] = []
        self.features = list(ASSUMED_FEATURES)
        self.options: dict[str, str] = {}
        self._is_confined = info.is_confined
        self._command = _command(info)
        self._timeout = timeout or USUAL_TIMEOUT
        self._processes: list[Process] = []
        self._idle: list[Process] = []
        self._losses_in_a_row = 0
        # After Ctrl-C, one thread closes the program while another goes on compiling.
        self._lock = threading.Lock()
        self._is_closed = False
        # For a session that is never closed.
        weakref.finalize(self, _kill_all, self._processes, os.getpid())

    def start(self) -> None:
        process = self._spawn()
        with self._minding(process):
            ready = greet(process)
        self._idle.append(process)
        self.roles, self.options = ready.roles, ready.options
        if ready.features is not None:
            self.features = ready.features

    def answer(self, request: Request[Any], host: TimedHost) -> object:
        """The hook of every role."""
        process = self._take_idle() or self._start_another(host.stats)
        seen = _guarded(host, request) if self._is_confined else host
        with self._minding(process):
            ending = Exchange(process, request, seen, host.stats).run()
        self._idle.append(process)
        self._losses_in_a_row = 0
        if isinstance(ending, messages.Decline):
            seen.decline(ending.reason)
        if isinstance(ending, messages.Fail):
            raise PluginFault(ending.reason)
        return ending

    def close(self) -> None:
        """An idle process may finish its own work. A busy one is being interrupted."""
        with self._lock:
            self._is_closed = True
        try:
            while process := self._take_idle():
                process.end(is_patient=True)
                _pass_on(process.take_remarks())
        finally:
            _kill_all(self._processes, os.getpid())

    def _take_idle(self) -> Process | None:
        with self._lock:
            return self._idle.pop() if self._idle else None

    def _start_another(self, stats: Stats) -> Process:
        if len(self._processes) >= _MOST_PROCESSES:
            raise PluginFault(f"its requests to itself are nested {_MOST_PROCESSES} deep")
        # Under --fallback, each of a thousand functions might wait for the time-out.
        if self._losses_in_a_row >= _MOST_LOSSES_IN_A_ROW:
            raise PluginFault(f"it failed {_MOST_LOSSES_IN_A_ROW} times in a row, and is given up")
        stats.enter(stats.usage("host", "programs"))
        try:
            process = self._spawn()
            with self._minding(process):
                greet(process)
            return process
        finally:
            stats.leave()

    def _spawn(self) -> Process:
        with self._lock:
            self._require_open()
            self._processes.append(Process(self._command, self._timeout))
            return self._processes[-1]

    @contextlib.contextmanager
    def _minding(self, process: Process) -> Iterator[None]:
        """After any failure the process is ended: nobody knows what it would say next."""
        try:
            yield
        except BaseException as failure:
            process.end(is_patient=False)
            self._processes.remove(process)
            self._losses_in_a_row += 1
            self._require_open()
            if isinstance(failure, PluginFault):
                raise PluginFault(f"{failure}{_tail(process.take_remarks())}") from None
            _pass_on(process.take_remarks())
            raise
        _pass_on(process.take_remarks())

    def _require_open(self) -> None:
        if self._is_closed:
            raise Abandoned(ToolError("the compile was interrupted"))


def _command(info: PluginInfo) -> list[str]:
    if not info.is_confined:
        return command_of(info.target)
    from c89.core.external.confinement import plugin_command

    return plugin_command(info.target.removeprefix(CONFINED_PREFIX))


def _guarded(host: Host, request: Request[Any]) -> Host:
    from c89.core.external.guard import GuardedHost

    return GuardedHost(host, request)


def _pass_on(remarks: str) -> None:
    if remarks and sys.stderr is not None:
        with contextlib.suppress(OSError, ValueError):
            sys.stderr.write(remarks)
            sys.stderr.flush()


def _tail(remarks: str) -> str:
    lines = remarks.rstrip()[-_TAIL_CHARACTERS:].splitlines()[-_TAIL_LINES:]
    shown = ["".join(each if each.isprintable() else " " for each in line) for line in lines]
    return "\n  ".join(["; its standard error ends:", *shown]) if shown else ""


def _kill_all(processes: list[Process], owner: int) -> None:
    """A forked copy of c89 leaves the original's alone."""
    if os.getpid() == owner:
        for process in list(processes):
            process.end(is_patient=False)
