"""Setups that differ from a given one in a single way."""

from __future__ import annotations

from typing import Final

from c89.contracts.trials import Player, RequestLimit, Setup

BACK_END_ROLES: Final = ("isel", "emit", "regalloc")


def with_players(setup: Setup, players: list[Player]) -> Setup:
    return Setup(setup.level, players, setup.passes, setup.check, setup.fallback)


def with_passes(setup: Setup, passes: list[Player]) -> Setup:
    return Setup(setup.level, setup.players, passes, setup.check, setup.fallback)


def with_player(setup: Setup, player: Player) -> Setup:
    """`player` in its role, in place of any that it cannot work beside."""
    displaced = [player.role, *(BACK_END_ROLES if player.role == "backend" else ())]
    return with_players(
        setup, [*(each for each in setup.players if each.role not in displaced), player]
    )


def without(setup: Setup, players: list[Player]) -> Setup:
    """The roles of `players` back at their defaults, and those that are passes left out."""
    kept = [each for each in setup.players if each not in players]
    return with_passes(
        with_players(setup, kept), [each for each in setup.passes if each not in players]
    )


def checked(setup: Setup) -> Setup:
    return Setup(setup.level, setup.players, setup.passes, True, setup.fallback)


def limited(setup: Setup, limit: RequestLimit) -> Setup:
    return Setup(setup.level, setup.players, setup.passes, setup.check, setup.fallback, limit)


def unoptimised(setup: Setup) -> Setup:
    return Setup(0, setup.players, [], setup.check, setup.fallback)


def in_role(players: list[Player], role: str) -> Player | None:
    return next((player for player in players if player.role == role), None)


def other_back_end(setup: Setup, alternatives: list[Player]) -> Setup | None:
    """The same IR through `llvm`, or through c89's own back end if the setup has another."""
    backend = in_role(setup.players, "backend")
    if backend is not None:
        return without(setup, [backend])
    backend = in_role(alternatives, "backend")
    return None if backend is None else with_player(setup, backend)
