"""What to say when a selector names no installed plugin."""

from __future__ import annotations

import os
import shlex
from collections.abc import Sequence

from c89.core.host.discovery import PluginInfo
from c89.core.kit.spelling import closest


def explain_unknown(
    what: str, name: str, choices: Sequence[PluginInfo], installed: Sequence[PluginInfo]
) -> str:
    """`what` was wanted, as in "lex plugin", and `choices` are those that would have done."""
    return f"unknown {what} '{name}'; {_advice(name, choices, installed)}"


def _advice(name: str, choices: Sequence[PluginInfo], installed: Sequence[PluginInfo]) -> str:
    names = list(dict.fromkeys(plugin.name for plugin in choices))
    listing = f"the choices are: {', '.join(names) or '(none is installed)'}"
    roles = [role for plugin in installed if plugin.name == name for role in plugin.roles]
    if roles:
        return f"it is installed, but for {' and '.join(dict.fromkeys(roles))}; {listing}"
    if name and os.path.isfile(os.path.join(name, "pyproject.toml")):
        return _for_package(name, installed)
    if os.path.isfile("pyproject.toml") and _last_part(os.curdir) == name:
        return _for_package(os.curdir, installed)
    if "/" in name and os.path.isfile(name):
        return f"a Python file's name ends in .py, and a program is named as exec:{name}"
    likely = closest(name, names)
    return f"did you mean '{likely}'?" if likely else listing


def _for_package(folder: str, installed: Sequence[PluginInfo]) -> str:
    name = _last_part(folder)
    if any(plugin.name == name for plugin in installed):
        return f"an installed plugin goes by its name, '{name}', and not by its folder"
    # pip would take a bare name for that of a package to download.
    path = folder if "/" in folder or folder == os.curdir else os.path.join(os.curdir, folder)
    return f"install its package first: python -m pip install -e {shlex.quote(path)}"


def _last_part(folder: str) -> str:
    return os.path.basename(os.path.abspath(folder))
