"""What the user is told of a bug in c89."""

from __future__ import annotations

import os
import traceback

from c89.core.driver.toolchain import HOME
from c89.core.errors import InternalError
from c89.core.host.registry import describe_exception
from c89.core.version import version_line

_PACKAGE = os.path.dirname(os.path.dirname(HOME)) + os.sep


def outside_plugins(cause: BaseException) -> InternalError:
    """The error for an exception that no plugin raised."""
    error = InternalError(f"the driver failed, outside any plugin: {describe_exception(cause)}")
    error.__cause__ = cause
    return error


def advice(error: InternalError) -> list[str]:
    notes = [
        f"this is a bug in {version_line()}{_origin(error.__cause__)}",
        "please report it to c89's maintainers, with the command, the source as -E prints it, "
        "and what --traceback adds",
    ]
    if isinstance(error.__cause__, MemoryError):
        notes.insert(
            0, "memory ran out: see first whether a ulimit or the machine allows too little"
        )
    return notes


def _origin(cause: BaseException | None) -> str:
    """The last of our functions that the exception came through."""
    frames = traceback.walk_tb(cause.__traceback__) if cause is not None else ()
    ours = [
        f", at {frame.f_code.co_filename.removeprefix(_PACKAGE)}:{line} in {frame.f_code.co_name}"
        for frame, line in frames
        # Compiled code gives its files' names from the package down.
        if frame.f_code.co_filename.startswith((_PACKAGE, "c89/"))
    ]
    return ours[-1] if ours else ""
