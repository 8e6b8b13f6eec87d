"""What a plugin's source shows without being run.

Only a module's own unconditional statements are sure to run, so only they are judged. The imports
among them are followed through the plugin's package.
"""

from __future__ import annotations

import ast
import importlib.util
import sys
from collections.abc import Iterator

from c89.contracts.roles import ROLES
from c89.core.host.discovery import PluginInfo
from c89.core.host.selection import PASS
from c89.core.listing.modules import Modules, Source

UNKNOWN = object()

_VERSIONS = "contract_versions"
_OWN_PACKAGE = "c89"


def kinds_of(role: str) -> list[str]:
    """The contracts that an entry point group stands for."""
    if role == PASS:
        return [each.name for each in ROLES.values() if each.kind == PASS]
    return [role] if role in ROLES else []


class _Fault(Exception):
    """Importing the plugin is sure to fail."""


class Reading:
    """`stated` is the plugin's `contract_versions`, or UNKNOWN. `path` is its module's file."""

    def __init__(self, plugin: PluginInfo, modules: Modules) -> None:
        self.path = ""
        self.stated: object = UNKNOWN
        self.kinds = [kind for role in plugin.roles for kind in kinds_of(role)]
        self.faults: list[str] = []
        self._plugin = plugin
        self._modules = modules
        module, _, attribute = (part.strip() for part in plugin.target.partition(":"))
        self._top = module.partition(".")[0]
        self._read: dict[str, Source] = {}
        try:
            source = self._import(module, "its entry point names")
            if source is not None:
                self.path = source.path
                self._examine(source, attribute)
        except _Fault as fault:
            self.faults.append(str(fault))

    def _import(self, name: str, asker: str) -> Source | None:
        """The module, after each package above it; or None if there is no telling."""
        parts = name.split(".")
        if parts[0] in sys.stdlib_module_names:
            return None
        source = None
        for count in range(1, len(parts) + 1):
            step = ".".join(parts[:count])
            source = self._modules.find(step) if all(parts) else None
            if source is None:
                if any(each.may_bend_imports for each in self._read.values()):
                    return None
                raise _Fault(f"{asker} the module '{step}', which cannot be found")
            if parts[0] == _OWN_PACKAGE or step in self._read:
                continue
            self._read[step] = source
            if parts[0] != self._top:
                # What lies within another package is that package's affair.
                return None
            self.path = self.path or source.path
            self._run_through(source)
        return source

    def _run_through(self, source: Source) -> None:
        if source.fault:
            raise _Fault(source.fault)
        for statement in source.tree.body if source.tree is not None else ():
            where = f"{source.path}:{statement.lineno}"
            if isinstance(statement, ast.Raise):
                raise _Fault(f"{where} always fails: {ast.unparse(statement)}")
            if isinstance(statement, ast.Import):
                for alias in statement.names:
                    self._import(alias.name, f"{where} imports")
            elif isinstance(statement, ast.ImportFrom):
                self._import_names(source, statement, where)

    def _import_names(self, source: Source, statement: ast.ImportFrom, where: str) -> None:
        relative = "." * statement.level + (statement.module or "")
        try:
            name = importlib.util.resolve_name(relative, source.package)
        except ImportError as error:
            raise _Fault(f"{where}: {error}") from None
        home = self._import(name, f"{where} imports")
        for alias in statement.names if home is not None else ():
            assert home is not None
            if alias.name == "*" or alias.name.startswith("__") or self._binds(home, alias.name):
                continue
            if self._modules.find(f"{name}.{alias.name}") is not None:
                self._import(f"{name}.{alias.name}", f"{where} imports")
            elif (
                home.shows_all_names and not home.may_bend_imports and not home.mentions(alias.name)
            ):
                raise _Fault(f"{where} imports '{alias.name}', which '{name}' does not have")

    def _binds(self, source: Source, name: str) -> bool:
        """Whether the name is the module's own, and so hides any submodule."""
        return any(name in _bound_by(each) for each in (source.tree.body if source.tree else ()))

    def _examine(self, source: Source, attribute: str) -> None:
        if source.tree is None or not source.shows_all_names:
            return
        body = source.tree.body
        if attribute:
            first = attribute.partition(".")[0]
            if not any(each.mentions(first) for each in self._read.values()):
                raise _Fault(f"its entry point names '{first}', which {source.path} does not have")
            holder = _plain_class(source, attribute)
            if holder is None:
                return
            body = holder.body
        self.stated = self._stated(source, body)
        if not any(each.mentions("specname") for each in self._read.values()):
            self.faults += self._missing_hooks(source, body)

    def _stated(self, source: Source, body: list[ast.stmt]) -> object:
        mentions = source.mentions(_VERSIONS)
        for statement in body if mentions == 1 else ():
            if isinstance(statement, ast.Assign | ast.AnnAssign) and _VERSIONS in _bound_by(
                statement
            ):
                try:
                    return ast.literal_eval(statement.value or "")
                except (ValueError, TypeError, SyntaxError):
                    break
        return UNKNOWN if mentions else {}

    def _missing_hooks(self, source: Source, body: list[ast.stmt]) -> Iterator[str]:
        bare = [
            each.name
            for each in body
            if isinstance(each, ast.FunctionDef) and not each.decorator_list
        ]
        for role in self._plugin.roles:
            hooks = {f"c89_{kind}": kind for kind in kinds_of(role)}
            counts = {
                hook: sum(each.mentions(hook) for each in self._read.values()) for hook in hooks
            }
            named = [hook for hook in hooks if counts[hook]]
            if named:
                self.kinds = [kind for kind in self.kinds if counts.get(f"c89_{kind}", 1)]
            if hooks and not named:
                yield f"it is registered for {role}, but has no function {' or '.join(hooks)}"
            elif len(named) == 1 and named[0] in bare and counts[named[0]] == 1:
                yield f"its function {named[0]} in {source.path} is not marked @hookimpl"


def _bound_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        return [target.id for target in targets if isinstance(target, ast.Name)]
    return []


def _plain_class(source: Source, name: str) -> ast.ClassDef | None:
    """The class, if its body is all there is to it."""
    assert source.tree is not None
    for each in source.tree.body if source.mentions(name) == 1 else ():
        if isinstance(each, ast.ClassDef) and each.name == name:
            is_plain = not (each.bases or each.keywords or each.decorator_list)
            return each if is_plain and not source.mentions("__new__") else None
    return None
