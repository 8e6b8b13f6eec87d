"""The ways in which c89 can fail, each with its exit status."""

from __future__ import annotations

from collections.abc import Sequence

from c89.contracts.trials import Step
from c89.core.host.messages import Message


class Error(Exception):
    """Any failure. `messages` and `printed`, as in a `Result`, are what came before it."""

    exit_status = 1
    # Internal: what the JSON form of diagnostics calls it.
    code = "tool"
    messages: Sequence[Message] = ()
    printed = b""


class CompileError(Error):
    """The program has errors, which are in `messages`."""

    def __str__(self) -> str:
        return "\n".join(str(message) for message in self.messages)


class ToolError(Error):
    """A file cannot be read or written, or `as` or `ld` failed or is missing."""


class UsageError(Error):
    """The flags, options or plugin selection make no sense."""

    exit_status = 2
    code = "usage"


class PluginError(Error):
    """A plugin cannot be loaded, raised an exception, or gave an answer that was refused."""

    exit_status = 3
    code = "plugin"
    # Internal: the request at which it failed, and the rule if it broke one.
    step: Step | None = None
    rule = ""


class InternalError(PluginError):
    """A built-in plugin or the driver failed: a bug in c89."""

    exit_status = 4
    code = "internal"


class PluginFault(Exception):
    """Internal: what a plugin did wrong, in words. The host makes a PluginError of it."""

    code: str = PluginError.code
    rule = ""
