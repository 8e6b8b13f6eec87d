"""One entry for each installed plugin: where it is from, and what is wrong with it."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Iterator
from importlib import metadata

from c89.contracts.roles import ROLES
from c89.core.host.agent_options import has_extra
from c89.core.host.discovery import PluginInfo, installed_plugins
from c89.core.host.selection import PASS, SELECTABLE_ROLES
from c89.core.host.versions import mismatch
from c89.core.kit.spelling import closest
from c89.core.listing.modules import Modules
from c89.core.listing.sources import UNKNOWN, Reading, kinds_of
from c89.core.verify.tools import LLVM, has_llvmlite

_GROUPS = (*SELECTABLE_ROLES, PASS)


@dataclasses.dataclass
class Entry:
    """`contracts` has the version of each role's contract, or None where only a load can tell."""

    plugin: PluginInfo
    version: str
    location: str = ""
    contracts: dict[str, int | None] = dataclasses.field(default_factory=dict)
    faults: list[str] = dataclasses.field(default_factory=list)
    was_loaded: bool = False

    def state_contracts(self, stated: object, kinds: list[str]) -> None:
        for role in self.plugin.roles:
            given = [
                stated.get(kind, 1) if isinstance(stated, dict) else None
                for kind in kinds_of(role)
                if kind in kinds
            ]
            is_known = given and type(given[0]) is int and given.count(given[0]) == len(given)
            self.contracts[role] = given[0] if is_known else None


def list_entries() -> list[Entry]:
    """In the order of the roles."""
    order = {role: index for index, role in enumerate(_GROUPS)}
    plugins = sorted(installed_plugins(), key=lambda each: order.get(each.roles[0], len(order)))
    modules = Modules()
    return [
        _builtin(plugin) if plugin.is_builtin else _outsider(plugin, plugins, modules)
        for plugin in plugins
    ]


def _builtin(plugin: PluginInfo) -> Entry:
    entry = Entry(plugin, plugin.version)
    entry.state_contracts({role.name: role.version for role in ROLES.values()}, list(ROLES))
    if plugin.name == LLVM and not has_llvmlite():
        entry.faults.append("it needs llvmlite, which comes with c89's extra 'llvm'")
    if plugin.is_agent and not has_extra():
        entry.faults.append("it needs pydantic-ai, which comes with c89's extra 'agent'")
    return entry


def _outsider(plugin: PluginInfo, plugins: list[PluginInfo], modules: Modules) -> Entry:
    entry = Entry(plugin, plugin.version, contracts=dict.fromkeys(plugin.roles))
    entry.faults += [*_unknown_groups(plugin), *_clashes(plugin, plugins)]
    # Metadata and source can be odd in any way, and then simply tell nothing.
    with contextlib.suppress(Exception):
        package = metadata.distribution(plugin.distribution)
        entry.location = str(package.locate_file(""))
        entry.version = plugin.version or package.version or ""
        entry.faults += _unmet(package.requires or [])
    with contextlib.suppress(Exception):
        reading = Reading(plugin, modules)
        entry.location = reading.path or entry.location
        entry.faults += reading.faults
        if reading.stated is not UNKNOWN:
            entry.state_contracts(reading.stated, reading.kinds)
            entry.faults += filter(None, [mismatch(reading.stated, reading.kinds)])
    return entry


def _unknown_groups(plugin: PluginInfo) -> Iterator[str]:
    for role in plugin.roles:
        if role not in _GROUPS:
            likely = PASS if role in ROLES else closest(role, _GROUPS)
            hint = (
                f"did you mean 'c89.{likely}'?"
                if likely
                else "the roles are: " + ", ".join(_GROUPS)
            )
            yield f"its entry point group 'c89.{role}' names no role; {hint}"


def _clashes(plugin: PluginInfo, plugins: list[PluginInfo]) -> Iterator[str]:
    for other in plugins:
        shared = [role for role in other.roles if role in plugin.roles]
        if other is not plugin and other.name == plugin.name and shared:
            yield (
                f"the package {other.distribution} also has a {shared[0]} plugin of this name, "
                "so neither can be chosen: rename or uninstall one"
            )


def _unmet(requirements: list[str]) -> Iterator[str]:
    from packaging.requirements import Requirement

    for requirement in map(Requirement, requirements):
        if requirement.marker is not None and not requirement.marker.evaluate({"extra": ""}):
            continue
        wanted = f"it needs {requirement.name}{requirement.specifier}"
        try:
            version = metadata.version(requirement.name)
        except metadata.PackageNotFoundError:
            yield f"{wanted}, which is not installed"
            continue
        if not requirement.specifier.contains(version, prereleases=True):
            yield f"{wanted}, but {version} is installed"
