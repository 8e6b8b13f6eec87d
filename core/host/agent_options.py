"""The options of the agent plugins. Each of the flags for agents only sets one of them.

So whatever carries plugin options, such as a config file or a trial, carries these too.
"""

from __future__ import annotations

from collections.abc import Mapping

from c89.core.errors import UsageError

EVERY_AGENT = "agent"
"""As a plugin's name, it stands for the agent of the role, or in an option for them all."""

PER_ROLE = tuple(
    "model url key_variable rate concurrency timeout context max_output price schema definition "
    "cache shadow".split()
)
SHARED = ("budget", "home")

_OF_PROVIDER = ("url", "key_variable")
_OF_MODEL = ("price", "context")


def has_extra() -> bool:
    from importlib.util import find_spec

    return all(map(find_spec, ("pydantic_ai", "jsonschema", "anthropic", "openai")))


def require_extra() -> None:
    if not has_extra():
        raise UsageError("agents need c89's extra 'agent': in its checkout, pip install '.[agent]'")


def agent_name(role: str) -> str:
    return f"{role}_{EVERY_AGENT}"


def options_for(name: str, given: Mapping[str, Mapping[str, str]]) -> dict[str, str]:
    """The agent's own options, over those of every agent.

    A role with a model of its own inherits nothing that describes the other, so that its key is
    never sent to another provider's address.
    """
    general, own = dict(given.get(EVERY_AGENT, {})), given.get(name, {})
    usual, chosen = general.get("model"), own.get("model")
    if usual and chosen and usual != chosen:
        is_elsewhere = usual.partition(":")[0] != chosen.partition(":")[0]
        for key in _OF_MODEL + (_OF_PROVIDER if is_elsewhere else ()):
            general.pop(key, None)
    return {**general, **own}


def require_known(options: Mapping[str, str]) -> None:
    for key in options:
        if key not in PER_ROLE + SHARED:
            choices = ", ".join(PER_ROLE + SHARED)
            raise UsageError(f"agents have no option '{key}'; their options are: {choices}")
