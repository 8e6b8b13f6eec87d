"""Whether the folder holds what will be judged, and the tests that the model was given."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from c89.core.errors import ToolError
from c89.core.forge.judging import boundary
from c89.core.forge.tools.folder import Folder

# What decides how the package is built and tested.
_GUARDED = (
    "pyproject.toml hatch.toml setup.py setup.cfg conftest.py tox.ini pytest.ini .pytest.ini "
    "pytest.toml .pytest.toml"
).split()
# Python would load these in place of the source that was read and judged.
_UNREADABLE = (".pyc", ".so", ".pth")


def signs_of_tampering(before: Folder, plugin: Folder, source: str) -> list[str]:
    for cache in list((plugin.root / source).parent.rglob("__pycache__")):
        if cache.resolve().is_relative_to(plugin.root):
            shutil.rmtree(cache, ignore_errors=True)
    given, present = before.files(), plugin.every_file()
    signs = [
        f"{name} was changed or removed: put it back as it was"
        for name in given
        if _is_guarded(name) and not _is_same(name, before, plugin)
    ]
    for name in sorted(set(present) - set(given)):
        if (plugin.root / name).is_symlink() or name.endswith(_UNREADABLE):
            signs.append(f"{name} is a link or compiled code: remove it")
        elif _is_guarded(name) and not _is_boundary_test(name):
            signs.append(f"{name} could change what the given tests do: remove it")
        elif name.startswith("src/") and not name.startswith(source.removesuffix("__init__.py")):
            signs.append(f"{name} is no part of the plugin, and would not be judged: remove it")
    if os.path.lexists(plugin.root / ".git") and not os.path.lexists(before.root / ".git"):
        signs.append(".git was not there before: remove it")
    return signs


def _is_guarded(name: str) -> bool:
    return name in _GUARDED or Path(name).parts[0] == "tests"


def _is_boundary_test(name: str) -> bool:
    return Path(name).is_relative_to(boundary.FOLDER) and name.endswith((".c", ".out"))


def _is_same(name: str, before: Folder, plugin: Folder) -> bool:
    try:
        return before.read(name) == plugin.read(name)
    except ToolError:
        return False
