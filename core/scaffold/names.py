"""Which names a new plugin may have. It is also the name of a folder, a package and a module."""

from __future__ import annotations

import importlib.metadata
import keyword
import pkgutil
import re
import sys

from packaging.utils import canonicalize_name

from c89.contracts.roles import ROLES
from c89.core.errors import UsageError
from c89.core.host.discovery import installed_plugins
from c89.core.host.selection import PASS

_VALID = re.compile(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*")
# It is part of file names, which have at most 255 bytes, and of the tests' lines.
_LONGEST = 64
# A plugin is built, tested or run with these, though they may not be installed yet.
_TOOLS = frozenset("editables hatchling llvmlite mypy pip pytest ruff setuptools wheel".split())


def module_of(name: str) -> str:
    return canonicalize_name(name).replace("-", "_")


def require_usable(name: str) -> None:
    if not _VALID.fullmatch(name):
        raise UsageError(
            f"{name!r} cannot name a plugin: start with a letter, and use only ASCII letters and "
            "digits, with a single - or _ between words"
        )
    if len(name) > _LONGEST:
        raise UsageError(f"a plugin's name has at most {_LONGEST} characters")
    module = module_of(name)
    owner = _owner_of(module)
    if owner is not None:
        subject = f"'{name}'" if name == module else f"'{name}' is '{module}' to Python, which"
        raise UsageError(f"{subject} is {owner}: choose another name, such as my_{module}")


def _owner_of(module: str) -> str | None:
    """What has the name already."""
    if keyword.iskeyword(module):
        return "a Python keyword"
    if module == PASS or module in ROLES:
        return "the name of a role"
    if module == "default":
        return "what --passes calls the level's own passes"
    if module in sys.stdlib_module_names:
        return "a module of the standard library"
    for plugin in installed_plugins():
        if module_of(plugin.name) == module:
            if plugin.is_builtin:
                return "a built-in plugin"
            return f"a plugin of the installed package {plugin.distribution}"
    if module in _TOOLS:
        return "a tool that plugins are made with"
    if any(importlib.metadata.distributions(name=module)):
        return "an installed package, which pip would replace"
    # This lists no bare folder, which could not hide an installed module.
    if any(found.name == module for found in pkgutil.iter_modules(filter(None, sys.path))):
        return "an installed module"
    return None
