"""`--shadow`: the default plugin's answer to the same request, and how the two differ in meaning.

There is a module for each role, with `compare(request, agents, defaults) -> Comparison`. Both
answers have passed the role's checker. It must not take a difference of form for one of meaning.
"""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from c89.contracts.base import ByteText
from c89.contracts.diagnostics import NO_POSITION, Diagnostic
from c89.contracts.irgen import IrgenRequest
from c89.contracts.roles import Role

PROVEN_BY_CHECKER = frozenset(["lex", "declarator", "cfg", "regalloc", "verify"])
"""The roles in which two answers that pass the checker mean the same."""


@dataclass(frozen=True)
class Difference:
    """`text` names the place, and says what the agent has there and what the default has."""

    text: ByteText
    position: int = NO_POSITION


@dataclass(frozen=True)
class Comparison:
    """With `is_complete` off, some part could be shown neither to agree nor to differ."""

    differences: list[Difference] = field(default_factory=list)
    is_complete: bool = True


@dataclass(frozen=True)
class Side:
    """An answer, and what was reported with it."""

    answer: Any
    diagnostics: Sequence[Diagnostic]

    @property
    def error(self) -> Diagnostic | None:
        return next((each for each in self.diagnostics if each.kind == "error"), None)


def for_the_default(request: Any) -> Any:
    """Above -O0, `irgen` expands calls of the library, and its code could not be compared."""
    if isinstance(request, IrgenRequest):
        return IrgenRequest(request.target, request.dialect, request.unit, request.source_map, 0)
    return request


def compare(role: Role, request: Any, agents: Side, defaults: Side) -> Comparison:
    ours, theirs = agents.error, defaults.error
    if ours is not None and theirs is None:
        text = f"the agent finds an error, and the default none: {ours.message}"
        return Comparison([Difference(text, ours.position)])
    if theirs is not None and ours is None:
        text = f"the default finds an error, and the agent none: {theirs.message}"
        return Comparison([Difference(text, theirs.position)])
    if ours is not None:
        return Comparison()
    missed = _missed_constraints(agents, defaults)
    if role.name in PROVEN_BY_CHECKER:
        return Comparison(missed)
    module = importlib.import_module(f"{__name__}.{role.name}")
    found: Comparison = module.compare(request, agents.answer, defaults.answer)
    return Comparison(missed + found.differences, found.is_complete)


def _missed_constraints(agents: Side, defaults: Side) -> list[Difference]:
    """Whether a program is valid is part of its meaning."""
    if any(each.kind == "constraint" for each in agents.diagnostics):
        return []
    return [
        Difference(f"the default finds a fault, and the agent none: {each.message}", each.position)
        for each in defaults.diagnostics
        if each.kind == "constraint"
    ]
