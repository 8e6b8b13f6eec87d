"""c89: a C89 compiler whose every phase is a plugin.

Public, and kept working: the names here, `c89.contracts`, `c89.core.kit`, the command line and the
JSON forms. The rest is internal.
"""

import _imp
import importlib
import marshal
import os
import sys
from collections.abc import Sequence
from importlib import machinery
from types import CodeType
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

_PACKAGE_ENDING = "/__init__.py"
_BUNDLE = f"{__path__[0]}/bundle.{sys.implementation.cache_tag}"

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


class _BundledLoader(machinery.SourceFileLoader):
    """Takes a module's bytecode from the bundle."""

    def __init__(self, name: str, path: str, bytecode: memoryview) -> None:
        super().__init__(name, path)
        self._bytecode = bytecode

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(self._bytecode)
        # As importlib does for bytecode that was made elsewhere, so that tracebacks find source.
        _imp._fix_co_filename(code, self.path)  # type: ignore[attr-defined]
        return code


class _Finder:
    """Finds this package's modules, without the listing of each folder that Python would make.

    A compiled install also has a bundle: the bytecode of the plain modules that a compile needs, in
    one file (see hatch_build.py). `C89_PURE` hides it and the compiled modules.
    """

    def __init__(self) -> None:
        is_pure = os.environ.get("C89_PURE", "0") not in ("", "0")
        compiled = [] if is_pure else machinery.EXTENSION_SUFFIXES[:1]
        self._endings = [*compiled, ".py", _PACKAGE_ENDING]
        self._bundle = memoryview(b"" if is_pure else _read_bundle())
        # Each module's ending, and where its bytecode starts, counted back from the bundle's end.
        self._index: dict[str, tuple[str, int]] = (
            marshal.loads(self._bundle) if self._bundle else {}
        )

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> machinery.ModuleSpec | None:
        if not path or not name.startswith("c89."):
            return None
        stem = f"{path[0]}/{name.rpartition('.')[2]}"
        if name in self._index:
            ending, start = self._index[name]
            spec = _spec(name, stem, _BundledLoader(name, stem + ending, self._bundle[start:]))
            spec.cached = _BUNDLE
            return spec
        for ending in self._endings:
            if os.access(stem + ending, os.F_OK):
                is_source = ending.endswith(".py")
                loader = machinery.SourceFileLoader if is_source else machinery.ExtensionFileLoader
                return _spec(name, stem, loader(name, stem + ending))
        return None


def _read_bundle() -> bytes:
    try:
        with open(_BUNDLE, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


def _spec(
    name: str, stem: str, loader: machinery.SourceFileLoader | machinery.ExtensionFileLoader
) -> machinery.ModuleSpec:
    spec = machinery.ModuleSpec(name, loader, origin=loader.path)
    spec.has_location = True
    if loader.path.endswith(_PACKAGE_ENDING):
        spec.submodule_search_locations = [stem]
    return spec


if not TYPE_CHECKING:
    # Hidden from type checkers, which would take any misspelt name for one of these.
    __getattr__ = _public

sys.meta_path.insert(0, _Finder())
