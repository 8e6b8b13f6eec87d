"""A provider's key, and keeping it out of whatever is shown or stored."""

from __future__ import annotations

import os

from c89.core.agent.settings import Settings

# A local server takes any word for a key, and a short one could as well be a name in a program.
_SHORTEST_SECRET = 12
_SHORTEST_IN_ERRORS = 4


def key_of(settings: Settings) -> str:
    return os.environ.get(settings.key_variable, "").strip()


def secret_of(settings: Settings) -> str | None:
    key = key_of(settings)
    return key if len(key) >= _SHORTEST_SECRET else None


def without_key(text: str, settings: Settings, is_error: bool = False) -> str:
    """A server may repeat the key, above all when it refuses it."""
    key = key_of(settings)
    is_hidden = len(key) >= (_SHORTEST_IN_ERRORS if is_error else _SHORTEST_SECRET)
    return text.replace(key, "[key]") if is_hidden else text
