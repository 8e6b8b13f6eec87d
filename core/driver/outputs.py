"""Puts finished files in place, whole or not at all."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Iterable

from c89.core.errors import ToolError, UsageError


def refuse_overwriting(inputs: Iterable[str], output: str) -> None:
    if os.path.isfile(output):
        for path in inputs:
            if os.path.exists(path) and os.path.samefile(path, output):
                raise UsageError(f"the output '{output}' would overwrite the input '{path}'")


def install(finished: str, destination: str) -> None:
    """Copy a file from the scratch folder to where the user wants it."""
    partial = f"{destination}.{os.getpid()}.partial"
    try:
        if os.path.exists(destination) and not os.path.isfile(destination):
            # A device such as /dev/null must be written to, not replaced.
            with open(finished, "rb") as source, open(destination, "wb") as device:
                shutil.copyfileobj(source, device)
        else:
            shutil.copy(finished, partial)
            os.replace(partial, os.path.realpath(destination))
    except OSError as error:
        raise ToolError(f"cannot write '{destination}': {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(partial)
