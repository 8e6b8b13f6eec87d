"""Runs a command under a time limit, and says what it cost."""

from __future__ import annotations

import contextlib
import os
import resource
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from c89.core.errors import ToolError

ItemT = TypeVar("ItemT")

# Output goes to a file, so that no reader competes with the program, and so this limits it too.
_LIMITS = ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_FSIZE, 1 << 30))
_LAST_WORDS_BYTES = 4000


@dataclass(frozen=True)
class Run:
    """`status` is negative for a signal. CPU time and memory take in the command's children."""

    status: int
    output: bytes
    errors: bytes
    cpu_seconds: float
    wall_seconds: float
    megabytes: float

    @property
    def failure(self) -> str:
        """How it ended, and the last that it said."""
        ending = f"exit status {self.status}"
        if self.status < 0:
            ending = f"signal {-self.status} ({signal.strsignal(-self.status)})"
        said = self.errors[-_LAST_WORDS_BYTES:].decode(errors="replace").rstrip()
        return f"{ending}:\n{said}" if said else ending


class TimedOut(ToolError):
    pass


def in_turn(items: Sequence[ItemT], round_number: int) -> list[ItemT]:
    """Each round starts one further on, so that no side always has the warm or the cold place."""
    first = round_number % len(items)
    return [*items[first:], *items[:first]]


def run_timed(
    command: Sequence[str],
    seconds: float,
    *,
    folder: str | None = None,
    input_file: str | None = None,
    environment: Mapping[str, str] | None = None,
) -> Run:
    """Nothing of the command's process group outlives the call."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            with open(input_file or os.devnull, "rb") as standard_input:
                start = time.perf_counter()
                process = subprocess.Popen(
                    command,
                    stdin=standard_input,
                    stdout=output,
                    stderr=errors,
                    cwd=folder,
                    env=environment,
                    start_new_session=True,
                )
        except OSError as error:
            raise ToolError(f"cannot run '{command[0]}': {error.strerror}") from None
        usage = _wait(process, seconds)
        wall_seconds = time.perf_counter() - start
        if process.returncode == -signal.SIGKILL and wall_seconds >= seconds:
            raise TimedOut(f"did not end in {seconds:g} s")
        output.seek(0)
        errors.seek(0)
        cpu_seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
        return Run(
            process.returncode, output.read(), errors.read(), cpu_seconds, wall_seconds, megabytes
        )


def _wait(process: subprocess.Popen[bytes], seconds: float) -> resource.struct_rusage:
    def end_group() -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    alarm = threading.Timer(seconds, end_group)
    try:
        alarm.start()
        # Set from outside: to set them in the child takes a full fork, whose cost it would bear.
        for kind, amount in _LIMITS:
            with contextlib.suppress(OSError, ValueError):
                resource.prlimit(process.pid, kind, (amount, amount))
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    finally:
        alarm.cancel()
        # Until the child is reaped, its number can be no other's.
        end_group()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return usage
