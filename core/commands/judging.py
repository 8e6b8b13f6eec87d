"""The options that `c89 verify`, `c89 fuzz` and `c89 bench` share."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from c89.core.driver import flags
from c89.core.driver.outputs import Outputs, is_same_file, refuse_overwriting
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

Broker = Annotated[
    str | None,
    typer.Option(metavar="URL", help="The Redis that workers are on. By default, C89_BROKER."),
]
Restart = Annotated[
    bool, typer.Option("--restart", help="With a broker, do not resume an interrupted run.")
]

TAKEN_FLAGS = (
    "only the compiler's flags for the level, plugins, dialect, warnings, macros, folders, "
    "libraries and kind of executable"
)
_SOURCE_SUFFIXES = (".c", ".h", ".s", ".S", ".ir", ".py", ".toml")
_COMPILER_SETTINGS = tuple(
    "level config plugins plugin_options plugin_timeout passes fallback check".split()
)


def parse_rest(words: list[str], context: typer.Context) -> flags.CommandLine:
    """The words that typer has left. An unknown flag may be a slip for one of its options."""
    own = [name for parameter in context.command.params for name in parameter.opts]
    return flags.parse(words, command_options=own)


def parse_flags(
    words: list[str], context: typer.Context, also: tuple[str, ...] = ()
) -> flags.CommandLine:
    """The compiler's flags, but for those that ask for an output or could not be honoured.

    `also` names further settings that this command can honour.
    """
    line = parse_rest(words, context)
    if not _is_taken(line, also):
        culprit = _first_not_taken(words, also)
        if culprit.startswith("--broker"):
            raise UsageError(f"c89 {context.info_name} takes a broker only from C89_BROKER")
        raise UsageError(f"c89 {context.info_name} takes {TAKEN_FLAGS}; not '{culprit}'")
    return line


def _is_taken(line: flags.CommandLine, also: tuple[str, ...]) -> bool:
    return not (line.output or line.shows_stats or line.query) and all(
        name in _COMPILER_SETTINGS + also or is_program_setting(name, value)
        for name, value in line.settings.items()
    )


def _first_not_taken(words: list[str], also: tuple[str, ...]) -> str:
    """The flag, with its value."""
    start = 0
    for end in range(1, len(words)):
        # A flag that is cut off from its value does not parse.
        with contextlib.suppress(UsageError):
            if not _is_taken(flags.parse(words[start:end]), also):
                return " ".join(words[start:end])
            start = end
    return " ".join(words[start:])


def take_jobs(words: list[str], jobs: int | None, broker: str = "") -> tuple[list[str], int]:
    """The words without `-j N` or `-jN`, and N, or else `jobs`, or else the default.

    With a broker, the default leaves it to the workers that there are.
    """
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
    usual = sys.maxsize if broker else processor_count()
    return others, usual if jobs is None else jobs


def require_writable(reports: Sequence[str | None], inputs: Iterable[str] = ()) -> None:
    """So that a long run does not end with nowhere to put a report, or put it over something."""
    paths = [path for path in reports if path is not None]
    for number, path in enumerate(paths):
        if path.startswith("-"):
            raise UsageError(f"a report needs a file's name, not '{path}'")
        if path.endswith(_SOURCE_SUFFIXES):
            raise UsageError(f"a report would overwrite the source file '{path}'")
        if any(is_same_file(path, other) for other in paths[:number]):
            raise UsageError(f"'{path}' is named for two reports")
        if os.path.isdir(path) or not path:
            raise ToolError(f"cannot write '{path}': it is not the name of a file")
        if not os.access(path if os.path.exists(path) else os.path.dirname(path) or ".", os.W_OK):
            raise ToolError(f"cannot write '{path}': its folder is missing, or it is read-only")
    refuse_overwriting(inputs, paths)


def write_report(path: str, document: bytes) -> None:
    """An earlier report stays as it was, unless the whole of this one can be written."""
    with Outputs() as outputs:
        outputs.write(path, document)
        outputs.install()
