"""Puts finished files in place: all of them and each whole, or none."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Iterable, Mapping

from c89.core.errors import ToolError, UsageError


def refuse_overwriting(inputs: Iterable[str], output: str) -> None:
    if os.path.isfile(output):
        for path in inputs:
            if os.path.exists(path) and os.path.samefile(path, output):
                raise UsageError(f"the output '{output}' would overwrite the input '{path}'")


def install(finished: Mapping[str, str]) -> None:
    """Copy each file from the scratch folder to its destination, which is its key."""
    partials: dict[str, str] = {}
    try:
        for index, destination in enumerate(finished):
            if _can_replace(destination):
                folder = os.path.dirname(_followed(destination))
                partials[destination] = os.path.join(folder, f".c89-{os.getpid()}-{index}")
                shutil.copy(finished[destination], partials[destination])
        for destination in finished:
            if destination not in partials:
                with open(finished[destination], "rb") as source, open(destination, "wb") as sink:
                    shutil.copyfileobj(source, sink)
        for destination, partial in partials.items():
            os.replace(partial, _followed(destination))
    except OSError as error:
        raise ToolError(f"cannot write '{destination}': {error.strerror}") from None
    finally:
        for partial in partials.values():
            with contextlib.suppress(OSError):
                os.unlink(partial)


def _can_replace(destination: str) -> bool:
    """A device, a descriptor such as /dev/stdout, or a file in a read-only folder is written to."""
    if not os.path.exists(destination):
        return True
    if os.path.islink(destination) and destination.startswith(("/dev/", "/proc/")):
        return False
    folder = os.path.dirname(os.path.realpath(destination))
    return os.path.isfile(destination) and os.access(folder, os.W_OK)


def _followed(path: str) -> str:
    return os.path.realpath(path) if os.path.islink(path) else path
