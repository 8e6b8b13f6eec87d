"""Builds a program in a scratch folder and runs it."""

from __future__ import annotations

import contextlib
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence

from c89.core.driver.build import Result, build
from c89.core.driver.options import Options, Path
from c89.core.errors import ToolError, UsageError


@contextlib.contextmanager
def temporary_program(inputs: Sequence[Path], options: Options) -> Iterator[Result]:
    """A build whose one output, the executable, lasts as long as the context."""
    if options.product != "executable" or options.emit is not None:
        raise UsageError("a program that is to be run cannot stop at -c, -S, -E, -M or --emit")
    if options.linkage in ("shared", "relocatable"):
        raise UsageError("a program that is to be run cannot be made with -shared or -r")
    with tempfile.TemporaryDirectory(prefix="c89-run-") as scratch:
        built = build(inputs, os.path.join(scratch, "a.out"), options)
        if not built.outputs:
            raise ToolError("ld made no program")
        if not os.access(built.outputs[0], os.X_OK):
            raise ToolError(f"programs cannot run in '{tempfile.gettempdir()}': set TMPDIR")
        yield built


def run(
    inputs: Sequence[Path],
    arguments: Sequence[str] = (),
    options: Options | None = None,
    *,
    stdin: bytes = b"",
    timeout: float | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """Do what `c89 run INPUTS -- ARGUMENTS` does, and return the program's status and output."""
    with temporary_program(inputs, options or Options()) as built:
        command = [built.outputs[0], *arguments]
        return subprocess.run(
            command, input=stdin, capture_output=True, timeout=timeout, check=False
        )
