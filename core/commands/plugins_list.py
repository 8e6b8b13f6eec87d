"""`c89 plugins list`."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from c89.core.host.discovery import PluginInfo, installed_plugins
from c89.core.host.pass_table import PASSES_AT_LEVEL
from c89.core.host.selection import DEFAULTS, DEFAULTS_AT_O2, PASS, SELECTABLE_ROLES

_ROLE_ORDER = {role: index for index, role in enumerate((*SELECTABLE_ROLES, PASS))}


def list_plugins(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the installed plugins, without importing any."""
    plugins = sorted(
        installed_plugins(), key=lambda plugin: _ROLE_ORDER.get(plugin.roles[0], len(_ROLE_ORDER))
    )
    if as_json:
        print(json.dumps([_describe(plugin) for plugin in plugins], indent=1))
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table("plugin", "roles", "default at", "package", box=None, pad_edge=False)
    for plugin in plugins:
        levels = " ".join(f"-O{level}" for level in _default_levels(plugin))
        cells = (
            plugin.name,
            ", ".join(plugin.roles),
            levels,
            f"{plugin.distribution} {plugin.version}",
        )
        table.add_row(*map(Text, cells))
    Console().print(table)


def _describe(plugin: PluginInfo) -> dict[str, object]:
    return {
        "name": plugin.name,
        "roles": plugin.roles,
        "default_at": _default_levels(plugin),
        "builtin": plugin.is_builtin,
        "distribution": plugin.distribution,
        "version": plugin.version,
    }


def _default_levels(plugin: PluginInfo) -> list[int]:
    return [
        level
        for level, passes in PASSES_AT_LEVEL.items()
        if plugin.is_builtin
        and plugin.name in (*passes, *(DEFAULTS_AT_O2 if level >= 2 else DEFAULTS).values())
    ]
