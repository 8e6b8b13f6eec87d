"""A backend's answer is text already."""

from __future__ import annotations

from c89.contracts.backend import BackendRequest
from c89.contracts.emit import EmitAnswer


def render(request: BackendRequest, answer: EmitAnswer) -> str:
    return answer.assembly
