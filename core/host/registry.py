"""Imports plugins on first use, and registers them with pluggy. Programs are started instead."""

from __future__ import annotations

import contextlib
import importlib
import sys
from collections.abc import Callable
from types import FunctionType, MethodType, ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

import pluggy

from c89.contracts.features import ASSUMED_FEATURES, FEATURES
from c89.contracts.hooks import PROJECT, Hooks
from c89.contracts.roles import ROLES, Role
from c89.core.errors import InternalError, PluginError, PluginFault, UsageError
from c89.core.host.discovery import PluginInfo
from c89.core.host.selection import Selection
from c89.core.host.unwinding import Abandoned

if TYPE_CHECKING:
    from c89.core.external.program import Program

_ROUTINES = (FunctionType, MethodType)


class Outside(Protocol):
    """A plugin in another process. `answer` is the hook of each of its `roles`."""

    roles: list[str]

    def answer(self, request: Any, host: Any) -> object: ...


class Plugin:
    """A loaded plugin. The answers of one that `is_trusted` are checked only under `--check`."""

    def __init__(self, info: PluginInfo, module: object) -> None:
        self.name = info.name
        self.module = module
        self.program: Outside | None = None
        self.is_trusted = info.is_trusted
        self.is_agent = info.is_agent
        handled = FEATURES if info.is_builtin else getattr(module, "features", ASSUMED_FEATURES)
        self.missing_features = [feature for feature in FEATURES if feature not in handled]
        declared = getattr(module, "options", {})
        if not isinstance(declared, dict) or not all(
            isinstance(text, str) for entry in declared.items() for text in entry
        ):
            raise TypeError("`options` must be a dictionary of strings")
        self.options: dict[str, str] = dict(declared)
        self.callers: dict[str, Callable[..., Any]] = {}

    def configure(self, given_options: dict[str, str]) -> None:
        for key in given_options:
            if key not in self.options:
                choices = ", ".join(self.options) or "(it has none)"
                raise UsageError(f"'{self.name}' has no option '{key}'; its options are: {choices}")
        self.options.update(given_options)

    def failure(self, text: str) -> PluginError:
        return InternalError(text) if self.is_trusted else PluginError(text)


class _Manager(pluggy.PluginManager):
    """Spares pluggy its slow look at each name that cannot be a hook."""

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        if isinstance(plugin, ModuleType) and not isinstance(vars(plugin).get(name), _ROUTINES):
            return None
        return super().parse_hookimpl_opts(plugin, name)

    def parse_hookspec_opts(self, module_or_class: Any, name: str) -> pluggy.HookspecOpts | None:
        if not name.startswith(PROJECT):
            return None
        return super().parse_hookspec_opts(module_or_class, name)


class Registry:
    # In the whole process.
    has_loaded_outsider: ClassVar[bool] = False

    def __init__(
        self, selection: Selection, reach: Callable[[PluginInfo], Outside] | None = None
    ) -> None:
        """`reach` finds a remote plugin."""
        self._selection = selection
        self._reach = reach
        self._manager = _Manager(PROJECT)
        self._manager.add_hookspecs(Hooks)
        self._loaded: dict[tuple[str, str], Plugin] = {}
        self._failures: dict[tuple[str, str], PluginError] = {}
        self._programs: list[Program] = []
        self._is_closed = False
        try:
            for info in selection.configured():
                # A misspelt option is refused at once. A broken plugin fails when it is needed.
                with contextlib.suppress(PluginError):
                    if not info.is_remote:
                        self.load(info)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """End the programs, and start no more. Another thread may still be using them."""
        self._is_closed = True
        with contextlib.ExitStack() as each_in_turn:
            for program in self._programs:
                each_in_turn.callback(program.close)

    def load(self, info: PluginInfo) -> Plugin:
        key = (info.name, info.target)
        if key in self._failures:
            raise self._failures[key]
        if key not in self._loaded:
            try:
                is_outside = info.is_program or info.is_remote
                plugin = self._start(info) if is_outside else self._register(info)
            except Abandoned as abandoned:
                raise abandoned.error from None
            except (Exception, SystemExit) as error:
                kind = InternalError if info.is_builtin else PluginError
                why = describe_exception(error)
                self._failures[key] = kind(f"plugin '{info.name}' cannot be loaded: {why}")
                raise self._failures[key] from error
            # An agent's options are for the runtime that serves it.
            plugin.configure({} if info.plays_agent else self._selection.options_of(info))
            self._loaded[key] = plugin
        return self._loaded[key]

    def caller(self, plugin: Plugin, role: Role) -> Callable[..., Any]:
        """The role's hook, narrowed to this plugin."""
        caller = plugin.callers.get(role.name)
        if caller is None and plugin.program is not None:
            if role.name not in plugin.program.roles:
                raise plugin.failure(f"plugin '{plugin.name}' has no {role.name} in its `roles`")
            caller = plugin.callers[role.name] = plugin.program.answer
        if caller is None:
            implementers = self._implementers(role)
            if plugin.module not in implementers:
                raise plugin.failure(
                    f"plugin '{plugin.name}' has no function c89_{role.name} marked @hookimpl"
                )
            others = [module for module in implementers if module is not plugin.module]
            name = f"c89_{role.name}"
            # A narrowed hook filters its implementations anew on each call.
            caller = (
                self._manager.subset_hook_caller(name, others)
                if others
                else getattr(self._manager.hook, name)
            )
            plugin.callers[role.name] = caller
        return caller

    def pass_role(self, plugin: Plugin) -> Role:
        """Which of the kinds of pass a plugin is."""
        kinds = [role for role in ROLES.values() if role.kind == "pass"]
        implemented = [role for role in kinds if self._plays(plugin, role)]
        if len(implemented) != 1:
            prefix = "c89_" if plugin.program is None else ""
            hooks = ", ".join(prefix + role.name for role in kinds)
            raise plugin.failure(f"pass '{plugin.name}' must implement exactly one of: {hooks}")
        return implemented[0]

    def _plays(self, plugin: Plugin, role: Role) -> bool:
        if plugin.program is not None:
            return role.name in plugin.program.roles
        return plugin.module in self._implementers(role)

    def _implementers(self, role: Role) -> list[object]:
        hook: pluggy.HookCaller = getattr(self._manager.hook, f"c89_{role.name}")
        return [implementation.plugin for implementation in hook.get_hookimpls()]

    def _start(self, info: PluginInfo) -> Plugin:
        Registry.has_loaded_outsider = True
        program = self._reach(info) if info.is_remote and self._reach else self._run(info)
        plugin = Plugin(info, program)
        plugin.program = program
        return plugin

    def _run(self, info: PluginInfo) -> Program:
        from c89.core.external.program import Program

        program = Program(info, self._selection.timeout)
        self._programs.append(program)
        if self._is_closed:
            program.close()
        program.start()
        return program

    def _register(self, info: PluginInfo) -> Plugin:
        Registry.has_loaded_outsider |= not info.is_builtin
        module = (
            _import_entry_point(info.target) if info.distribution else _import_file(info.target)
        )
        if not info.is_builtin:
            _check_versions(module)
        # A narrowed hook leaves out only the plugins that it knew of, and a registration that fails
        # may leave some of its hooks behind.
        for plugin in self._loaded.values():
            plugin.callers.clear()
        if not self._manager.is_registered(module):
            self._manager.register(module, f"{info.name}:{info.target}")
        return Plugin(info, module)


def describe_exception(error: BaseException) -> str:
    if isinstance(error, PluginFault):
        return str(error)
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__


def _check_versions(module: object) -> None:
    """Comes before pluggy sees the hooks, whose parameters may be those of another version."""
    from c89.core.host.versions import mismatch

    played = [role for role in ROLES if hasattr(module, f"c89_{role}")]
    reason = mismatch(getattr(module, "contract_versions", {}), played)
    if reason is not None:
        raise PluginFault(reason)


def _import_entry_point(target: str) -> object:
    module, _, attributes = target.partition(":")
    found: object = importlib.import_module(module.strip())
    for attribute in filter(None, attributes.strip().split(".")):
        found = getattr(found, attribute)
    return found() if isinstance(found, type) else found


def _import_file(path: str) -> object:
    import importlib.util

    name = "c89_plugin_file" + path.removesuffix(".py").replace("/", "_").replace(".", "_")
    specification = importlib.util.spec_from_file_location(name, path)
    assert specification is not None and specification.loader is not None
    module = importlib.util.module_from_spec(specification)
    sys.modules[name] = module
    specification.loader.exec_module(module)
    return module
