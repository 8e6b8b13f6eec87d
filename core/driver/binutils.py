"""Runs `as` and `ld`."""

from __future__ import annotations

import os
from collections.abc import Sequence

from c89.core.driver import response_files
from c89.core.driver.interrupts import signal
from c89.core.driver.options import Options
from c89.core.driver.outputs import STANDARD_OUTPUT, Outputs
from c89.core.driver.processes import Finished, run_process
from c89.core.driver.streams import complain
from c89.core.errors import ToolError
from c89.core.host.messages import Message
from c89.core.host.session import Session

# Linux takes at least this much in a command's arguments and environment together.
_MOST_ARGUMENT_BYTES = 128 * 1024 // 2
_PACKAGES = {"ld.lld": "lld", "ld.mold": "mold"}


class Binutils:
    """The tools as a build uses them: timed, shown under -v, and making files in scratch."""

    def __init__(self, session: Session, options: Options, outputs: Outputs) -> None:
        self._session = session
        self._options = options
        self._outputs = outputs

    def assemble(self, stem: str, text: bytes, flags: Sequence[str] = ()) -> str:
        """The path of the object. With a file among the `flags`, `text` is not read."""
        # ld records an object's base name, so that must be the same on every run.
        object_file = self._outputs.scratch_file(f"{stem}.o")
        self.run("as", ["--64", *flags, "-o", object_file], text)
        return object_file

    def run(self, name: str, arguments: list[str], standard_input: bytes = b"") -> None:
        if self._options.verbose:
            import shlex

            complain([f" {shlex.join([name, *arguments])}"])
        if sum(map(len, arguments)) > _MOST_ARGUMENT_BYTES:
            words = os.fsencode(response_files.join(arguments))
            arguments = ["@" + self._outputs.scratch_file("arguments", words)]
        stats = self._session.stats
        stats.enter(stats.usage("tool", name))
        try:
            process = run_tool(name, arguments, standard_input)
        finally:
            stats.leave()
        self._outputs.write(STANDARD_OUTPUT, process.printed)
        if process.said:
            warning = Message("warning", name, os.fsdecode(process.said).rstrip())
            self._session.reports.notes.append(warning)


def run_tool(name: str, arguments: Sequence[str], standard_input: bytes = b"") -> Finished:
    """Run a program that must succeed."""
    try:
        process = run_process([name, *arguments], standard_input)
    except FileNotFoundError:
        package = _PACKAGES.get(name, "binutils")
        raise ToolError(f"'{name}' is not on PATH: install {package}") from None
    except (OSError, ValueError) as error:
        raise ToolError(f"cannot run '{name}': {error}") from None
    if process.status == 0:
        return process
    said = os.fsdecode(process.printed + process.said)
    if process.status > 0:
        raise ToolError(f"{name} failed:\n{said}".rstrip())
    cause = signal.strsignal(-process.status)
    raise ToolError(f"{name} was ended by a signal: {cause}\n{said}".rstrip())


def as_operand(path: str) -> str:
    """The path, spelled so that a tool takes it for no flag, response file or system root."""
    return f"./{path}" if path.startswith(("-", "@", "=", "$")) else path
