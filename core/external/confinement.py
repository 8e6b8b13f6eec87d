"""A sandbox with Python in it, for code that nobody has read.

It holds the system's programs, the standard library, and the parts of c89 that a plugin may import.
The built-in plugins, the checkers and the conformance kit are not there, so nothing inside can
borrow from them or change them.
"""

from __future__ import annotations

import importlib.util
import os
import sys
from collections.abc import Sequence

import c89
from c89.core.errors import PluginFault
from c89.core.verify.sandbox import SYSTEM, Sandbox, find_sandbox

NO_SANDBOX = "bubblewrap is missing or does not work here"
SERVING = "c89.core.external.serving"

# Address space, of which a deep stack alone takes 1 GiB.
_MEMORY_KILOBYTES = 4 << 20
_LARGEST_FILE_BLOCKS = 1 << 19
_LIBRARY = "/c89/lib"
_PROGRAMS = "/c89/bin"
_SHOWN = (
    "__init__.py __pycache__ contracts core/__init__.py core/__pycache__ core/errors.py "
    "core/records.py core/kit core/host core/external"
).split()
_COVERED = ("contracts/checkers", "core/kit/verifying")
_DEPENDENCIES = ("msgspec", "pluggy", "rapidfuzz")
_ENVIRONMENT = {
    "PATH": f"{_PROGRAMS}:/usr/bin:/bin",
    "LC_ALL": "C.UTF-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    # The compiled build has the built-ins in one library with the contracts.
    "C89_PURE": "1",
}


def confined(
    sandbox: Sandbox, mounts: Sequence[str], command: Sequence[str], python_path: str = ""
) -> list[str]:
    """The words that run `command` there. `mounts` are further arguments for bubblewrap."""
    environment = {**_ENVIRONMENT, "PYTHONPATH": f"{_LIBRARY}:{python_path}".rstrip(":")}
    if "PYTHONHASHSEED" in os.environ:
        environment["PYTHONHASHSEED"] = os.environ["PYTHONHASHSEED"]
    # bubblewrap itself must have no keys either: its first process can be read from inside.
    cleared = ["/usr/bin/env", "-i", *(f"{name}={value}" for name, value in environment.items())]
    fixed = ["--remount-ro", "/dev", "--remount-ro", "/"]
    return limited([*cleared, *sandbox.prefix, *_python_mounts(), *mounts, *fixed, *command])


def limited(command: Sequence[str]) -> list[str]:
    """A limit that is already lower stays."""
    limits = f"ulimit -c 0; ulimit -v {_MEMORY_KILOBYTES}; ulimit -f {_LARGEST_FILE_BLOCKS}"
    return ["/bin/sh", "-c", f'{{ {limits}; }} 2>/dev/null; exec "$@"', "sh", *command]


def plugin_command(path: str) -> list[str]:
    """Runs the plugin in this file or package, which is all of the user's that it can see."""
    sandbox = find_sandbox()
    if sandbox is None:
        raise PluginFault(f"it is to be confined, but {NO_SANDBOX}")
    inside = f"/plugin/{os.path.basename(path)}"
    command = [f"{_PROGRAMS}/python", "-S", "-P", "-m", SERVING, inside, "--new-session"]
    return confined(sandbox, ["--ro-bind", path, inside], command)


def _python_mounts() -> list[str]:
    # Outside its virtual environment, the interpreter sees none of the installed packages.
    python, package = os.path.realpath(sys.executable), c89.__path__[0]
    libraries = {os.path.realpath(f"{sys.base_prefix}/{name}") for name in ("lib", sys.platlibdir)}
    visible = [path for path in (python, *sorted(libraries)) if not _is_under(path, SYSTEM)]
    words = [word for path in visible for word in ("--ro-bind-try", path, path)]
    for name in ("python", "python3"):
        words += ["--symlink", python, f"{_PROGRAMS}/{name}"]
    for name in _SHOWN:
        words += ["--ro-bind-try", f"{package}/{name}", f"{_LIBRARY}/c89/{name}"]
    for name in _DEPENDENCIES:
        found = importlib.util.find_spec(name)
        assert found is not None and found.origin is not None
        words += ["--ro-bind", os.path.dirname(found.origin), f"{_LIBRARY}/{name}"]
    # c89 may itself be installed in one of the folders that are shown.
    homes = {os.path.realpath(f"{package}/{name}/..") for name in ("", "plugins")}
    installed = [
        path
        for home in sorted(homes)
        for path in (f"{home}/{name}" for name in ("c89", "plugins", "core", "contracts"))
        if _is_under(path, [*SYSTEM, *visible]) and os.path.isdir(path)
    ]
    outermost = [path for path in installed if not _is_under(os.path.dirname(path), installed)]
    for path in (*outermost, *(f"{_LIBRARY}/c89/{name}" for name in _COVERED)):
        words += ["--tmpfs", path, "--remount-ro", path]
    return words


def _is_under(path: str, folders: Sequence[str]) -> bool:
    return any(f"{path}/".startswith(f"{folder}/") for folder in folders)
