"""A hash of all that decides what c89 makes of a source, beside the flags. No plugin is imported.

It is the same wherever c89 is installed, and for the compiled and the pure build.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
from collections.abc import Iterator

from c89.core.driver.build import selection_of
from c89.core.driver.options import Options
from c89.core.driver.toolchain import HOME
from c89.core.errors import ToolError
from c89.core.host.discovery import CONFINED_PREFIX, PluginInfo
from c89.core.host.selection import PASS, SELECTABLE_ROLES

_PACKAGE = os.path.dirname(os.path.dirname(HOME))
_OWN_FOLDERS = ("contracts", "core", "plugins")
_OWN_SUFFIXES = (".py", ".h", ".s")


def fingerprint(options: Options) -> str:
    digest = hashlib.sha256()
    try:
        for part in _parts(options):
            data = os.fsencode(part)
            digest.update(len(data).to_bytes(8, "little") + data)
    except OSError as error:
        raise ToolError(f"cannot read '{error.filename}': {error.strerror}") from None
    return digest.hexdigest()


def _parts(options: Options) -> Iterator[str | bytes]:
    for folder in _OWN_FOLDERS:
        yield from _contents(os.path.join(_PACKAGE, folder), _OWN_SUFFIXES)
    selection = selection_of(options)
    roles = [role for role in SELECTABLE_ROLES if role != "verify" and not selection.is_idle(role)]
    players = [(role, selection.candidates(role)[0]) for role in roles]
    for role, plugin in players + [(PASS, plugin) for plugin in selection.passes]:
        yield from (role, plugin.name, plugin.distribution, plugin.version)
        if plugin.is_program and not plugin.is_confined:
            yield from _program_parts(plugin)
            continue
        for path in _code_of(plugin):
            yield from _contents(path, ("",))
    for plugin in sorted(selection.configured(), key=lambda plugin: plugin.name):
        yield repr((plugin.name, sorted(selection.options_of(plugin).items())))
    yield f"fallback={options.fallback}"


def _program_parts(plugin: PluginInfo) -> Iterator[str | bytes]:
    """A word that names a file counts by the file's contents, wherever that lies."""
    from c89.core.external.selectors import command_of

    program, *arguments = command_of(plugin.target)
    for word in (shutil.which(program) or program, *arguments):
        yield from _contents(word, ("",)) if os.path.isfile(word) else (word,)


def _code_of(plugin: PluginInfo) -> list[str]:
    """An outsider's file, or its whole top-level package: an editable one keeps its version."""
    if plugin.is_builtin:
        return []
    if not plugin.distribution:
        return [plugin.target.removeprefix(CONFINED_PREFIX)]
    found = importlib.util.find_spec(plugin.target.partition(":")[0].partition(".")[0].strip())
    if found is None:
        return []
    return list(found.submodule_search_locations or filter(None, [found.origin]))


def _contents(path: str, suffixes: tuple[str, ...]) -> Iterator[str | bytes]:
    """The base name and the bytes of a file, or of each in a folder."""
    name = os.path.basename(path)
    if os.path.isdir(path):
        for entry in sorted(os.listdir(path)):
            if entry != "__pycache__" and not entry.startswith("."):
                yield from _contents(os.path.join(path, entry), suffixes)
    elif name.endswith(suffixes) and os.path.isfile(path):
        with open(path, "rb") as file:
            yield from (name, file.read())
