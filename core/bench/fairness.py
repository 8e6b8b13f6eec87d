"""Compiled Python is several times as fast as interpreted, which says nothing of an algorithm."""

from __future__ import annotations

import importlib.util
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from c89.contracts import regalloc
from c89.core.bench.plan import Side
from c89.core.bench.sides import options_of, players
from c89.core.driver.build import selection_of
from c89.core.external.selectors import command_of, main_file
from c89.core.host.discovery import PluginInfo

Footing = Literal["as-installed", "interpreted", "unequal"]
"""How plugins are run to be timed. It is unequal if a compiled one is not c89's to interpret."""


def find_footing(sides: Sequence[Side], roles: Sequence[str]) -> Footing:
    selections = [selection_of(options_of(side)) for side in sides]
    plugins = {plugin for each in selections for role in roles for plugin in players(each, role)}
    compiled = {plugin for plugin in plugins if _has_native_code(plugin)}
    if not compiled or compiled == plugins or len(sides) < 2:
        return "as-installed"
    return "interpreted" if all(plugin.is_builtin for plugin in compiled) else "unequal"


def is_compiled() -> bool:
    return not str(regalloc.__file__).endswith(".py")


def _has_native_code(plugin: PluginInfo) -> bool:
    """Found without importing it."""
    if plugin.is_builtin:
        return is_compiled()
    if plugin.is_program and not plugin.is_confined:
        return _is_machine_code(main_file(command_of(plugin.target)))
    if not plugin.distribution:
        return False
    package = plugin.target.partition(":")[0].partition(".")[0].strip()
    specification = importlib.util.find_spec(package) if package else None
    if specification is None:
        return False
    folders = specification.submodule_search_locations or ()
    has_extension = any(any(Path(folder).rglob("*.so")) for folder in folders)
    return has_extension or (specification.origin or "").endswith(".so")


def _is_machine_code(path: str) -> bool:
    """A script must be readable to be run."""
    try:
        with open(path, "rb") as file:
            return file.read(4) == b"\x7fELF"
    except OSError:
        return True
