"""Reads `--ab` and `--vs`, and finds what differs between the selections."""

from __future__ import annotations

import dataclasses
import shlex
import shutil
from collections.abc import Sequence

from c89.core.bench.plan import Side
from c89.core.driver import flags
from c89.core.driver.config import named_roles
from c89.core.driver.options import Options
from c89.core.driver.settings import selection_of
from c89.core.errors import ToolError, UsageError
from c89.core.host.discovery import PluginInfo
from c89.core.host.register_limit import require_enough
from c89.core.host.selection import PASS, SELECTABLE_ROLES, Selection, split_selectors

DEFAULT = "default"
COMPILING_ROLES = (*(role for role in SELECTABLE_ROLES if role != "verify"), PASS)


def split_words(text: str, option: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UsageError(f"{option} {text!r}: {str(error).lower()}") from None


def split_selection(text: str) -> list[str]:
    """A selection as c89's flags: its operands are lists of plugins."""
    words = split_words(text, "--ab")
    if not words:
        raise UsageError(f"--ab needs a selection, such as regalloc_linear or {DEFAULT}")
    side_flags: list[str] = []
    for word in words:
        # A word without a dash may be the value of the flag before it.
        if word.startswith("-") or word not in flags.parse([*side_flags, word]).inputs:
            side_flags.append(word)
        else:
            items = split_selectors([word])
            side_flags += [f"--plugins={item}" for item in items if item != DEFAULT]
    return side_flags


def own_side(label: str, words: Sequence[str]) -> Side:
    """Raises UsageError now for a selection that no build could use."""
    side = Side(label, tuple(words))
    options = options_of(side)
    has_backend = selection_of(options).has_backend
    if options.registers is not None:
        require_enough(options.registers)
        if has_backend:
            raise UsageError(f"--registers cannot bind '{label}': a backend allocates for itself")
    return side


def outside_side(label: str, command: str) -> Side:
    words = split_words(command, "--vs")
    if not words:
        raise UsageError("--vs needs a compiler's command, such as 'gcc -O2'")
    if shutil.which(words[0]) is None:
        raise ToolError(f"--vs: '{words[0]}' is not on PATH")
    return Side(label, tuple(words), is_outside=True)


def distinct_labels(labels: Sequence[str]) -> list[str]:
    """A label that comes again gets a number."""
    distinct: list[str] = []
    for label in labels:
        numbered, number = label, 1
        while numbered in distinct:
            number += 1
            numbered = f"{label} #{number}"
        distinct.append(numbered)
    return distinct


def options_of(side: Side) -> Options:
    return flags.parse(side.words).options()


def players(selection: Selection, role: str) -> list[PluginInfo]:
    if role == PASS:
        return selection.passes
    return [] if selection.is_idle(role) else selection.candidates(role)[:1]


def idle_roles(side: Side) -> list[str]:
    """A backend, or else the roles that the side's backend replaces."""
    return list(filter(selection_of(options_of(side)).is_idle, COMPILING_ROLES))


def _casting(side: Side) -> dict[str, object]:
    """For each role, all that decides how it is played."""
    options = options_of(side)
    selection = selection_of(options)
    return {
        role: (
            [(plugin, selection.options_of(plugin)) for plugin in players(selection, role)],
            options.registers if role == "regalloc" else None,
        )
        for role in COMPILING_ROLES
    }


def is_same_selection(side: Side, other: Side) -> bool:
    """However they are spelt."""
    first, second = (
        dataclasses.replace(options_of(each), plugins=(), passes=None) for each in (side, other)
    )
    return first == second and _casting(side) == _casting(other)


def swapped_roles(sides: Sequence[Side]) -> list[str]:
    """The roles that the sides play differently; failing that, those they name; or else all."""
    castings = [_casting(side) for side in sides]
    swapped = [
        role
        for role in COMPILING_ROLES
        if any(each[role] != castings[0][role] for each in castings)
    ]
    named = {role for side in sides for role in _named_roles(options_of(side))}
    return swapped or [role for role in COMPILING_ROLES if role in named or not named]


def _named_roles(options: Options) -> list[str]:
    roles = [role for role in named_roles(options.plugins) if role != "verify"]
    return roles + [PASS] * (options.passes is not None)
