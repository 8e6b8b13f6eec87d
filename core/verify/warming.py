"""Does once, before forking, what each compile would do on starting. No outsider's code runs."""

from __future__ import annotations

import contextlib
import dataclasses
import importlib
import pkgutil
import sys
from collections.abc import Iterable
from functools import cache

from c89.contracts import model
from c89.contracts.roles import ROLES
from c89.contracts.trials import Complaint, Outcome, Setup, Step
from c89.core.driver.options import Options
from c89.core.host.checking import checker_of
from c89.core.host.discovery import PluginInfo
from c89.core.host.pass_table import PASSES_AT_LEVEL
from c89.core.host.selection import BACKEND, DEFAULTS, DEFAULTS_AT_O2, Selection
from c89.core.verify.setups import players_of

_OF_EVERY_AGENT = ("c89.core.agent.supervisor", "c89.core.agent.client", "jsonschema")


def warm_up(setup: Setup) -> None:
    _prepare_trials()
    players = players_of(setup)
    defaults = DEFAULTS_AT_O2 if setup.level >= 2 else DEFAULTS
    for name in (*defaults.values(), *(each.name for each in players if each.is_builtin)):
        _import_builtin(name)
    if setup.check or setup.fallback or not all(each.is_builtin for each in players):
        _prepare_checking()
    for agent in (each for each in players if each.is_agent):
        _import_builtin(agent.name)
        options = dict(option.split("=", 1) for option in agent.options)
        _import_client(options.get("model", "").partition(":")[0])


def warm_up_for(builtins: Iterable[str]) -> None:
    """For checked compiles at any level, with the defaults and these other built-ins."""
    for name in (*DEFAULTS.values(), *DEFAULTS_AT_O2.values(), *PASSES_AT_LEVEL[2], *builtins):
        _import_builtin(name)
    _prepare_trials()
    _prepare_checking()


def warm_up_plugin(plugin: PluginInfo) -> None:
    if plugin.is_builtin:
        _import_builtin(plugin.name)
    for provider in ("anthropic", "openai") if plugin.is_agent else ():
        _import_client(provider)


@cache
def _prepare_trials() -> None:
    for contract in (Outcome, Complaint, Step):
        model.fields_of(contract)
    # The first use makes a real data class of it.
    dataclasses.replace(Options())
    for module in ("composing", "locating", "source_line"):
        importlib.import_module(f"c89.core.diagnostics.{module}")


@cache
def _import_builtin(name: str) -> None:
    # The compile will fail in the same way, and say which plugin is broken.
    with contextlib.suppress(Exception):
        plugin = _installation().builtin(name)
        package = importlib.import_module(plugin.target)
        # A backend puts off importing its library, which may be missing, until it is asked.
        for module in pkgutil.iter_modules(package.__path__) if BACKEND in plugin.roles else ():
            importlib.import_module(f"{plugin.target}.{module.name}")


@cache
def _import_client(provider: str) -> None:
    """It takes seconds, and leaves no thread or connection that a fork would break."""
    # Without the extra, the compile says what to install.
    with contextlib.suppress(ImportError):
        from c89.core.agent.background import keep_library_quiet

        keep_library_quiet()
        library = "anthropic" if provider == "anthropic" else "openai"
        for module in (*_OF_EVERY_AGENT, f"{library}.resources", f"pydantic_ai.models.{library}"):
            importlib.import_module(module)


@cache
def _installation() -> Selection:
    return Selection()


@cache
def _prepare_checking() -> None:
    """Import the checkers, and read the contracts' fields, which snapshots and type checks use."""
    importlib.import_module("c89.contracts.snapshot")
    for role in ROLES.values():
        checker_of(role)
    for name, module in list(sys.modules.items()):
        if name.rpartition(".")[0] == "c89.contracts":
            for item in list(vars(module).values()):
                if isinstance(item, type) and item.__module__ == name and model.is_contract(item):
                    model.fields_of(item)
