"""A program on pipes, with which whole lines are exchanged. Nothing that it does can hang c89."""

from __future__ import annotations

import contextlib
import errno
import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence

from c89.core.errors import PluginFault

_MOST_LINE_BYTES = 512 << 20
_MOST_REMARK_BYTES = 1 << 20
_MOST_SHOWN = 80
_CHUNK_BYTES = 1 << 16
# An exit shows as the end of the pipes, unless a child of the program has inherited them.
_SECONDS_PER_LOOK = 0.1
_SECONDS_TO_EXIT = 2.0

# The guard leads the program's process group. Its input ends when c89 does, even by SIGKILL.
_GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0")


class Process:
    """Each wait for the program lasts at most `timeout` seconds. Any thread may call `end`."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._timeout = timeout
        self._received = bytearray()
        self._searched = 0
        self._remarks = bytearray()
        self._lost_remark_bytes = 0
        self._pipe_lock = threading.Lock()
        self._ending_lock = threading.Lock()
        self._has_ended = False
        self._guard, self._program = _start(command)
        program = self._program
        assert program.stdin and program.stdout and program.stderr
        self._pipes = (program.stdin, program.stdout, program.stderr)
        self._input, self._output, self._errors = (pipe.fileno() for pipe in self._pipes)
        os.set_blocking(self._input, False)
        self._readable = {self._output, self._errors}

    def send(self, line: bytes) -> None:
        """A program that has gone is not noticed here: what it wrote first may explain why."""
        with self._pipe_lock:
            unsent = memoryview(line + b"\n")
            deadline = time.monotonic() + self._timeout
            while unsent and not self._has_ended:
                try:
                    unsent = unsent[os.write(self._input, unsent) :]
                except BrokenPipeError:
                    return
                except BlockingIOError:
                    if self._program.poll() is not None:
                        return
                    self._wait(deadline, self._describe_deafness, wants_room=True)

    def receive(self) -> bytes:
        with self._pipe_lock:
            deadline = time.monotonic() + self._timeout
            has_exited = False
            while (end := self._received.find(b"\n", self._searched)) < 0:
                self._searched = len(self._received)
                if has_exited or self._has_ended or self._output not in self._readable:
                    raise PluginFault(self._describe_exit())
                self._wait(deadline, self._describe_silence)
                if len(self._received) == self._searched and self._program.poll() is not None:
                    self._read_ready(0)
                    has_exited = len(self._received) == self._searched
            line = bytes(memoryview(self._received)[:end])
            del self._received[: end + 1]
            self._searched = 0
            return line

    def take_remarks(self) -> str:
        """What it has written to standard error since the last call. Of a flood, only the end."""
        with self._pipe_lock:
            self._drain_errors()
            text, lost = self._remarks.decode(errors="replace"), self._lost_remark_bytes
            self._remarks, self._lost_remark_bytes = bytearray(), 0
        return f"[{lost} bytes are left out]\n{text}" if lost else text

    def end(self, is_patient: bool) -> None:
        """Leave nothing of it or its children. With patience, it may first exit by itself."""
        with self._ending_lock:
            if self._has_ended:
                return
            try:
                if is_patient:
                    with self._pipe_lock:
                        self._pipes[0].close()
                        self._await_exit()
            finally:
                self._has_ended = True
                self._kill()

    def _kill(self) -> None:
        # Until the guard is reaped, the group's number can be no other's.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._guard.pid, signal.SIGKILL)
        self._program.kill()
        with self._pipe_lock, self._guard:
            self._program.wait()
            self._drain_errors()
            self._readable.clear()
            for pipe in self._pipes:
                pipe.close()

    def _wait(
        self, deadline: float, complaint: Callable[[], str], wants_room: bool = False
    ) -> None:
        # The clock is read first, so that the program is not blamed if c89 itself was suspended.
        left = deadline - time.monotonic()
        ready = self._read_ready(min(max(left, 0), _SECONDS_PER_LOOK), wants_room)
        if len(self._received) > _MOST_LINE_BYTES:
            what = "without reading its input" if wants_room else "in one line"
            raise PluginFault(f"it wrote more than {_MOST_LINE_BYTES >> 20} MiB {what}")
        has_line = not wants_room and self._received.find(b"\n", self._searched) >= 0
        if left <= 0 and not has_line and self._input not in ready:
            raise PluginFault(complaint())

    def _read_ready(self, seconds: float, wants_room: bool = False) -> list[int]:
        """Both of its streams are always read, so that it never blocks on the one not wanted."""
        watched = select.poll()
        for pipe in self._readable:
            watched.register(pipe, select.POLLIN)
        if wants_room:
            watched.register(self._input, select.POLLOUT)
        ready = [pipe for pipe, _ in watched.poll(seconds * 1000)]
        for pipe in self._readable.intersection(ready):
            self._read(pipe)
        return ready

    def _read(self, pipe: int) -> None:
        chunk = os.read(pipe, _CHUNK_BYTES)
        if not chunk:
            self._readable.remove(pipe)
        elif pipe == self._output:
            self._received += chunk
        else:
            self._remarks += chunk
            excess = max(len(self._remarks) - _MOST_REMARK_BYTES, 0)
            del self._remarks[:excess]
            self._lost_remark_bytes += excess

    def _drain_errors(self) -> None:
        """One read empties a pipe."""
        if self._errors in self._readable:
            self._read_ready(0)

    def _await_exit(self) -> int | None:
        deadline = time.monotonic() + _SECONDS_TO_EXIT
        while self._program.poll() is None and time.monotonic() < deadline:
            self._read_ready(_SECONDS_PER_LOOK if self._readable else 0.001)
            self._received.clear()
        return self._program.poll()

    def _describe_exit(self) -> str:
        unfinished = self._describe_unfinished()
        status = self._await_exit()
        if status is None:
            return f"it closed its standard output{unfinished}"
        if status < 0:
            return f"it was ended by a signal ({signal.strsignal(-status)}){unfinished}"
        return f"it exited with status {status} while c89 was waiting for it{unfinished}"

    def _describe_silence(self) -> str:
        hint = self._describe_unfinished() or ", and may need to flush its output"
        return f"it sent no message in {self._describe_limit()}{hint}"

    def _describe_deafness(self) -> str:
        return f"it did not read its input in {self._describe_limit()}"

    def _describe_limit(self) -> str:
        return f"{self._timeout:g} s (--plugin-timeout)"

    def _describe_unfinished(self) -> str:
        return f"; its last line has no end: {excerpt(self._received)}" if self._received else ""


def excerpt(line: bytes | bytearray) -> str:
    """The start of a line, fit to be shown."""
    shown = repr(line[:_MOST_SHOWN].decode(errors="replace"))
    return shown if len(shown) <= _MOST_SHOWN else shown[:_MOST_SHOWN] + "..."


def _start(command: Sequence[str]) -> tuple[subprocess.Popen[bytes], subprocess.Popen[bytes]]:
    pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
    with contextlib.ExitStack() as on_failure:
        try:
            guard = on_failure.enter_context(
                subprocess.Popen(
                    _GUARD, stdin=pipe, stdout=nothing, stderr=nothing, process_group=0
                )
            )
            program = subprocess.Popen(
                command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, process_group=guard.pid
            )
        except OSError as error:
            is_script = error.errno in (errno.ENOEXEC, errno.ENOENT) and os.path.isfile(command[0])
            hint = "; a script's first line must be #! and its interpreter" * is_script
            raise PluginFault(f"it cannot be started: {error.strerror}{hint}") from None
        on_failure.pop_all()
    return guard, program
