"""A folder that no path leads out of, whatever links the model has put in it."""

from __future__ import annotations

import contextlib
import os
import secrets
import stat
from collections.abc import Iterator
from pathlib import Path

from c89.core.errors import ToolError

MOUNT = "/project"
"""Where the sandbox has the plugin's folder."""

_LARGEST_FILE_BYTES = 16 << 20
_MOST_FILES = 5000


class Folder:
    """Paths are relative, or start with `mount`. All that goes wrong is a ToolError."""

    def __init__(self, path: str | Path, mount: str = MOUNT) -> None:
        self.root = Path(os.path.realpath(path))
        self._mount = mount

    def resolve(self, path: str) -> Path:
        inner = path.removeprefix(self._mount).lstrip("/") if self.has_mounted(path) else path
        try:
            return self._inside(os.path.realpath(self.root / inner), path)
        except ValueError:
            raise ToolError(f"{path!r} cannot be a path") from None

    def has_mounted(self, path: str) -> bool:
        return f"{path}/".startswith(f"{self._mount}/")

    def read(self, path: str) -> bytes:
        try:
            descriptor = os.open(self.resolve(path), os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
            with open(descriptor, "rb") as file:
                # A sub-agent reads while the shell runs, which could swap a link in meanwhile.
                self._inside(os.readlink(f"/proc/self/fd/{descriptor}"), path)
                if not stat.S_ISREG(os.fstat(descriptor).st_mode):
                    raise ToolError(f"'{path}' is not a regular file")
                content = file.read(_LARGEST_FILE_BYTES + 1)
        except OSError as error:
            raise ToolError(f"cannot read '{path}': {error.strerror}") from None
        if len(content) > _LARGEST_FILE_BYTES:
            raise ToolError(f"'{path}' is larger than {_LARGEST_FILE_BYTES >> 20} MB")
        return content

    def write(self, path: str, content: bytes) -> None:
        target = self.resolve(path)
        if target == self.root:
            raise ToolError(f"cannot write '{path}': it is a folder")
        self._replace(target, content, path)

    def write_over(self, name: str, content: bytes) -> None:
        """For c89's own files. A link of this name is replaced, and not followed."""
        self._replace(self.root / name, content, name)

    def files(self, under: str = "") -> list[str]:
        """Links count as files. Hidden folders, caches and virtual environments are left out."""
        start = self.resolve(under)
        if not start.exists():
            return []
        found = []
        for path in _walk(start) if start.is_dir() else [start]:
            found.append(str(path.relative_to(self.root)))
            if len(found) > _MOST_FILES:
                break
        return sorted(found)

    def stamps(self) -> dict[str, str]:
        stamps = {}
        for name in self.files():
            # The shell may have taken a folder's permissions away.
            with contextlib.suppress(OSError):
                status = (self.root / name).lstat()
                stamps[name] = f"{status.st_size} {status.st_mtime_ns}"
        return stamps

    def every_file(self) -> list[str]:
        """As `files`, but that it refuses to leave any out."""
        found = self.files()
        if len(found) > _MOST_FILES:
            raise ToolError(f"the plugin's folder has more than {_MOST_FILES:,} files")
        return found

    def _inside(self, real: str, given: str) -> Path:
        if not Path(real).is_relative_to(self.root):
            raise ToolError(f"'{given}' is outside the plugin's folder")
        # A hook or a setting there would run as the user, at the next git command.
        if ".git" in Path(real).relative_to(self.root).parts:
            raise ToolError(f"'{given}' is git's")
        return Path(real)

    def _replace(self, target: Path, content: bytes, given: str) -> None:
        """A run that is killed leaves the old content or the new."""
        draft = target.with_name(f".draft-{secrets.token_hex(4)}")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                with draft.open("xb") as file:
                    file.write(content)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise ToolError(f"cannot write '{given}': {error.strerror}") from None


def _walk(start: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(start):
        if "pyvenv.cfg" in names and Path(folder) != start:
            folders.clear()
            continue
        links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        yield from (Path(folder, name) for name in (*names, *links))
