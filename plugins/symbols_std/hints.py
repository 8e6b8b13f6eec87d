"""What to suggest for a name that has no declaration. Only a finding imports this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from c89.contracts.diagnostics import Note
from c89.core.kit.headers import header_notes
from c89.core.kit.spelling import closest
from c89.plugins.symbols_std.names import FAILED, Binding


def did_you_mean(name: str, candidates: Iterable[str]) -> str:
    """The end of a message, or ""."""
    meant = closest(name, candidates)
    return "" if meant is None else f"; did you mean '{meant}'?"


def hint_for(
    name: str, position: int, scopes: list[dict[str, Binding]], is_called: bool
) -> tuple[str, tuple[Note, ...]]:
    """The end of the message and its notes: the header to include, or else a likely name."""
    notes = header_notes(name, position)
    return "" if notes else did_you_mean(name, _candidates(scopes, is_called)), notes


def _candidates(scopes: list[dict[str, Binding]], is_called: bool) -> Iterator[str]:
    """The latest declarations first. A call wants a function, and a guess is no declaration."""
    for scope in reversed(scopes):
        for name in reversed(scope):
            binding = scope[name]
            entity = binding.entity
            if binding is FAILED or (entity is not None and entity.is_implicit):
                continue
            if binding.kind == "function" or not (is_called or binding.kind == "typedef"):
                yield name
