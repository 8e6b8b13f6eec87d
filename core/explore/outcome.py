"""How a build ended, in the page's words: its diagnostics, and what stopped it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from c89.core.driver.build import Result
from c89.core.errors import CompileError, PluginError
from c89.core.host.messages import Message


def messages_of(ending: Result | CompileError | PluginError) -> list[Message]:
    if isinstance(ending, PluginError):
        return [*ending.messages, Message("error", ending.code, str(ending))]
    return list(ending.messages)


def outcome_of(
    ending: Result | CompileError | PluginError, line_of: Callable[[Message], int]
) -> dict[str, Any]:
    messages = [
        {"severity": message.severity, "line": line_of(message), "text": message.render()}
        for message in messages_of(ending)
    ]
    return {"messages": messages, "failure": _failure(ending)}


def _failure(ending: Result | CompileError | PluginError) -> str:
    if isinstance(ending, Result):
        return ""
    cause = "The program has errors" if isinstance(ending, CompileError) else "A plugin failed"
    return f"{cause}. The views go as far as the compile did."
