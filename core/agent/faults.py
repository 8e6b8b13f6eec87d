"""The ways in which an agent can fail, each with the code that the user is shown."""

from __future__ import annotations

from typing import Literal

from c89.core.errors import PluginError, PluginFault

Code = Literal[
    "agent-gave-up",
    "agent-refusal",
    "agent-cut-off",
    "agent-context",
    "agent-budget",
    "agent-key",
    "agent-unreachable",
    "agent-timeout",
    "agent-overloaded",
    "agent-rejected",
]

_LONGEST_QUOTE = 300


class Fault(PluginFault):
    """`rule` is the one that the model's last answer broke, if it got that far."""

    def __init__(self, code: Code, text: str, rule: str = "") -> None:
        super().__init__(f"{text} [{code}]")
        self.code: Code = code
        self.text = text
        self.rule = rule

    def about(self, subject: str) -> Fault:
        return Fault(self.code, f"{subject}: {self.text}", self.rule)

    def as_error(self, advice: str = "") -> PluginError:
        """For a fault that no session will report."""
        error = PluginError(f"{self.text}{advice} [{self.code}]")
        error.code = self.code
        return error


def quoted(text: str, limit: int = _LONGEST_QUOTE) -> str:
    """A model's or a server's words as one short line, which cannot drive a terminal."""
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return line if len(line) <= limit else f"{line[:limit]}..."
