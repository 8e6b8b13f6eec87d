"""Reads a saved request, for `c89 replay` and `c89 bench`. Every fault found is the file's."""

from __future__ import annotations

import json
from typing import Any

from c89.contracts import wire
from c89.contracts.breach import Breach
from c89.contracts.regalloc import RegallocRequest
from c89.contracts.roles import ROLE_OF_REQUEST, ROLES
from c89.core.errors import ToolError
from c89.core.host.register_limit import limit_registers
from c89.core.host.registry import describe_exception
from c89.core.replay.soundness import check_request

_WHERE_FROM = "--save-requests DIR keeps the requests of a compile"


def decode_request(document: bytes, name: str, registers: int | None = None) -> Any:
    """The request in the file `name`. `registers` cuts down an allocator's register file."""
    if not document.strip():
        raise ToolError(f"'{name}' is not a saved request: it is empty")
    try:
        request = wire.decode(document.decode(json.detect_encoding(document)))
    except (ValueError, RecursionError) as error:
        raise ToolError(f"'{name}' is not a saved request: {error}; {_WHERE_FROM}") from None
    if type(request) not in ROLE_OF_REQUEST:
        role = next(role.name for role in ROLES.values() if role.answer is type(request))
        raise ToolError(f"'{name}' holds an answer of {role}, not a request; {_WHERE_FROM}")
    if isinstance(request, RegallocRequest) and registers is not None:
        require_sound(request, name)
        request.registers = limit_registers(request.registers, registers, request.function)
    return request


def require_sound(request: Any, name: str) -> None:
    try:
        check_request(request)
    except Breach as breach:
        why = f"it breaks the rule '{breach.rule}': {breach.detail}"
        raise ill_formed(request, name, why) from None
    except Exception as error:
        why = f"its parts do not fit together ({describe_exception(error)})"
        raise ill_formed(request, name, why) from error


def ill_formed(request: object, name: str, why: str) -> ToolError:
    role = ROLE_OF_REQUEST[type(request)].name
    return ToolError(f"'{name}' is not a well-formed {role} request: {why}")
