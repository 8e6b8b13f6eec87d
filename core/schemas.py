"""The JSON Schema of a role, by name, or of the protocol that programs speak."""

from __future__ import annotations

from typing import Any

from c89.contracts import wire
from c89.contracts.roles import ROLES
from c89.contracts.wire import messages
from c89.core.errors import UsageError


def schema(role: str) -> dict[str, Any]:
    """What `c89 schema ROLE` prints."""
    if role == messages.NAME:
        return messages.schema()
    if role not in ROLES:
        choices = ", ".join([*ROLES, messages.NAME])
        raise UsageError(f"unknown role '{role}'; the choices are: {choices}")
    return wire.schema(role)
