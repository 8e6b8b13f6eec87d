"""Puts a config file's settings under the other options, so that nothing later knows of it."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Sequence

from c89.core.driver.config_file import read_config
from c89.core.driver.options import Options
from c89.core.errors import UsageError
from c89.core.host.discovery import installed_plugins
from c89.core.host.selection import SELECTABLE_ROLES, Selection, rivals, split_selectors


def with_config(options: Options) -> Options:
    """The same options with no `config`, but with what it says wherever they are silent."""
    if options.config is None:
        return options
    path = os.fspath(options.config)
    saved = read_config(path)
    taken = {each for role in named_roles(options.plugins) for each in (role, *rivals(role))}
    plugins = [kept for item in saved.plugins for kept in _without(item, taken)]
    passes = saved.passes if options.passes is None else options.passes
    try:
        whole = Selection(saved.plugins, passes=saved.passes, options=saved.plugin_options)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    merged = dataclasses.replace(
        options,
        config=None,
        plugins=[*plugins, *options.plugins],
        passes=passes,
        plugin_timeout=options.plugin_timeout or saved.plugin_timeout,
        fallback=options.fallback or saved.fallback,
        check=options.check or saved.check,
    )
    # The options of a plugin that has been replaced go with it.
    gone = _names(whole) - _names(Selection(merged.plugins, passes=merged.passes))
    kept = {
        key: value
        for key, value in saved.plugin_options.items()
        if key.rpartition(".")[0] not in gone
    }
    return dataclasses.replace(merged, plugin_options={**kept, **options.plugin_options})


def named_roles(lists: Sequence[str]) -> list[str]:
    """The roles that these values of `--plugins` give a player."""
    items = split_selectors(lists)
    roles = {item.partition("=")[0] for item in items if "=" in item}
    roles.update(role for each in installed_plugins() if each.name in items for role in each.roles)
    return [role for role in SELECTABLE_ROLES if role in roles]


def _without(item: str, taken: set[str]) -> list[str]:
    """The selector, for those of its roles that are not taken."""
    roles = named_roles([item])
    if taken.isdisjoint(roles):
        return [item]
    return [f"{role}={item}" for role in roles if role not in taken]


def _names(selection: Selection) -> set[str]:
    """Those of the plugins that are not installed, and so are known only while they are chosen."""
    players = [each for role in SELECTABLE_ROLES for each in selection.candidates(role)]
    return {each.name for each in players + selection.passes if not each.distribution}
