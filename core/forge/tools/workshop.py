"""Where things are run: the model's code in the sandbox, and c89's own copy outside it."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from c89.core.errors import ToolError, UsageError
from c89.core.external.confinement import NO_SANDBOX, SERVING, confined, limited
from c89.core.external.selectors import selector_of
from c89.core.forge.order import Order
from c89.core.forge.tools import folder, outputs
from c89.core.forge.tools.folder import Folder
from c89.core.forge.tools.processes import Ran, run
from c89.core.host.discovery import CONFINED_PREFIX
from c89.core.verify.sandbox import Sandbox, find_sandbox

SHELL_SECONDS = 120

_STAGE = "plugins"
# Each request and each program has a limit of its own well below this.
_C89_SECONDS = 3600
_PASSED_ON = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "C89_PURE", "PYTHONDONTWRITEBYTECODE")


def sandbox_for(is_unconfined: bool) -> Sandbox | None:
    sandbox = None if is_unconfined else find_sandbox()
    if sandbox is None and not is_unconfined:
        raise UsageError(
            f"{NO_SANDBOX}, and what a model writes runs only inside it: install bubblewrap, or "
            "let that code run with all your rights, with --unconfined"
        )
    return sandbox


class Workshop:
    """A context manager. c89 works in `bench`, which the model's code cannot reach."""

    def __init__(self, sandbox: Sandbox | None) -> None:
        self.sandbox = sandbox
        self._scratch = tempfile.TemporaryDirectory(prefix="c89-forge-", ignore_cleanup_errors=True)
        self.bench = self._new_folder("bench")
        self._temporary = self._new_folder("tmp")
        self._environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        self._environment.update(
            # It finds the plugins that this process does.
            PYTHONPATH=os.pathsep.join(map(os.path.abspath, filter(None, sys.path))),
            TMPDIR=str(self._new_folder("c89")),
            NO_COLOR="1",
        )

    def __enter__(self) -> Workshop:
        return self

    def __exit__(self, *exception: object) -> None:
        self._scratch.cleanup()

    def stage(self, order: Order) -> str:
        """Copy the plugin's code as it is now, and return the selector of the copy."""
        plugin, source = Folder(order.folder), Path(order.source)
        top = source.parent if source.name == "__init__.py" else source
        staged = f"{_STAGE}/{top.name}"
        self.clear(staged)
        for name in plugin.files(str(top)):
            if not Path(name).is_relative_to(top):
                raise ToolError(f"{top} must not be a link")
            self.put(str(_STAGE / Path(name).relative_to(top.parent)), plugin.read(name))
        if not (self.bench / _STAGE / source.relative_to(top.parent)).is_file():
            raise ToolError(f"{order.source} is missing")
        if self.sandbox is None:
            return f"{order.role}={selector_of([sys.executable, '-P', '-m', SERVING, staged])}"
        return f"{order.role}={CONFINED_PREFIX}{staged}"

    def put(self, name: str, content: bytes) -> None:
        Folder(self.bench).write(name, content)

    def clear(self, name: str) -> None:
        shutil.rmtree(self.bench / name, ignore_errors=True)
        (self.bench / name).unlink(missing_ok=True)

    async def c89(self, *words: str, module: str = "c89") -> Ran:
        command = [sys.executable, "-P", "-m", module, *words]
        return await run(command, self.bench, self._environment, _C89_SECONDS)

    async def program(self, path: Path, seconds: float) -> Ran:
        """It is given nothing but itself."""
        if self.sandbox is None:
            return await self._unconfined([str(path)], self._temporary, seconds)
        return await self._confined(["--ro-bind", str(path), "/a.out"], ["/a.out"], seconds)

    async def in_folder(
        self, command: Sequence[str], plugin: Folder, kept: Folder, may_write: bool
    ) -> Ran:
        if self.sandbox is None:
            words = [word.replace(outputs.MOUNT, str(kept.root)) for word in command]
            return await self._unconfined(words, plugin.root, SHELL_SECONDS)
        root = str(plugin.root)
        mounts = ["--bind" if may_write else "--ro-bind", root, folder.MOUNT]
        if (plugin.root / ".git").exists() and not (plugin.root / ".git").is_symlink():
            mounts += ["--ro-bind", f"{root}/.git", f"{folder.MOUNT}/.git"]
        mounts += ["--ro-bind", str(kept.root), outputs.MOUNT, "--chdir", folder.MOUNT]
        return await self._confined(mounts, command, SHELL_SECONDS)

    async def _confined(self, mounts: list[str], command: Sequence[str], seconds: float) -> Ran:
        assert self.sandbox is not None
        mounts = ["--die-with-parent", "--bind", str(self._temporary), "/tmp", *mounts]
        words = confined(self.sandbox, mounts, command, f"{folder.MOUNT}/src")
        return await run(words, self.bench, {}, seconds)

    async def _unconfined(self, command: Sequence[str], where: Path, seconds: float) -> Ran:
        environment = {
            **self._environment,
            "PATH": os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]),
            "PYTHONPATH": f"{self._environment['PYTHONPATH']}{os.pathsep}{where}/src",
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        return await run(limited(command), where, environment, seconds)

    def _new_folder(self, name: str) -> Path:
        path = Path(self._scratch.name, name)
        path.mkdir()
        return path
