"""Judges seeds side by side. A lane is a process that takes one seed from start to finish.

So generating, the reference and c89 all overlap, and only one program per lane is in memory.
"""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
from multiprocessing.connection import Connection, Pipe, wait

from c89.core.errors import Error, ToolError
from c89.core.fuzz.judging import Judgement, judge
from c89.core.fuzz.plan import Plan
from c89.core.verify.packing import pack, unpack
from c89.core.verify.pool import TrialPool
from c89.core.verify.settings import Settings


class Lanes:
    """A context manager. Enter it while the process has one thread, since it forks.

    With a `broker`, a lane only generates and judges, and workers run its trials.
    """

    def __init__(self, plan: Plan, count: int, broker: str = "") -> None:
        self._broker = broker
        self._plan = plan
        self._count = count
        self._processes: list[multiprocessing.process.BaseProcess] = []
        self._idle: list[Connection[bytes, bytes]] = []
        self._busy: dict[Connection[bytes, bytes], int] = {}

    def __enter__(self) -> Lanes:
        # A lane may be ended just as it makes or removes a folder, so its folders go in this one.
        self._scratch = tempfile.TemporaryDirectory(prefix="c89-", ignore_cleanup_errors=True)
        for _ in range(self._count):
            near_end, far_end = Pipe()
            self._idle.append(near_end)
            with far_end:
                process = multiprocessing.get_context("fork").Process(
                    target=self._serve, args=[far_end], daemon=True
                )
                process.start()
            self._processes.append(process)
        return self

    def __exit__(self, *exception: object) -> None:
        for process in self._processes:
            process.terminate()
        for connection in (*self._idle, *self._busy):
            connection.close()
        for process in self._processes:
            process.join()
        self._scratch.cleanup()

    @property
    def busy_count(self) -> int:
        return len(self._busy)

    def has_room(self) -> bool:
        return bool(self._idle)

    def start(self, seed: int) -> None:
        connection = self._idle.pop()
        self._busy[connection] = seed
        # If the lane has gone, `next_judgement` says so.
        with contextlib.suppress(ConnectionError):
            connection.send_bytes(pack(seed))

    def next_judgement(self) -> Judgement:
        ready = wait(list(self._busy))
        connection = next(each for each in self._busy if each in ready)
        try:
            answer: Judgement | Error = unpack(connection.recv_bytes())
        except (EOFError, ConnectionError):
            seed = self._busy[connection]
            raise ToolError(f"the process that had seed {seed} ended unexpectedly") from None
        if isinstance(answer, Error):
            raise answer
        del self._busy[connection]
        self._idle.append(connection)
        return answer

    def _serve(self, connection: Connection[bytes, bytes]) -> None:
        # Ctrl-C reaches only the parent, which then ends each lane once.
        os.setsid()
        tempfile.tempdir = self._scratch.name
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        for near_end in self._idle:
            near_end.close()
        with (
            contextlib.suppress(EOFError, ConnectionError, KeyboardInterrupt),
            contextlib.redirect_stdout(sys.stderr),
            self._pool(self._plan.patient_settings()) as pool,
            self._pool(self._plan.settings)
            if self._broker
            else contextlib.nullcontext() as referee,
        ):
            while True:
                seed = unpack(connection.recv_bytes())
                connection.send_bytes(pack(self._answer(seed, pool, referee)))

    def _pool(self, settings: Settings) -> TrialPool:
        if not self._broker:
            return TrialPool(settings)
        from c89.core.cluster.client.crew import RemoteCrew

        return TrialPool(settings, RemoteCrew(self._broker, settings))

    def _answer(self, seed: int, pool: TrialPool, referee: TrialPool | None) -> Judgement | Error:
        try:
            return judge(seed, self._plan, pool, referee)
        except Error as error:
            return error
        except OSError as error:
            return ToolError(f"cannot try seed {seed}: {error}")
