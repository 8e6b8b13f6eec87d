"""`c89 plugins list`."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from c89.core.driver.interrupts import signals_as_exceptions
from c89.core.driver.streams import print_bytes
from c89.core.errors import UsageError
from c89.core.host.discovery import PluginInfo
from c89.core.host.pass_table import PASSES_AT_LEVEL
from c89.core.host.selection import DEFAULTS, DEFAULTS_AT_O2

if TYPE_CHECKING:
    from c89.core.listing.entries import Entry

_HEADINGS = ("plugin", "roles", "contract", "default at", "version", "origin")


def list_plugins(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    load: Annotated[
        bool, typer.Option("--load", help="Also import each outside plugin, in a child process.")
    ] = False,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="With --load, each import's time limit.")
    ] = 20.0,
) -> None:
    """List the installed plugins.

    It says why a broken one is broken, and imports none without --load.
    """
    from c89.core.listing.entries import list_entries

    if not 0 < timeout < math.inf:
        raise UsageError(f"--timeout must be a number above 0, not {timeout}")
    entries = list_entries()
    if load:
        from c89.core.listing.loading import load_apart

        with signals_as_exceptions():
            for entry in entries:
                if not entry.plugin.is_builtin:
                    load_apart(entry, timeout)
    if as_json:
        text = json.dumps([_describe(entry) for entry in entries], indent=1)
    else:
        text = "\n".join(_table(entries))
    print_bytes(f"{text}\n".encode(errors="backslashreplace"))


def _table(entries: list[Entry]) -> Iterator[str]:
    """No cell is cut short or folded, so that a path can be copied and a name searched for."""
    rows = [_HEADINGS, *map(_cells, entries)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row, faults in zip(rows, [[], *(entry.faults for entry in entries)]):
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
        yield from (f"  broken: {' '.join(fault.split())}" for fault in faults)


def _cells(entry: Entry) -> tuple[str, ...]:
    plugin = entry.plugin
    versions = dict.fromkeys(
        "?" if each is None else str(each) for each in entry.contracts.values()
    )
    origin = "built in" if plugin.is_builtin else f"{plugin.distribution}, {entry.location}"
    return (
        plugin.name,
        ", ".join(plugin.roles),
        ", ".join(versions),
        " ".join(f"-O{level}" for level in _default_levels(plugin)),
        entry.version,
        origin + " (loads)" * entry.was_loaded,
    )


def _describe(entry: Entry) -> dict[str, object]:
    plugin = entry.plugin
    return {
        "name": plugin.name,
        "roles": plugin.roles,
        "default_at": _default_levels(plugin),
        "builtin": plugin.is_builtin,
        "distribution": plugin.distribution,
        "version": entry.version,
        "location": entry.location or None,
        "contract_versions": entry.contracts,
        "broken": entry.faults,
        "loaded": entry.was_loaded,
    }


def _default_levels(plugin: PluginInfo) -> list[int]:
    return [
        level
        for level, passes in PASSES_AT_LEVEL.items()
        if plugin.is_builtin
        and plugin.name in (*passes, *(DEFAULTS_AT_O2 if level >= 2 else DEFAULTS).values())
    ]
