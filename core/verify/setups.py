"""Between the host's Selection and Options, and the contract's Setup."""

from __future__ import annotations

import dataclasses

from c89.contracts.trials import Player, Setup
from c89.core.driver.options import Options
from c89.core.host.byte_text import to_byte_text, to_native
from c89.core.host.discovery import REMOTE_PREFIX, PluginInfo
from c89.core.host.selection import (
    BACKEND,
    DEFAULTS,
    DEFAULTS_AT_O2,
    PASS,
    SELECTABLE_ROLES,
    Selection,
)
from c89.core.verify.tools import LLVM

_COMPILING_ROLES = [role for role in SELECTABLE_ROLES if role != "verify"]


def setup_of(selection: Selection, options: Options) -> Setup:
    """A default is among the players only if it has options."""
    players = []
    for role in _COMPILING_ROLES:
        if not selection.is_idle(role):
            plugin = selection.candidates(role)[0]
            if [plugin] != selection.defaults(role)[:1] or selection.options_of(plugin):
                players.append(_player(role, plugin, selection.options_of(plugin)))
    passes = [_player(PASS, plugin, selection.options_of(plugin)) for plugin in selection.passes]
    return Setup(selection.level, players, passes, options.check, options.fallback)


def defaults_of(selection: Selection) -> list[Player]:
    roles = [role for role in _COMPILING_ROLES if role != BACKEND]
    return [_player(role, selection.defaults(role)[0], {}) for role in roles]


def alternatives_of(selection: Selection, has_llvm: bool) -> list[Player]:
    names = {"regalloc": (DEFAULTS if selection.level >= 2 else DEFAULTS_AT_O2)["regalloc"]}
    if has_llvm:
        names[BACKEND] = LLVM
    plugins = {role: selection.builtin(name) for role, name in names.items()}
    return [_player(role, each, selection.options_of(each)) for role, each in plugins.items()]


def players_of(setup: Setup | None) -> list[Player]:
    """All that it names: in roles, as passes, and as a stand-in."""
    if setup is None:
        return []
    stand_in = setup.limit.stand_in if setup.limit is not None else None
    return [*setup.players, *setup.passes, *filter(None, [stand_in])]


def installed_name(player: Player) -> str | None:
    """None for a file or a program."""
    choice = player.selector.removeprefix(f"{player.role}=").removeprefix(REMOTE_PREFIX)
    return player.name if choice == player.name and not choice.endswith(".py") else None


def with_setup(options: Options, setup: Setup) -> Options:
    players = players_of(setup)
    assignments = [
        f"{player.name}.{option}".partition("=") for player in players for option in player.options
    ]
    return dataclasses.replace(
        options,
        level=setup.level,
        plugins=[to_native(player.selector) for player in setup.players],
        passes=[to_native(player.selector) for player in setup.passes],
        plugin_options={to_native(key): to_native(value) for key, _, value in assignments},
        check=setup.check,
        fallback=setup.fallback,
    )


def _player(role: str, plugin: PluginInfo, options: dict[str, str]) -> Player:
    choice = plugin.name if plugin.distribution else plugin.target
    return Player(
        role,
        to_byte_text(plugin.name),
        to_byte_text(choice if role == PASS else f"{role}={choice}"),
        [to_byte_text(f"{key}={value}") for key, value in options.items()],
        plugin.is_trusted,
        plugin.plays_agent,
    )
