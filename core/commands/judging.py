"""The options that `c89 verify`, `c89 fuzz` and `c89 bench` share."""

from __future__ import annotations

import os
from typing import Annotated

import typer

from c89.core.driver import flags
from c89.core.errors import ToolError, UsageError
from c89.core.verify.case_flags import is_program_setting
from c89.core.verify.settings import processor_count

Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", help="Or -j N: programs at a time. By default, one per processor."),
]
JsonFile = Annotated[
    str | None, typer.Option("--json", metavar="FILE", help="Write the results as JSON.")
]
Reference = Annotated[
    str, typer.Option(metavar="COMMAND", help="The compiler that settles what is expected.")
]

TAKEN_FLAGS = (
    "only the compiler's flags for the level, plugins, dialect, warnings, macros, folders, "
    "libraries and kind of executable"
)
_COMPILER_SETTINGS = ("level", "plugins", "plugin_options", "passes", "fallback", "check")


def parse_flags(words: list[str], command: str, also: tuple[str, ...] = ()) -> flags.CommandLine:
    """The compiler's flags, but for those that ask for an output or could not be honoured.

    `also` names further settings that this command can honour.
    """
    line = flags.parse(words)
    are_taken = all(
        name in _COMPILER_SETTINGS + also or is_program_setting(name, value)
        for name, value in line.settings.items()
    )
    if line.output or line.shows_stats or line.query or not are_taken:
        raise UsageError(f"c89 {command} takes {TAKEN_FLAGS}")
    return line


def take_jobs(words: list[str], jobs: int | None) -> tuple[list[str], int]:
    """The words without `-j N` or `-jN`, and N, or else `jobs`, or else the default."""
    others = []
    remaining = iter(words)
    for word in remaining:
        if not word.startswith("-j"):
            others.append(word)
            continue
        number = word.removeprefix("-j") or next(remaining, "")
        try:
            jobs = int(number)
        except ValueError:
            raise UsageError(f"-j takes a number, not '{number}'") from None
    return others, processor_count() if jobs is None else jobs


def require_writable(path: str) -> None:
    """So that a long run does not end with nowhere to put its report."""
    if path.endswith(".c"):
        raise UsageError(f"a report would overwrite the source file '{path}'")
    if os.path.isdir(path) or not path:
        raise ToolError(f"cannot write '{path}': it is not the name of a file")
    if not os.access(path if os.path.exists(path) else os.path.dirname(path) or ".", os.W_OK):
        raise ToolError(f"cannot write '{path}': its folder is missing, or it is read-only")


def write_report(path: str, document: bytes) -> None:
    try:
        with open(path, "wb") as file:
            file.write(document)
    except OSError as error:
        raise ToolError(f"cannot write '{path}': {error.strerror}") from None
