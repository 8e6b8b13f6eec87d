"""Who runs a pool's trials. Here that is workers which are started once and stay warm.

A worker is a new interpreter, not a fork of this one, so the caller may have threads. It has a
session of its own, so Ctrl-C reaches only the caller, who then closes the crew.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from multiprocessing.connection import Pipe, wait
from typing import Any, Protocol

from c89.contracts.trials import Outcome, Trial
from c89.core.errors import Error, ToolError
from c89.core.verify.packing import pack, unpack
from c89.core.verify.sandbox import UNCONFINED, find_sandbox
from c89.core.verify.settings import Settings
from c89.core.verify.tools import LLVM, has_llvmlite


class Crew(Protocol):
    def has_plugin(self, name: str) -> bool:
        """Whether a built-in that needs an extra can be used."""

    def has_room(self) -> bool: ...

    def start(self, number: int, trial: Trial) -> None: ...

    def finished(self) -> list[tuple[int, Outcome]]:
        """At least one of the trials that were started, each by its number, and only once."""

    def close(self) -> None:
        """Give up what is under way. It can then be used again."""


class LocalCrew:
    """Workers start as they are needed, up to `settings.jobs`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._idle: list[Worker] = []
        self._busy: dict[Worker, int] = {}
        self._has_probed = False

    def has_plugin(self, name: str) -> bool:
        return name != LLVM or has_llvmlite()

    def has_room(self) -> bool:
        return len(self._busy) < self._settings.jobs

    def start(self, number: int, trial: Trial) -> None:
        is_new = not self._idle
        worker = Worker("c89.core.verify.worker", {}) if is_new else self._idle.pop()
        self._busy[worker] = number
        if is_new:
            worker.send(self._settings)
        worker.send(trial)
        if trial.case.refused_at is None and not trial.case.is_written and not self._has_probed:
            self._has_probed = True
            if find_sandbox() is None:
                print(f"c89: note: {UNCONFINED}", file=sys.stderr)

    def finished(self) -> list[tuple[int, Outcome]]:
        ready = wait([worker.connection for worker in self._busy])
        results = []
        for worker in [each for each in self._busy if each.connection in ready]:
            results.append((self._busy[worker], worker.receive()))
            del self._busy[worker]
            self._idle.append(worker)
        return results

    def close(self) -> None:
        # A second Ctrl-C must not cut this short.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            workers, self._idle, self._busy = [*self._idle, *self._busy], [], {}
            for worker in workers:
                worker.connection.close()
            for worker in workers:
                worker.process.wait()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class Worker:
    """An interpreter that runs `module`, whose standard input is the far end of `connection`."""

    def __init__(self, module: str, variables: Mapping[str, str]) -> None:
        # It finds the plugins that this process does, and none in the working directory.
        path = os.pathsep.join(filter(None, sys.path))
        environment = {**os.environ, **variables, "PYTHONPATH": path}
        try:
            self.connection, far_end = Pipe()
            with far_end:
                self.process = subprocess.Popen(
                    [sys.executable, "-P", "-m", module],
                    stdin=far_end.fileno(),
                    stdout=subprocess.DEVNULL,
                    env=environment,
                    start_new_session=True,
                )
        except OSError as error:
            raise ToolError(f"cannot start a worker: {error.strerror}") from None

    def send(self, message: object) -> None:
        try:
            self.connection.send_bytes(pack(message))
        except ConnectionError:
            raise self._loss() from None

    def receive(self) -> Any:
        """Its answer. One that is an Error is raised."""
        try:
            answer = unpack(self.connection.recv_bytes())
        except (EOFError, ConnectionError):
            raise self._loss() from None
        if isinstance(answer, Error):
            raise answer
        return answer

    def _loss(self) -> ToolError:
        return ToolError(f"a worker ended unexpectedly, with status {self.process.wait()}")
