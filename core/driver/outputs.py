"""Keeps a build's files aside, and puts them in place: all of them and each whole, or none."""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Iterable

from c89.core.driver.interrupts import uninterrupted
from c89.core.driver.operands import STANDARD_STREAM
from c89.core.errors import ToolError, UsageError

STANDARD_OUTPUT = STANDARD_STREAM

_SCRATCH_VARIABLES = ("TMPDIR", "TEMP", "TMP")
_SCRATCH_PLACES = ("/tmp", "/var/tmp", ".")
_CHUNK_BYTES = 1 << 20


class Outputs:
    """A context, at whose end the scratch folder goes. It is made only if it is needed."""

    def __init__(self) -> None:
        # For each destination, a scratch file or the bytes themselves.
        self._contents: dict[str, str | bytearray] = {}
        self._scratch: str | None = None
        self._scratch_count = 0
        self._scratch_names: set[str] = set()

    def __enter__(self) -> Outputs:
        return self

    def __exit__(self, *failure: object) -> None:
        with uninterrupted():
            if self._scratch is not None:
                _remove_tree(self._scratch)

    @property
    def destinations(self) -> list[str]:
        return [path for path in self._contents if path != STANDARD_OUTPUT]

    def scratch_file(self, name: str, content: bytes | None = None) -> str:
        """A new path with this base name."""
        try:
            if self._scratch is None:
                with uninterrupted():
                    self._scratch = _make_scratch_folder()
            folder = self._scratch
            # Folders are slow to make, so only a name that is taken, or may be, gets its own.
            if name in self._scratch_names or name.isdigit():
                self._scratch_count += 1
                folder = os.path.join(folder, str(self._scratch_count))
                os.mkdir(folder)
            self._scratch_names.add(name)
            path = os.path.join(folder, name)
            if content is not None:
                with open(path, "wb") as file:
                    file.write(content)
        except OSError as error:
            raise ToolError(f"cannot write temporary files: {error.strerror}") from None
        return path

    def add(self, destination: str, scratch_file: str) -> None:
        if destination == STANDARD_OUTPUT:
            with open(scratch_file, "rb") as file:
                self.write(destination, file.read())
        else:
            self._contents[destination] = scratch_file

    def write(self, destination: str, content: bytes) -> None:
        """Add to what goes there."""
        earlier = self._contents.setdefault(destination, bytearray())
        assert isinstance(earlier, bytearray)
        earlier += content

    def printed(self) -> bytes:
        """What is meant for standard output."""
        content = self._contents.get(STANDARD_OUTPUT, b"")
        assert not isinstance(content, str)
        return bytes(content)

    def install(self) -> None:
        partials: dict[str, str] = {}
        try:
            for destination in self.destinations:
                if _can_replace(destination):
                    folder = os.path.dirname(_followed(destination))
                    partials[destination] = os.path.join(folder, f".c89-{os.urandom(6).hex()}")
                    self._copy(destination, partials[destination])
            for destination in self.destinations:
                if destination not in partials:
                    self._copy(destination, destination)
            with uninterrupted():
                for destination in partials:
                    os.replace(partials[destination], _followed(destination))
        except OSError as error:
            raise ToolError(f"cannot write '{destination}': {error.strerror}") from None
        finally:
            with uninterrupted():
                for partial in partials.values():
                    with contextlib.suppress(OSError):
                        os.unlink(partial)

    def _copy(self, destination: str, path: str) -> None:
        content = self._contents[destination]
        with open(path, "wb") as sink:
            if not isinstance(content, str):
                sink.write(content)
                return
            with open(content, "rb") as source:
                while chunk := source.read(_CHUNK_BYTES):
                    sink.write(chunk)
        if path != destination:
            os.chmod(path, stat.S_IMODE(os.stat(content).st_mode))


def refuse_overwriting(inputs: Iterable[str], outputs: Iterable[str]) -> None:
    existing = {_identity(output): output for output in outputs if os.path.isfile(output)}
    for path in inputs if existing else ():
        output = existing.get(_identity(path))
        if output is not None:
            raise UsageError(f"the output '{output}' would overwrite the input '{path}'")


def is_same_file(first: str, second: str) -> bool:
    """Whether two outputs would overwrite each other. Devices can take both."""
    if STANDARD_OUTPUT in (first, second) or os.path.realpath(first) != os.path.realpath(second):
        return False
    return os.path.isfile(first) or not os.path.exists(first)


def _identity(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def _make_scratch_folder() -> str:
    """In the first of the usual places that takes it. `tempfile` is slow to import."""
    *preferred, last = [*filter(None, map(os.environ.get, _SCRATCH_VARIABLES)), *_SCRATCH_PLACES]
    for place in preferred:
        with contextlib.suppress(OSError):
            return _make_private_folder(place)
    return _make_private_folder(last)


def _make_private_folder(place: str) -> str:
    folder = os.path.abspath(os.path.join(place, f"c89-{os.urandom(8).hex()}"))
    os.mkdir(folder, stat.S_IRWXU)
    return folder


def _remove_tree(folder: str) -> None:
    with contextlib.suppress(OSError):
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                _remove_tree(entry.path)
            else:
                os.unlink(entry.path)
        os.rmdir(folder)


def _can_replace(destination: str) -> bool:
    """A device, a descriptor such as /dev/stdout, or a file in a read-only folder is written to."""
    if not os.path.exists(destination):
        return True
    if os.path.islink(destination) and destination.startswith(("/dev/", "/proc/")):
        return False
    folder = os.path.dirname(os.path.realpath(destination))
    return os.path.isfile(destination) and os.access(folder, os.W_OK)


def _followed(path: str) -> str:
    return os.path.realpath(path) if os.path.islink(path) else path
