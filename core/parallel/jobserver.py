"""GNU make's jobserver: a pipe with a byte in it for each job that may still start.

Every job has one slot already, and must take a token for each further process that it keeps busy.
"""

from __future__ import annotations

import contextlib
import os
import re
import stat

_AUTHORITY = ("--jobserver-auth=", "--jobserver-fds=")
_FIFO = "fifo:"
_WORD = re.compile(r"(?:\\.|[^\s\\])+")


class Jobserver:
    """The tokens that this process holds. Without a `descriptor`, there are as many as it wants."""

    def __init__(self, descriptor: int | None) -> None:
        self.descriptor = descriptor
        # make tells tokens apart, so each goes back as it came.
        self._tokens = bytearray()

    def take(self) -> bool:
        """Take a token, if one is free now."""
        if self.descriptor is None:
            return True
        try:
            token = os.read(self.descriptor, 1)
        except BlockingIOError:
            return False
        self._tokens += token
        return bool(token)

    def keep(self, count: int) -> None:
        """Give back all but this many."""
        while self.descriptor is not None and len(self._tokens) > count:
            os.write(self.descriptor, bytes([self._tokens.pop()]))

    def close(self) -> None:
        self.keep(0)
        if self.descriptor is not None:
            os.close(self.descriptor)
            self.descriptor = None


def connect(make_flags: str) -> Jobserver | None:
    """None if make counts the jobs, but gives this process no way to ask for more."""
    flags = [re.sub(r"\\(.)", r"\1", word) for word in _WORD.findall(make_flags)]
    if "--" in flags:
        del flags[flags.index("--") :]
    addresses = [flag.partition("=")[2] for flag in flags if flag.startswith(_AUTHORITY)]
    if not addresses:
        return None if any(flag.startswith(("-j", "--jobs")) for flag in flags) else Jobserver(None)
    with contextlib.suppress(OSError, ValueError, OverflowError):
        path = _path_of(addresses[-1])
        if path is not None and stat.S_ISFIFO(os.stat(path).st_mode):
            # Opened anew, because O_NONBLOCK on an inherited descriptor would be make's too.
            return Jobserver(os.open(path, os.O_RDWR | os.O_NONBLOCK))
    return None


def _path_of(address: str) -> str | None:
    if address.startswith(_FIFO):
        return address.removeprefix(_FIFO)
    reader, writer = map(int, address.split(","))
    # make still names descriptors that it has closed, and the numbers may now be other files'.
    is_inherited = os.get_inheritable(reader) and os.get_inheritable(writer)
    is_one_pipe = os.path.sameopenfile(reader, writer)
    return f"/proc/self/fd/{reader}" if is_inherited and is_one_pipe else None
