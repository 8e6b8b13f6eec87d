"""The `c89` command. A compile stays here; subcommands and `--help` go to typer."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Sequence

from c89.core.driver import flags
from c89.core.driver.build import Result, build
from c89.core.driver.interrupts import Interrupted, signal, signals_as_exceptions
from c89.core.driver.options import Options
from c89.core.driver.streams import complain, drop_unwritten_output, print_bytes
from c89.core.errors import CompileError, Error, InternalError, ToolError, UsageError
from c89.core.host.messages import Message, is_display_flag, render
from c89.core.host.stats import render_stats

_TYPER_COMMANDS = (
    "plugins schema verify fuzz bench replay explore agents usage trace forge worker workers"
).split()
_BROKER_SCHEMES = ("redis://", "rediss://")
_SIGNAL_STATUS_BASE = 128
# Runaway recursion leaves a million, which would take a minute to format.
_MOST_FRAMES = 200


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, by default the process's own, and return its exit status."""
    try:
        return _attempt(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt as stop:
        number = stop.number if isinstance(stop, Interrupted) else signal.SIGINT
        return _SIGNAL_STATUS_BASE + number
    except BrokenPipeError:
        drop_unwritten_output()
        return _SIGNAL_STATUS_BASE + signal.SIGPIPE


def _attempt(words: list[str]) -> int:
    # This stands in until the words have been read, which may itself fail.
    line = flags.CommandLine()
    line.shows_traceback = "--traceback" in words
    line.display_flags = [word for word in words if is_display_flag(word)]
    try:
        _refuse_stray_address(words)
        if words and words[0] in _TYPER_COMMANDS:
            return _hand_to_typer(words)
        is_run = words[:1] == ["run"]
        if words and not is_run and words[0].isalpha() and not os.path.exists(words[0]):
            _suggest_command(words[0])
        line = flags.parse(words[1:] if is_run else words, for_running=is_run)
        line.settings.setdefault("jobs", None)
        if line.query == ("help", ""):
            return _hand_to_typer(["run", "--help"] if is_run else ["--help"])
        with signals_as_exceptions():
            return _obey(line, is_run)
    except BrokenPipeError:
        raise
    except Error as error:
        return _report(error, line)
    except Exception as cause:
        from c89.core.driver.bugs import outside_plugins

        return _report(outside_plugins(cause), line)


def _refuse_stray_address(words: list[str]) -> None:
    """Any other message would repeat the word, with the password in it."""
    for before, word in zip(["", *words], words):
        flag, _, value = word.partition("=")
        is_address = word.startswith(_BROKER_SCHEMES) and before != "--broker"
        is_misspelt = value.startswith(_BROKER_SCHEMES) and flag[:2] == "--" and flag != "--broker"
        if (is_address or is_misspelt) and "--" not in words[: words.index(word)]:
            raise UsageError("a broker's address goes after --broker, or in C89_BROKER")


def _suggest_command(word: str) -> None:
    """Raises an error if this word, which names no file, is nearly a command."""
    from c89.core.kit.spelling import closest

    is_for_plugins = word in ("new", "check", "list")
    likely = f"plugins {word}" if is_for_plugins else closest(word, [*_TYPER_COMMANDS, "run"])
    if likely is not None:
        raise ToolError(f"{word}: no such file or command; did you mean 'c89 {likely}'?")


def _hand_to_typer(words: list[str]) -> int:
    from c89.core.commands.app import run_command

    return run_command(words)


def _obey(line: flags.CommandLine, is_run: bool) -> int:
    options = line.options()
    if line.query is not None or options.verbose:
        from c89.core.driver import queries

        if line.query is not None:
            print_bytes(os.fsencode(queries.answer(*line.query, options)) + b"\n")
            return 0
        complain(queries.introduction() + (queries.search_paths(options) if line.inputs else []))
        if not line.inputs:
            return 0
    if is_run:
        return _run(line, options)
    # What a plugin prints must not get into the output.
    with contextlib.redirect_stdout(sys.stderr):
        built = build(line.inputs, line.output, options)
    _show(built, line)
    return 0


def _run(line: flags.CommandLine, options: Options) -> int:
    import subprocess

    from c89.core.driver.running import temporary_program

    if line.output is not None:
        raise UsageError("c89 run keeps no executable, so it takes no -o")
    with (
        contextlib.redirect_stdout(sys.stderr),
        temporary_program(line.inputs, options) as built,
    ):
        _show(built, line)
        status = subprocess.call([built.outputs[0], *line.program_arguments])
    if status >= 0:
        return status
    complain([f"c89: the program was ended by a signal: {signal.strsignal(-status)}"])
    return _SIGNAL_STATUS_BASE - status


def _show(result: Result, line: flags.CommandLine) -> None:
    complain(render(result.messages, line.display_flags))
    if line.shows_stats:
        complain(render_stats(result.stats).splitlines())
    print_bytes(result.printed)


def _report(error: Error, line: flags.CommandLine) -> int:
    with contextlib.suppress(ToolError):
        print_bytes(error.printed)
    if line.shows_traceback:
        import traceback

        traceback.print_exception(error, limit=-_MOST_FRAMES)
    messages = list(error.messages)
    if not isinstance(error, CompileError):
        messages.append(Message("error", error.code, str(error)))
    if isinstance(error, InternalError):
        from c89.core.driver.bugs import advice

        messages += [Message("note", error.code, note) for note in advice(error)]
    complain(render(messages, line.display_flags))
    return error.exit_status
