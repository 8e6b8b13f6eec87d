"""Runs a program on pipes. Importing `subprocess` would take longer than running `as` does."""

from __future__ import annotations

import contextlib
import os
import select

from c89.core.driver.interrupts import signal, uninterrupted

# Python ignores these, and a child would inherit that.
_RESTORED_SIGNALS = (signal.SIGPIPE, signal.SIGXFSZ)
_CHUNK_BYTES = 1 << 16


class Finished:
    """A negative `status` is the signal that ended the program."""

    def __init__(self, status: int, printed: bytes, said: bytes) -> None:
        self.status = status
        self.printed = printed
        self.said = said


def run_process(command: list[str], standard_input: bytes) -> Finished:
    """Whatever is raised, the program is not left running."""
    child = _Child()
    try:
        with uninterrupted():
            child.start(command)
        return child.finish(standard_input)
    finally:
        with uninterrupted():
            child.discard()


class _Child:
    def __init__(self) -> None:
        self._id = 0
        # Our ends of its standard input, output and error, for as long as they are open.
        self._ends: list[int] = []

    def start(self, command: list[str]) -> None:
        its_ends: list[int] = []
        try:
            for stream in range(3):
                reading, writing = os.pipe()
                its_ends.append(writing if stream else reading)
                self._ends.append(reading if stream else writing)
            moves = [(os.POSIX_SPAWN_DUP2, end, stream) for stream, end in enumerate(its_ends)]
            self._id = os.posix_spawnp(
                command[0], command, os.environb, file_actions=moves, setsigdef=_RESTORED_SIGNALS
            )
        finally:
            for end in its_ends:
                os.close(end)

    def finish(self, standard_input: bytes) -> Finished:
        feed, output, errors = self._ends
        unsent = memoryview(standard_input)
        received = {output: bytearray(), errors: bytearray()}
        os.set_blocking(feed, False)
        ready = select.poll()
        for end in self._ends:
            ready.register(end, select.POLLOUT if end == feed else select.POLLIN)
        while self._ends:
            for end, _ in ready.poll():
                if end == feed:
                    unsent = _send(feed, unsent)
                    is_open = bool(unsent)
                else:
                    chunk = os.read(end, _CHUNK_BYTES)
                    received[end] += chunk
                    is_open = bool(chunk)
                if not is_open:
                    ready.unregister(end)
                    self._ends.remove(end)
                    os.close(end)
        return Finished(self._wait(), bytes(received[output]), bytes(received[errors]))

    def discard(self) -> None:
        for end in self._ends:
            os.close(end)
        if self._id:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._id, signal.SIGKILL)
            self._wait()

    def _wait(self) -> int:
        try:
            status = os.waitpid(self._id, 0)[1]
        except ChildProcessError:
            # Where SIGCHLD is ignored, no status is kept.
            status = 0
        self._id = 0
        return os.waitstatus_to_exitcode(status)


def _send(pipe: int, unsent: memoryview) -> memoryview:
    """What is still to be sent."""
    try:
        return unsent[os.write(pipe, unsent) :]
    except BlockingIOError:
        return unsent
    except BrokenPipeError:
        return unsent[:0]
