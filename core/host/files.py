"""Reads source files, and refuses what could never end."""

from __future__ import annotations

import errno
import os
import stat
from typing import BinaryIO

from c89.contracts.base import ByteText
from c89.core.errors import ToolError
from c89.core.host.byte_text import to_native

_MOST_MEGABYTES = 256
_CHUNK_BYTES = 1 << 16
_NO_SUCH_FILE = (errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG)


def read_header(path: ByteText) -> ByteText | None:
    """The text of an included file, or None if there is no such file."""
    name = to_native(path)
    try:
        mode = os.stat(name).st_mode
    except ValueError:
        return None
    except OSError as error:
        if error.errno in _NO_SUCH_FILE:
            return None
        raise _unreadable(name, error) from None
    if stat.S_ISDIR(mode):
        return None
    if not stat.S_ISREG(mode) and not os.path.samefile(name, os.devnull):
        raise ToolError(f"cannot include '{name}': it is not a regular file")
    return read_file(name).decode("latin-1")


def read_file(name: str) -> bytes:
    """The file may be a pipe or a device."""
    try:
        with open(name, "rb") as file:
            return read_stream(file, name)
    except OSError as error:
        raise _unreadable(name, error) from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    content = bytearray()
    while len(content) <= _MOST_MEGABYTES << 20:
        try:
            chunk = stream.read(_CHUNK_BYTES)
        except OSError as error:
            raise _unreadable(name, error) from None
        content += chunk
        # A terminal would need a second Ctrl-D if it were asked again.
        if len(chunk) < _CHUNK_BYTES:
            return bytes(content)
    raise ToolError(f"cannot read '{name}': it is larger than the limit of {_MOST_MEGABYTES} MB")


def _unreadable(name: str, error: OSError) -> ToolError:
    return ToolError(f"cannot read '{name}': {error.strerror or error}")
