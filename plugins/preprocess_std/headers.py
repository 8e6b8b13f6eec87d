"""Finding the file that an #include names (C90 6.8.2), in gcc's order. Each is read only once."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.preprocess import IncludeDirectory
from c89.plugins.preprocess_std.context import Context
from c89.plugins.preprocess_std.source import Source

OFF_THE_PATH: Final = -1


@final
class SourceFile:
    """`guard` is a macro whose definition is known to leave nothing of the file."""

    def __init__(self, context: Context, path: str, text: str, is_system: bool) -> None:
        self.path = path
        self.text = text
        self.is_system = is_system
        self.source = Source(text, context.form, is_system)
        self.guard = ""


@final
class Found:
    """A file, and the index of the include directory in which it was found."""

    def __init__(self, file: SourceFile, directory: int) -> None:
        self.file = file
        self.directory = directory


@final
class Headers:
    def __init__(self, context: Context, directories: list[IncludeDirectory]) -> None:
        self.context = context
        self.directories = directories
        self.first_for_angles = sum([directory.is_for_quotes for directory in directories])
        self.by_path: dict[str, SourceFile | None] = {}
        self.once_only: set[tuple[str, str]] = set()

    def find_quoted(self, name: str, beside: SourceFile) -> Found | None:
        path = name if name.startswith("/") else beside.path[: beside.path.rfind("/") + 1] + name
        file = self._open(path, beside.is_system and not name.startswith("/"))
        return self.find(name, 0) if file is None else Found(file, OFF_THE_PATH)

    def find_forced(self, name: str) -> Found | None:
        file = self._open(name, False)
        return self.find(name, 0) if file is None else Found(file, OFF_THE_PATH)

    def find(self, name: str, first_directory: int) -> Found | None:
        """Look in the include directories from a given one on."""
        if name.startswith("/"):
            file = self._open(name, False)
            return None if file is None else Found(file, OFF_THE_PATH)
        for index in range(first_directory, len(self.directories)):
            directory = self.directories[index]
            file = self._open(f"{directory.path.rstrip('/')}/{name}", directory.is_system)
            if file is not None:
                return Found(file, index)
        return None

    def mark_once_only(self, file: SourceFile) -> None:
        self.once_only.add(_identity(file))

    def is_once_only(self, file: SourceFile) -> bool:
        return len(self.once_only) > 0 and _identity(file) in self.once_only

    def _open(self, path: str, is_system: bool) -> SourceFile | None:
        if path not in self.by_path:
            text = None if "\0" in path else self.context.host.read_source(path)
            file = None if text is None else SourceFile(self.context, path, text, is_system)
            self.by_path[path] = file
        return self.by_path[path]


def _identity(file: SourceFile) -> tuple[str, str]:
    """Many paths may lead to one file, and a plugin cannot ask the file system which do."""
    return file.path[file.path.rfind("/") + 1 :], file.text
