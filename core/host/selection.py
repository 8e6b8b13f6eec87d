"""Which plugin plays each role, which passes run, and with what options. Nothing is imported."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence

from c89.contracts.roles import ROLES
from c89.core.errors import UsageError
from c89.core.host import agent_options
from c89.core.host.discovery import (
    CONFINED_PREFIX,
    PROGRAM_PREFIX,
    REMOTE_PREFIX,
    PluginInfo,
    installed_plugins,
)
from c89.core.host.pass_table import PASSES_AT_LEVEL

ENVIRONMENT_VARIABLE = "C89_PLUGINS"
BROKER_VARIABLE = "C89_BROKER"

PASS = "pass"
BACKEND = "backend"
SELECTABLE_ROLES = tuple(role.name for role in ROLES.values() if role.kind != PASS)

_REPLACED_BY_BACKEND = ("regalloc", "isel", "emit")
_LEVELS_OWN_PASSES = "default"
_NO_MARKS = str.maketrans("", "", "_-.")

DEFAULTS = {
    "gate": "gate_std",
    "preprocess": "preprocess_std",
    "lex": "lex_lark",
    "parse": "parse_lark",
    "normalize": "normalize_std",
    "symbols": "symbols_std",
    "typecheck": "typecheck_std",
    "declarator": "declarator_std",
    "consteval": "consteval_std",
    "irgen": "irgen_std",
    "cfg": "cfg_std",
    "regalloc": "regalloc_linear",
    "isel": "x86_asm",
    "emit": "x86_asm",
    "link": "link_ld",
    "verify": "verify_std",
}
"""The built-ins of last resort: none of them ever declines."""

DEFAULTS_AT_O2 = {**DEFAULTS, "regalloc": "regalloc_color"}


class Selection:
    """`plugins` and `passes` are comma-separated lists, as the command line takes them.

    For each role, `plugins` overrides `inherited`, which overrides the default. `timeout` is for
    the plugins that are programs, or remote. `agents` are those that work in this process.
    """

    def __init__(
        self,
        plugins: Sequence[str] = (),
        *,
        level: int = 0,
        inherited: Sequence[str] = (),
        passes: Sequence[str] | None = None,
        options: Mapping[str, str] | None = None,
        timeout: float | None = None,
        broker: str = "",
    ) -> None:
        self.level = level
        self.timeout = timeout
        self.broker = broker
        self._installed = installed_plugins()
        self._defaults = DEFAULTS_AT_O2 if level >= 2 else DEFAULTS
        self._chosen = self._choose(inherited)
        for role, plugin in self._choose(plugins).items():
            for rival in rivals(role):
                self._chosen.pop(rival, None)
            self._chosen[role] = plugin
        self.passes = self._choose_passes([_LEVELS_OWN_PASSES] if passes is None else passes)
        self._options = group_options(options or {})
        self.every_agent = {role: each for role, each in self._chosen.items() if each.plays_agent}
        self.agents = {role: each for role, each in self.every_agent.items() if each.is_agent}
        self.has_remote = any(each.is_remote for each in [*self._chosen.values(), *self.passes])

    @property
    def has_backend(self) -> bool:
        return BACKEND in self._chosen

    def is_all_builtin(self) -> bool:
        """Any other plugin may count on seeing each request in turn."""
        return all(each.is_builtin for each in [*self._chosen.values(), *self.passes])

    def is_idle(self, role: str) -> bool:
        """Whether the role is left out: a backend, or those that a chosen backend replaces."""
        return role in _REPLACED_BY_BACKEND if self.has_backend else role == BACKEND

    def candidates(self, role: str) -> list[PluginInfo]:
        """The role's plugin, and then those that stand in for it."""
        chosen = [self._chosen[role]] if role in self._chosen else []
        if chosen and chosen[0].is_builtin and chosen[0].name == DEFAULTS.get(role):
            return chosen
        return list(dict.fromkeys(chosen + self.defaults(role)))

    def defaults(self, role: str) -> list[PluginInfo]:
        if role not in DEFAULTS:
            return []
        return [
            self.builtin(name) for name in dict.fromkeys((self._defaults[role], DEFAULTS[role]))
        ]

    def options_of(self, plugin: PluginInfo) -> dict[str, str]:
        if plugin.plays_agent:
            return agent_options.options_for(plugin.name, self._options)
        return self._options.get(plugin.name, {})

    def configured(self) -> list[PluginInfo]:
        """The plugins that were given options. An agent's count only if it is chosen."""
        known = [*self._chosen.values(), *self.passes, *self._installed]
        found = list(self.agents.values())
        for name, options in self._options.items():
            plugin = next((plugin for plugin in known if plugin.name == name), None)
            if name == agent_options.EVERY_AGENT or (plugin is not None and plugin.plays_agent):
                agent_options.require_known(options)
            elif plugin is None:
                raise UsageError(f"--plugin-opt: {self._unknown('plugin', name, known)}")
            else:
                found.append(plugin)
        return found

    def builtin(self, name: str) -> PluginInfo:
        for plugin in self._installed:
            if plugin.is_builtin and plugin.name == name:
                return plugin
        raise UsageError(f"the built-in plugin '{name}' is not registered: install c89 again")

    def _choose(self, lists: Sequence[str]) -> dict[str, PluginInfo]:
        chosen: dict[str, PluginInfo] = {}
        for item in split_selectors(lists):
            for role, plugin in self._resolve(item):
                for rival in (role, *rivals(role)):
                    other = chosen.get(rival)
                    if other is not None and (rival != role or other != plugin):
                        contested = rival if role == BACKEND else role
                        raise UsageError(
                            f"both '{other.name}' and '{plugin.name}' would play {contested}; "
                            f"choose one of: {_names(self._providers(contested))}"
                        )
                chosen[role] = plugin
        return chosen

    def _resolve(self, item: str) -> list[tuple[str, PluginInfo]]:
        if item.startswith((PROGRAM_PREFIX, CONFINED_PREFIX)):
            raise UsageError(f"say which role the program plays: --plugins=ROLE={item}")
        if item.startswith(REMOTE_PREFIX):
            raise UsageError(f"say which role it plays on the worker: --plugins=ROLE={item}")
        role, has_role, name = item.partition("=")
        if has_role:
            if role not in SELECTABLE_ROLES:
                raise UsageError(
                    f"unknown role '{role}'; the roles are: {', '.join(SELECTABLE_ROLES)}"
                )
            return [(role, self._provider(role, name))]
        if item == agent_options.EVERY_AGENT:
            return [(role, self._provider(role, item)) for role in DEFAULTS]
        if _is_path(item):
            raise UsageError(f"say which role the file plays: --plugins=ROLE={item}")
        roles = [role for role in SELECTABLE_ROLES if _named(self._providers(role), item)]
        if roles:
            return [(role, self._provider(role, item)) for role in roles]
        if _named(self._providers(PASS), item):
            raise UsageError(
                f"'{item}' is a pass: add it with --passes={_LEVELS_OWN_PASSES},{item}"
            )
        players = [plugin for role in SELECTABLE_ROLES for plugin in self._providers(role)]
        raise UsageError(self._unknown("plugin", item, players))

    def _choose_passes(self, lists: Sequence[str]) -> list[PluginInfo]:
        passes: list[PluginInfo] = []
        for item in split_selectors(lists):
            if item == _LEVELS_OWN_PASSES:
                passes += [self.builtin(name) for name in PASSES_AT_LEVEL[self.level]]
            else:
                passes.append(self._provider(PASS, item))
        return passes

    def _providers(self, role: str) -> list[PluginInfo]:
        return [plugin for plugin in self._installed if role in plugin.roles]

    def _provider(self, role: str, name: str) -> PluginInfo:
        if name.startswith(PROGRAM_PREFIX):
            from c89.core.external.selectors import find_program

            return find_program(role, name)
        if name.startswith(CONFINED_PREFIX):
            from c89.core.external.selectors import find_confined

            return find_confined(role, name)
        if name.startswith(REMOTE_PREFIX):
            return self._remote(role, name.removeprefix(REMOTE_PREFIX))
        if _is_path(name):
            if not os.path.isfile(name):
                raise UsageError(f"there is no plugin file '{name}'")
            path = os.path.abspath(name)
            stem = os.path.basename(path.removesuffix("/__init__.py").removesuffix(".py"))
            return PluginInfo(stem, (role,), path)
        if name == agent_options.EVERY_AGENT and role in DEFAULTS:
            return self.builtin(agent_options.agent_name(role))
        matches = _named(self._providers(role), name)
        if not matches:
            what = PASS if role == PASS else f"{role} plugin"
            raise UsageError(self._unknown(what, name, self._providers(role)))
        if len(matches) > 1:
            owners = " and ".join(plugin.distribution for plugin in matches)
            raise UsageError(f"the packages {owners} both provide '{name}': uninstall one")
        return matches[0]

    def _remote(self, role: str, name: str) -> PluginInfo:
        if name == agent_options.EVERY_AGENT and role in DEFAULTS:
            name = agent_options.agent_name(role)
        if _is_path(name) or not name.translate(_NO_MARKS).isalnum():
            raise UsageError(
                f"a worker runs only plugins that are installed on it: '{name}' cannot name one"
            )
        if any(each.is_builtin for each in _named(self._installed, name)):
            self._provider(role, name)
        return PluginInfo(name, (role,), REMOTE_PREFIX + name)

    def _unknown(self, what: str, name: str, choices: list[PluginInfo]) -> str:
        from c89.core.host.unknown_plugins import explain_unknown

        return explain_unknown(what, name, choices, self._installed)


def broker_named(given: str | None) -> str:
    """An empty one on the command line overrides the environment's."""
    return os.environ.get(BROKER_VARIABLE, "") if given is None else given


def rivals(role: str) -> tuple[str, ...]:
    """The roles that cannot be chosen together with this one."""
    if role == BACKEND:
        return _REPLACED_BY_BACKEND
    return (BACKEND,) if role in _REPLACED_BY_BACKEND else ()


def split_selectors(lists: Sequence[str]) -> list[str]:
    """The items of these values of `--plugins` or `--passes`."""
    return [item.strip() for text in lists for item in _split(text) if item.strip()]


def _split(text: str) -> list[str]:
    if PROGRAM_PREFIX not in text:
        # One file's path may hold commas, as when a config file's folder does.
        is_one_file = "," in text and _is_path(text) and os.path.isfile(text.split("=", 1)[-1])
        return [text] if is_one_file else text.split(",")
    from c89.core.external.selectors import split_list

    return split_list(text)


def _is_path(name: str) -> bool:
    return name.endswith(".py")


def _named(plugins: list[PluginInfo], name: str) -> list[PluginInfo]:
    return [plugin for plugin in plugins if plugin.name == name]


def _names(plugins: Iterable[PluginInfo]) -> str:
    return ", ".join(dict.fromkeys(plugin.name for plugin in plugins)) or "(none is installed)"


def group_options(options: Mapping[str, str]) -> dict[str, dict[str, str]]:
    grouped: dict[str, dict[str, str]] = {}
    for qualified_key, value in options.items():
        name, _, key = qualified_key.rpartition(".")
        if not name or not key:
            raise UsageError(f"a plugin option is named NAME.KEY, not '{qualified_key}'")
        grouped.setdefault(name, {})[key] = value
    return grouped
