"""Which plugins are installed, found without importing any.

A plugin is an entry point in the group `c89.ROLE`, `c89.pass` or `c89.backend`. The files are read
directly, because importing `importlib.metadata` would double the time that a small compile takes.
"""

from __future__ import annotations

import os
import sys

from c89.core.records import record

PROGRAM_PREFIX = "exec:"
CONFINED_PREFIX = "confined:"
REMOTE_PREFIX = "remote:"

_GROUP_PREFIX = "c89."
_OWN_DISTRIBUTION = "c89"


@record(frozen=True)
class PluginInfo:
    """A plugin. `target` is its entry point's value.

    With no `distribution`, it is a file's path, `exec:` and a program's command, `confined:` and
    a path, or `remote:` and a name.
    """

    name: str
    roles: tuple[str, ...]
    target: str
    distribution: str = ""
    version: str = ""

    @property
    def is_builtin(self) -> bool:
        return self.distribution == _OWN_DISTRIBUTION

    @property
    def is_agent(self) -> bool:
        """Whether it is one of the built-ins in which a language model plays a role."""
        return self.name.endswith("_agent") and self.is_builtin

    @property
    def is_trusted(self) -> bool:
        """Whether it is a built-in whose answers are c89's own."""
        return self.is_builtin and not self.is_agent

    @property
    def is_program(self) -> bool:
        return not self.distribution and self.target.startswith((PROGRAM_PREFIX, CONFINED_PREFIX))

    @property
    def is_remote(self) -> bool:
        return not self.distribution and self.target.startswith(REMOTE_PREFIX)

    @property
    def plays_agent(self) -> bool:
        """Whether it is an agent, here or on a worker."""
        return self.is_agent or (self.is_remote and self.name == f"{self.roles[0]}_agent")

    @property
    def is_confined(self) -> bool:
        return not self.distribution and self.target.startswith(CONFINED_PREFIX)


def installed_plugins() -> list[PluginInfo]:
    """Every installed plugin, in the order of `sys.path` and then as declared."""
    plugins: list[PluginInfo] = []
    seen: set[str] = set()
    # "" is the working directory, and nothing is loaded just because it lies there.
    for folder in filter(None, sys.path):
        try:
            names = sorted(os.listdir(folder))
        except OSError:
            continue
        for name in names:
            if not name.endswith((".dist-info", ".egg-info")):
                continue
            distribution, _, version = name.rpartition(".")[0].partition("-")
            if distribution not in seen:
                seen.add(distribution)
                entry_points = _read(os.path.join(folder, name, "entry_points.txt"))
                plugins += _declared(entry_points, distribution, version)
    return plugins


def _read(path: str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read().decode(errors="replace")
    except OSError:
        return ""


def _declared(entry_points: str, distribution: str, version: str) -> list[PluginInfo]:
    roles: dict[tuple[str, str], list[str]] = {}
    group = ""
    for line in entry_points.splitlines() if _GROUP_PREFIX in entry_points else ():
        line = line.strip()
        if line.startswith("["):
            group = line.strip("[]")
        elif group.startswith(_GROUP_PREFIX) and "=" in line and not line.startswith(("#", ";")):
            name, _, value = line.partition("=")
            target = value.partition("[")[0].strip()
            roles.setdefault((name.strip(), target), []).append(group.removeprefix(_GROUP_PREFIX))
    return [
        PluginInfo(name, tuple(provided), target, distribution, version)
        for (name, target), provided in roles.items()
    ]
