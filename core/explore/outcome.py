"""How a build ended, in the page's words: its diagnostics, and what stopped it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from c89.core.driver.build import Result
from c89.core.errors import CompileError, PluginError
from c89.core.host.messages import Message

Ending = Result | CompileError | PluginError


def outcome_of(ending: Ending, line_of: Callable[[Message], int]) -> dict[str, Any]:
    messages, function = list(ending.messages), ""
    if isinstance(ending, PluginError):
        messages.append(Message("error", ending.code, str(ending)))
        function = ending.step.function if ending.step else ""
    shown = [
        {"severity": message.severity, "line": line_of(message), "text": message.render()}
        for message in messages
    ]
    return {"messages": shown, "failure": _failure(ending), "failedIn": function}


def _failure(ending: Ending) -> str:
    if isinstance(ending, Result):
        return ""
    cause = "The program has errors" if isinstance(ending, CompileError) else "A plugin failed"
    return f"{cause}. The views go as far as the compile did."
