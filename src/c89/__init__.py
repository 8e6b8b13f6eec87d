"""c89: a C89 compiler whose every phase is a plugin.

Public, and kept working: the names here, `c89.contracts`, `c89.core.kit`, the command line and the
JSON forms. The rest is internal.
"""

import importlib
import os
import sys
from importlib import machinery
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from c89.core.driver.build import Result, build
    from c89.core.driver.main import main
    from c89.core.driver.options import Options
    from c89.core.driver.running import run
    from c89.core.errors import CompileError, Error, PluginError, ToolError, UsageError
    from c89.core.host.discovery import PluginInfo, installed_plugins
    from c89.core.host.messages import Message
    from c89.core.host.stats import Usage
    from c89.core.schemas import schema

__all__ = [
    "CompileError",
    "Error",
    "Message",
    "Options",
    "PluginError",
    "PluginInfo",
    "Result",
    "ToolError",
    "Usage",
    "UsageError",
    "build",
    "installed_plugins",
    "main",
    "run",
    "schema",
]

# Imported on first use, so that a plugin's `import c89.contracts` does not load the driver.
_HOMES = {
    "driver.build": ("Result", "build"),
    "driver.main": ("main",),
    "driver.options": ("Options",),
    "driver.running": ("run",),
    "errors": ("CompileError", "Error", "PluginError", "ToolError", "UsageError"),
    "host.discovery": ("PluginInfo", "installed_plugins"),
    "host.messages": ("Message",),
    "host.stats": ("Usage",),
    "schemas": ("schema",),
}


def _public(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"c89.core.{module}"), name)
    raise AttributeError(f"module 'c89' has no attribute '{name}'")


def _source_only_finder(folder: str) -> machinery.FileFinder:
    """A path hook that hides this package's compiled modules."""
    if not (folder + os.sep).startswith(os.path.dirname(__file__) + os.sep):
        raise ImportError(folder)
    return machinery.FileFinder(folder, (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES))


if not TYPE_CHECKING:
    # Hidden from type checkers, which would take any misspelt name for one of these.
    __getattr__ = _public

if os.environ.get("C89_PURE", "0") not in ("", "0"):
    sys.path_hooks.insert(0, _source_only_finder)
