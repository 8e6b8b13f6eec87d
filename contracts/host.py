"""The host as a plugin sees it: the only way in which a plugin reaches the world."""

from __future__ import annotations

from typing import NoReturn, Protocol

from c89.contracts.base import AnswerT, ByteText, Request
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.trials import Outcome, Trial


class Host(Protocol):
    def ask(self, request: Request[AnswerT]) -> AnswerT:
        """Put a question to whichever plugin plays that service."""

    def ask_default(self, request: Request[AnswerT]) -> AnswerT:
        """Get the built-in default's answer, for a plugin that wraps or adjusts it."""

    def read_source(self, path: ByteText) -> ByteText | None:
        """The text of a file, which `gate` has then seen, or None if there is no such file."""

    def report(self, diagnostic: Diagnostic) -> None:
        """Tell the user. After an error, return what answer you can: it is not checked."""

    def count(self, counter: str, amount: int = 1) -> None:
        """Add to one of this plugin's counters, which `--stats` shows."""

    def option(self, key: str) -> str:
        """The value of an option that the plugin's module lists in its `options` dictionary."""

    def decline(self, reason: str) -> NoReturn:
        """Give this request up. The host hands it to the role's stand-in."""


class VerifyHost(Host, Protocol):
    """The host as the `verify` role sees it."""

    def run_trials(self, trials: list[Trial]) -> list[Outcome]:
        """Build and run these, side by side and confined, and return their outcomes in order."""
