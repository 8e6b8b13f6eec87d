"""Writes to standard output and standard error, as bytes."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from typing import TextIO

from c89.core.errors import ToolError


def complain(lines: Iterable[str]) -> None:
    """Write to standard error, with the bytes of file names and source text as they were."""
    _write(sys.stderr, "".join(f"{line}\n" for line in lines).encode("utf-8", "surrogateescape"))


def print_bytes(data: bytes) -> None:
    try:
        _write(sys.stdout, data)
    except BrokenPipeError:
        raise
    except OSError as error:
        drop_unwritten_output()
        raise ToolError(f"cannot write to standard output: {error.strerror}") from None


def _write(stream: TextIO | None, data: bytes) -> None:
    """A closed stream is None, and one that a caller put in its place may take only text."""
    if stream is None or not data:
        return
    if hasattr(stream, "buffer"):
        stream.flush()
        stream.buffer.write(data)
    else:
        stream.write(data.decode("utf-8", "surrogateescape"))
    stream.flush()


def drop_unwritten_output() -> None:
    """Keep Python from trying again as it exits."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
