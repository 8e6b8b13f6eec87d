"""The paths that `-g` records."""

from __future__ import annotations

import os

from c89.contracts.base import ByteText
from c89.core.driver.options import Options
from c89.core.errors import ToolError
from c89.core.host.byte_text import to_byte_text


def debug_directory(options: Options) -> ByteText | None:
    return recorded_path(to_byte_text(_working_directory()), options) if options.debug else None


def recorded_path(path: ByteText, options: Options) -> ByteText:
    """The path after the last -fdebug-prefix-map that fits it."""
    for old, new in reversed(options.debug_prefixes):
        if path.startswith(to_byte_text(old)):
            return to_byte_text(new) + path.removeprefix(to_byte_text(old))
    return path


def assembler_flags(options: Options) -> list[str]:
    """What has `as` make the line tables itself, for a file of assembly."""
    maps = [f"--debug-prefix-map={old}={new}" for old, new in options.debug_prefixes]
    return ["--gdwarf-5", *maps] if options.debug else []


def _working_directory() -> str:
    """As the shell spells it, links and all, since a prefix map is usually made from that."""
    spelled = os.environ.get("PWD", "")
    try:
        if os.path.isabs(spelled) and os.path.isdir(spelled) and os.path.samefile(spelled, "."):
            return spelled
        return os.getcwd()
    except OSError as error:
        raise ToolError(f"cannot find the working directory: {error.strerror}") from None
