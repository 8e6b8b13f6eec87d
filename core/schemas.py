"""The JSON Schema of a role, by name."""

from __future__ import annotations

from typing import Any

from c89.contracts import wire
from c89.contracts.roles import ROLES
from c89.core.errors import UsageError


def schema(role: str) -> dict[str, Any]:
    """What `c89 schema ROLE` prints."""
    if role not in ROLES:
        raise UsageError(f"unknown role '{role}'; the choices are: {', '.join(ROLES)}")
    return wire.schema(role)
