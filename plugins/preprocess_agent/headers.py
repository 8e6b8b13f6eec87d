"""The search for the file that a header name stands for."""

from __future__ import annotations

import posixpath
from dataclasses import dataclass

from c89.contracts.base import ByteText
from c89.contracts.preprocess import PreprocessRequest
from c89.core.agent import AgentHost
from c89.plugins.preprocess_agent.source import Source


@dataclass(frozen=True)
class File:
    """`next_folder` is the index of the include directory at which `#include_next` goes on."""

    path: ByteText
    text: ByteText
    source: Source
    is_system: bool = False
    next_folder: int = 0

    @property
    def identity(self) -> tuple[ByteText, ByteText]:
        """What is the same by whichever path it is reached."""
        return posixpath.basename(self.path), self.text


class Headers:
    def __init__(self, request: PreprocessRequest, host: AgentHost) -> None:
        self._folders = request.include_directories
        self._is_c89 = request.dialect.standard == "c89"
        self._host = host
        self._opened: dict[ByteText, File | None] = {}

    def quoted(self, name: ByteText, beside: File | None) -> File | None:
        """With no file to look beside, the working directory comes first."""
        if beside is None or name.startswith("/"):
            return self._open(name, False, 0) or self.search(name, 0)
        folder = beside.path.removesuffix(posixpath.basename(beside.path))
        return self._open(folder + name, beside.is_system, 0) or self.search(name, 0)

    def angled(self, name: ByteText) -> File | None:
        return self.search(name, sum(folder.is_for_quotes for folder in self._folders))

    def search(self, name: ByteText, start: int) -> File | None:
        if name.startswith("/"):
            return self._open(name, False, 0)
        for number, folder in enumerate(self._folders[start:], start + 1):
            if file := self._open(f"{folder.path.rstrip('/')}/{name}", folder.is_system, number):
                return file
        return None

    def _open(self, path: ByteText, is_system: bool, next_folder: int) -> File | None:
        if path not in self._opened:
            self._opened[path] = None
            if "\0" not in path and (text := self._host.read_source(path)) is not None:
                source = Source(text, self._is_c89, is_system)
                self._opened[path] = File(path, text, source, is_system)
        known = self._opened[path]
        return known and File(path, known.text, known.source, known.is_system, next_folder)
