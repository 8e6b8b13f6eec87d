"""Finds and parses Python modules without importing them."""

from __future__ import annotations

import ast
import re
import sys
import warnings
from importlib.machinery import ModuleSpec

# Code with any of these may have names, or find modules, that its text does not show.
_MAKES_NAMES = re.compile(
    r"\b(globals|locals|vars|setattr|exec|eval|__getattr__|__dict__|__class__|modules)\b"
    r"|import\s*\*"
)
_BENDS_IMPORTS = re.compile(
    r"\bsys\s*\.\s*path\b|\bfrom\s+sys\s+import|\bimport\s+sys\s+as|\b(modules|meta_path|path_hooks"
    r"|__path__|addsitedir|declare_namespace|importlib|setuptools|exec|__import__)\b"
)


class _WithoutProse(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return ast.copy_location(ast.Pass(), node) if isinstance(node.value, ast.Constant) else node


class Source:
    """A module. It has no `tree` if it is compiled, is only a folder, or has a `fault`.

    `text` is its code, without comments and docstrings.
    """

    def __init__(self, spec: ModuleSpec) -> None:
        self.name = spec.name
        self.folders = spec.submodule_search_locations
        self.path = spec.origin if spec.has_location and spec.origin else ""
        self.text = ""
        self.tree: ast.Module | None = None
        self.fault = ""
        if self.path.endswith(".py"):
            self._parse(spec)

    @property
    def package(self) -> str:
        return self.name if self.folders is not None else self.name.rpartition(".")[0]

    @property
    def shows_all_names(self) -> bool:
        return self.tree is not None and not _MAKES_NAMES.search(self.text)

    @property
    def may_bend_imports(self) -> bool:
        if self.tree is None:
            return bool(self.path) and not self.fault
        return _BENDS_IMPORTS.search(self.text) is not None

    def mentions(self, name: str) -> int:
        return len(re.findall(rf"\b{re.escape(name)}\b", self.text))

    def _parse(self, spec: ModuleSpec) -> None:
        try:
            saved = spec.loader.get_data(self.path)  # type: ignore[union-attr]
            with warnings.catch_warnings(action="ignore"):
                # Only the compiler finds some errors, such as a `return` outside a function.
                compile(saved, self.path, "exec", dont_inherit=True)
                self.tree = ast.parse(saved)
            self.text = ast.unparse(_WithoutProse().visit(self.tree))
        except SyntaxError as error:
            self.fault = f"{self.path}:{error.lineno or 1}: syntax error: {error.msg}"
        except ValueError as error:
            self.fault = f"{self.path}: {error}"
        except OSError as error:
            self.fault = f"cannot read {self.path}: {error.strerror}"


class Modules:
    def __init__(self) -> None:
        self._found: dict[str, Source | None] = {}

    def find(self, name: str) -> Source | None:
        """None if it is not there, as long as no code changes how modules are found."""
        if name not in self._found:
            spec = self._spec(name)
            self._found[name] = None if spec is None else Source(spec)
        return self._found[name]

    def _spec(self, name: str) -> ModuleSpec | None:
        loaded = sys.modules.get(name)
        if loaded is not None:
            return getattr(loaded, "__spec__", None) or ModuleSpec(name, None)
        parent_name = name.rpartition(".")[0]
        parent = self.find(parent_name) if parent_name else None
        if parent_name and (parent is None or parent.folders is None):
            return None
        folders = None if parent is None else list(parent.folders or ())
        for finder in sys.meta_path:
            try:
                spec = finder.find_spec(name, folders)
            except KeyError:
                # A folder without __init__.py wants its parent imported, unless it has none.
                spec = finder.find_spec(name.rpartition(".")[2], folders)
                assert spec is not None
                spec.name = name
                spec.submodule_search_locations = list(spec.submodule_search_locations or ())
            if spec is not None:
                return spec
        return None
