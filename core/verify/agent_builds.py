"""What a trial's compile says of its agents, and the faults that end a whole verification."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from c89.contracts.trials import Outcome
from c89.core.errors import Error, PluginError, UsageError
from c89.core.host.byte_text import to_native
from c89.core.host.messages import Message
from c89.core.verify.workspace import Workspace

TRACE_NOTE = "agent-trace"

_PASSED_ON = ("fallback", "shadow-difference", "agent-budget-low")
# These say nothing of a case or of the model's skill, and the next trial would fare no better.
_HALTING = (
    "agent-budget",
    "agent-key",
    "agent-unreachable",
    "agent-timeout",
    "agent-overloaded",
    "agent-rejected",
)


def trace_in(messages: Sequence[Message]) -> str:
    notes = " ".join(message.text for message in messages if message.code == TRACE_NOTE)
    found = re.match(r"trace ([0-9a-f]+)", notes)
    return "" if found is None else found[1]


def annotate(
    outcome: Outcome, messages: Sequence[Message], failure: Error | None, space: Workspace
) -> None:
    outcome.trace = trace_in(messages)
    outcome.agent_notes = tuple(
        space.detail(os.fsencode(f"{message.severity}: {message.text}"))
        for message in messages
        if message.code in _PASSED_ON
    )
    if failure is not None and failure.code.startswith(("agent-", UsageError.code)):
        outcome.agent_fault = failure.code


def halt_of(outcome: Outcome) -> Error | None:
    if outcome.agent_fault == UsageError.code:
        return UsageError(to_native(outcome.detail))
    if outcome.agent_fault not in _HALTING:
        return None
    error = PluginError(f"verification stopped: {to_native(outcome.detail)}")
    error.code = outcome.agent_fault
    return error
