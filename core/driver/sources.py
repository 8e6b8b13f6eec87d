"""Where a build's source text comes from."""

from __future__ import annotations

import sys

from c89.contracts.base import ByteText
from c89.core.driver.operands import Operand
from c89.core.errors import ToolError
from c89.core.host.byte_text import to_byte_text, to_native
from c89.core.host.files import read_file, read_header, read_stream

_STANDARD_INPUT = "<stdin>"

MISSING_HEADERS = "<missing>"
"""For -MG: an imaginary folder, searched last, that has an empty file of every name."""


class Sources:
    """`headers` are the paths of those that have been read."""

    def __init__(self) -> None:
        self.headers: list[str] = []
        self._main_file: dict[ByteText, ByteText] = {}

    def open(self, source: Operand) -> ByteText:
        """Start on a unit, and return the path by which `read` knows its main file."""
        path = to_byte_text(source.name) if source.is_path else _STANDARD_INPUT
        content = read_file(source.name) if source.is_path else read_standard_input()
        self._main_file = {path: content.decode("latin-1")}
        return path

    def read(self, path: ByteText) -> ByteText | None:
        if path in self._main_file:
            return self._main_file[path]
        if path.startswith(f"{MISSING_HEADERS}/"):
            return ""
        text = read_header(path)
        if text is not None:
            self.headers.append(to_native(path))
        return text


def read_standard_input() -> bytes:
    """A closed stream is None, and one that a caller put in its place may give only text."""
    if sys.stdin is None:
        raise ToolError("cannot read standard input: it is closed")
    if hasattr(sys.stdin, "buffer"):
        return read_stream(sys.stdin.buffer, _STANDARD_INPUT)
    return sys.stdin.read().encode("utf-8", "surrogateescape")
