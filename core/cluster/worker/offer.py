"""What a worker will do. Nothing in a message can widen it."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from c89.core.agent.settings import PROVIDERS, settings_of
from c89.core.cluster.messages import EDITION, Presence
from c89.core.cluster.roster import common_plugins
from c89.core.errors import UsageError
from c89.core.host import agent_options
from c89.core.host.discovery import PluginInfo, installed_plugins
from c89.core.host.selection import PASS, SELECTABLE_ROLES
from c89.core.verify.tools import LLVM, has_llvmlite

EVERY_ROLE = (*SELECTABLE_ROLES, PASS)

# With these, a client could have a key sent where it likes, or a file of the worker's read.
_WORKERS_OWN = ("url", "key_variable", "definition")


@dataclass(frozen=True)
class Offer:
    """`options` are the worker's own, by plugin. They outrank a client's."""

    name: str
    slots: int
    roles: Sequence[str]
    plugins: Sequence[PluginInfo]
    runs_programs: bool
    references: Sequence[str]
    options: Mapping[str, Mapping[str, str]]

    def presence(self, busy: int = 0) -> Presence:
        others: dict[str, list[str]] = {}
        for plugin in self.plugins:
            if plugin.name not in common_plugins():
                others.setdefault(plugin.name, []).extend(plugin.roles)
        roles = list(self.roles)
        return Presence(self.name, EDITION, self.slots, busy, roles, others, self.runs_programs)

    def plugin(self, role: str, name: str) -> PluginInfo:
        """Only ever one that is installed here, whatever the name looks like."""
        for plugin in self.plugins:
            if plugin.name == name and role in plugin.roles:
                return plugin
        raise UsageError(f"no {role} plugin named {name!r} is installed")

    def options_of(self, plugin: PluginInfo, given: Mapping[str, str], home: str) -> dict[str, str]:
        """An agent keeps its trace in `home`, until that is sent to the client."""
        if not plugin.is_agent:
            return {**given, **self.options.get(plugin.name, {})}
        role, own = plugin.roles[0], agent_options.options_for(plugin.name, self.options)
        agent_options.require_known(given)
        if own.get("model", given.get("model")) != given.get("model", own.get("model")):
            raise UsageError(f"its model for {role} is {own['model']}, and not {given['model']}")
        options = {key: value for key, value in given.items() if key not in _WORKERS_OWN}
        options.update(own, home=home)
        if settings_of(role, {**options, **given}).url != settings_of(role, options).url or any(
            given.get(key, options.get(key)) != options.get(key) for key in _WORKERS_OWN[1:]
        ):
            raise UsageError(
                "it takes --model-url, --model-key and --agent-definition only from its own "
                "command line"
            )
        return options


def plugins_on_offer(options: Mapping[str, Mapping[str, str]]) -> list[PluginInfo]:
    """Those that can work here. An agent needs the extra, and a sign that there is a model."""
    variables = [
        name for each in PROVIDERS.values() for name in (each.key_variable, each.url_variable)
    ]
    has_provider = any(os.environ.get(name) for name in variables)

    def can_work(plugin: PluginInfo) -> bool:
        if plugin.is_agent:
            own = agent_options.options_for(plugin.name, options)
            has_model = has_provider or any(key in own for key in ("model", *_WORKERS_OWN[:2]))
            return has_model and agent_options.has_extra()
        return has_llvmlite() or not (plugin.is_builtin and plugin.name == LLVM)

    return list(filter(can_work, installed_plugins()))
