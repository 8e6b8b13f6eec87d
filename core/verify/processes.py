"""Runs a child in a process group of its own, under limits, and leaves nothing of that group."""

from __future__ import annotations

import contextlib
import os
import resource
import select
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from c89.core.errors import ToolError

Overrun = Literal["timed-out", "too-much-output"]

_CHUNK_BYTES = 1 << 16
_LARGEST_FILE_BYTES = 1 << 30
# A child's end shows as the end of its pipes, unless it has closed them or passed them on.
_SHORTEST_PAUSE = 0.001
_LONGEST_PAUSE = 0.05


class Cancelled(BaseException):
    """Whoever wanted the trial has gone."""


@dataclass(frozen=True)
class Limits:
    """The work is given up as soon as the descriptor `cancel` can be read."""

    seconds: float
    memory_bytes: int
    output_bytes: int
    cancel: int | None


@dataclass(frozen=True)
class Finished:
    """`status` is negative for a signal, and means nothing after an `overrun`."""

    status: int
    overrun: Overrun | None
    output: bytes
    errors: bytes

    @property
    def has_succeeded(self) -> bool:
        return self.status == 0 and self.overrun is None


def run_command(
    command: Sequence[str],
    limits: Limits,
    environment: Mapping[str, str],
    folder: str | None = None,
    standard_input: int = subprocess.DEVNULL,
) -> Finished:
    try:
        process = subprocess.Popen(
            command,
            stdin=standard_input,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: _restrict(limits),
        )
    except OSError as error:
        raise ToolError(f"cannot run '{command[0]}': {error.strerror}") from None
    with process:
        assert process.stdout is not None and process.stderr is not None
        pipes = (process.stdout.fileno(), process.stderr.fileno())
        return _supervise(process.pid, pipes, limits, process.wait)


def run_forked(work: Callable[[], None], limits: Limits) -> Finished:
    """Do `work` in a copy of this process, which must have only one thread."""
    (output, output_end), (errors, errors_end) = os.pipe(), os.pipe()
    sys.stdout.flush()
    sys.stderr.flush()
    child = os.fork()
    if child == 0:
        try:
            os.setsid()
            for number, descriptor in enumerate(
                (os.open(os.devnull, os.O_RDONLY), output_end, errors_end)
            ):
                os.dup2(descriptor, number)
            _restrict(limits)
            work()
            os._exit(0)
        except BaseException:
            os.write(2, traceback.format_exc(limit=-2).encode(errors="replace"))
        finally:
            os._exit(1)
    os.close(output_end)
    os.close(errors_end)
    try:
        return _supervise(
            child,
            (output, errors),
            limits,
            lambda: os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]),
        )
    finally:
        os.close(output)
        os.close(errors)


def _restrict(limits: Limits) -> None:
    for kind, wanted in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_FSIZE, _LARGEST_FILE_BYTES),
        (resource.RLIMIT_AS, limits.memory_bytes),
    ):
        ceiling = resource.getrlimit(kind)[1]
        amount = min(wanted, sys.maxsize if ceiling == resource.RLIM_INFINITY else ceiling)
        resource.setrlimit(kind, (amount, amount))


def _supervise(
    child: int, pipes: tuple[int, int], limits: Limits, reap: Callable[[], int]
) -> Finished:
    received = {pipe: bytearray() for pipe in pipes}
    try:
        overrun = _watch(child, received, limits)
    finally:
        # The child may not have a group yet. Until it is reaped, its number can be no other's.
        os.kill(child, signal.SIGKILL)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
        status = reap()
    output, errors = (bytes(received[pipe][: limits.output_bytes]) for pipe in pipes)
    return Finished(status, overrun, output, errors)


def _watch(child: int, received: dict[int, bytearray], limits: Limits) -> Overrun | None:
    """Read until the child has ended and its pipes are empty, or until it passes a limit."""
    deadline = time.monotonic() + limits.seconds
    poller = select.poll()
    for descriptor in (*received, limits.cancel):
        if descriptor is not None:
            poller.register(descriptor, select.POLLIN)
    pause = _SHORTEST_PAUSE
    while True:
        has_ended = os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None
        ready = poller.poll(0 if has_ended else pause * 1000)
        if has_ended and not ready:
            return None
        pause = _SHORTEST_PAUSE if ready else min(pause * 2, _LONGEST_PAUSE)
        for descriptor, _ in ready:
            if descriptor == limits.cancel:
                raise Cancelled()
            chunk = os.read(descriptor, _CHUNK_BYTES)
            if not chunk:
                poller.unregister(descriptor)
            received[descriptor] += chunk
            if len(received[descriptor]) > limits.output_bytes:
                return "too-much-output"
        if not has_ended and time.monotonic() > deadline:
            return "timed-out"
