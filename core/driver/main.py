"""The `c89` command. A compile stays here; subcommands and `--help` go to typer."""

from __future__ import annotations

import contextlib
import signal
import subprocess
import sys
from collections.abc import Sequence

from c89.core.driver import flags
from c89.core.driver.build import Result, build
from c89.core.driver.running import temporary_program
from c89.core.driver.streams import complain, drop_unwritten_output, print_bytes
from c89.core.errors import CompileError, Error, InternalError, ToolError, UsageError
from c89.core.host.stats import render_stats
from c89.core.version import version_line

_TYPER_COMMANDS = ("plugins", "schema", "verify", "fuzz")
_SIGNAL_STATUS_BASE = 128


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, by default the process's own, and return its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        try:
            return _dispatch(words)
        except Error as error:
            _report(error, shows_traceback="--traceback" in words)
            return error.exit_status
    except KeyboardInterrupt:
        return _SIGNAL_STATUS_BASE + signal.SIGINT
    except BrokenPipeError:
        drop_unwritten_output()
        return _SIGNAL_STATUS_BASE + signal.SIGPIPE


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["run"] and words[1:2] != ["--help"]:
        return _run(flags.parse(words[1:], for_running=True))
    if "--help" in words or (words and words[0] in _TYPER_COMMANDS):
        from c89.core.commands.app import run_command

        return run_command(words if words[0] in (*_TYPER_COMMANDS, "run") else ["--help"])
    if "--version" in words:
        print(version_line())
        return 0
    line = flags.parse(words)
    # What a plugin prints must not get into the output.
    with contextlib.redirect_stdout(sys.stderr):
        built = build(line.inputs, line.output, line.options())
    _show(built, line)
    return 0


def _run(line: flags.CommandLine) -> int:
    if line.output is not None:
        raise UsageError("c89 run keeps no executable, so it takes no -o")
    with (
        contextlib.redirect_stdout(sys.stderr),
        temporary_program(line.inputs, line.options()) as built,
    ):
        _show(built, line)
        status = subprocess.call([built.outputs[0], *line.program_arguments])
    if status >= 0:
        return status
    complain([f"c89: the program was ended by a signal: {signal.strsignal(-status)}"])
    return _SIGNAL_STATUS_BASE - status


def _show(result: Result, line: flags.CommandLine) -> None:
    complain(map(str, result.messages))
    if line.shows_stats:
        complain(render_stats(result.stats).splitlines())
    print_bytes(result.printed)


def _report(error: Error, shows_traceback: bool) -> None:
    with contextlib.suppress(ToolError):
        print_bytes(error.printed)
    complain(map(str, error.messages))
    if shows_traceback:
        import traceback

        traceback.print_exception(error)
    if not isinstance(error, CompileError):
        complain([f"c89: error: {error}"])
    if isinstance(error, InternalError):
        complain(["c89: note: this is a bug in c89; --traceback shows where"])
