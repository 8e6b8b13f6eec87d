"""Finds Csmith and its headers, and has it write the program for a seed."""

from __future__ import annotations

import glob
import os
import shlex
import tempfile
from dataclasses import dataclass

from c89.core.errors import ToolError, UsageError
from c89.core.verify.processes import Limits, run_command
from c89.core.verify.tools import find_program

# Csmith seeds its generator with 32 bits, so a larger seed repeats a smaller one's program.
LARGEST_SEED = 2**32 - 1

# Csmith may point to a member of a packed struct, and a misaligned pointer is undefined.
_STANDING_OPTIONS = ("--no-packed-struct",)
_RESERVED_OPTIONS = ("--seed", "-s", "--output", "-o")
_LIMITS = Limits(seconds=120, memory_bytes=4 << 30, output_bytes=64 << 20, cancel=None)


class NoProgram(Exception):
    """The seed gives nothing that can be judged."""


@dataclass(frozen=True)
class Csmith:
    path: str
    version: str
    headers: str
    options: tuple[str, ...]

    def generate(self, seed: int, scratch: str) -> bytes:
        """Csmith leaves a platform.info in its working folder, which is `scratch`."""
        command = [self.path, "--seed", str(seed), *self.options]
        finished = run_command(command, _LIMITS, os.environ, scratch)
        if not finished.has_succeeded:
            said = os.fsdecode(finished.errors or finished.output[-200:]).strip()
            raise NoProgram(f"csmith failed: {finished.overrun or said or finished.status}")
        return finished.output


def find_csmith(more_options: str) -> Csmith:
    try:
        options = shlex.split(more_options)
    except ValueError as error:
        raise UsageError(f"--csmith-options: {str(error).lower()}") from None
    for option in options:
        if option in _RESERVED_OPTIONS:
            raise UsageError(f"--csmith-options cannot have {option}, which c89 fuzz decides")
    path = find_program("csmith", "install csmith and libcsmith-dev")
    headers = _headers_of(path)
    with tempfile.TemporaryDirectory(prefix="c89-fuzz-") as scratch:
        greeting = run_command([path, "--version"], _LIMITS, os.environ, scratch).output
    version = os.fsdecode(greeting).partition("\n")[0].removeprefix("csmith ")
    return Csmith(path, version, headers, (*_STANDING_OPTIONS, *options))


def _headers_of(program: str) -> str:
    include = os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(program))), "include")
    for folder in (*sorted(glob.glob(os.path.join(glob.escape(include), "csmith*"))), include):
        if os.path.isfile(os.path.join(folder, "csmith.h")):
            return folder
    raise ToolError(f"csmith.h is not under {include}: install libcsmith-dev")
