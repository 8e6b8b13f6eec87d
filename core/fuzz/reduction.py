"""Shrinks a failing program through cvise, within a time limit.

cvise's test is a script. It first has the reference compile the variant with warnings as errors,
which turns most away cheaply, and then hands over to `interesting.py`.
"""

from __future__ import annotations

import contextlib
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from c89.core.errors import ToolError
from c89.core.fuzz.failures import PROGRAM_FILE, Failure
from c89.core.fuzz.plan import Plan
from c89.core.verify.packing import pack
from c89.core.verify.reference_build import reference_command
from c89.core.verify.tools import find_program

_REDUCED_FILE = "reduced.c"
# The variants that passed the test, each named by its size.
_ACCEPTED_FOLDER = "accepted"
_SECONDS_TO_STOP = 5

# Signs of undefined behaviour that a reducer tends to bring in, and that sanitizers miss.
_WARNINGS = """
    uninitialized maybe-uninitialized return-type return-local-addr sequence-point strict-aliasing
    implicit-int implicit-function-declaration strict-prototypes old-style-definition main
    builtin-declaration-mismatch format int-conversion incompatible-pointer-types
    int-to-pointer-cast pointer-to-int-cast array-bounds div-by-zero shift-count-overflow
    shift-count-negative
""".split()


class NotReduced(Exception):
    """The failure stays as it is, for this reason."""


def find_cvise() -> str:
    return find_program("cvise", "--reduce needs it: install cvise")


def reduce(failure: Failure, plan: Plan, seconds: float) -> Path:
    """Write the smallest variant found beside the program, and return its path."""
    try:
        program = Path(failure.folder, PROGRAM_FILE).read_bytes().removeprefix(plan.as_case(b""))
        with tempfile.TemporaryDirectory(prefix="c89-reduce-", ignore_cleanup_errors=True) as name:
            smallest = _reduce_in(Path(name), program, failure, plan, seconds)
        reduced = Path(failure.folder, _REDUCED_FILE)
        with reduced.open("xb") as file:
            file.write(plan.as_case(smallest))
    except OSError as error:
        raise ToolError(f"cannot reduce {failure.folder}: {error}") from None
    return reduced


def _reduce_in(
    scratch: Path, program: bytes, failure: Failure, plan: Plan, seconds: float
) -> bytes:
    variant = scratch / PROGRAM_FILE
    variant.write_bytes(program)
    test = _write_test(scratch, failure, plan)
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "CVISE_INCLUDE_PATH": plan.csmith.headers,
    }
    _require_interesting(test, environment)
    options = ["--n", str(plan.settings.jobs), "--tidy", "--skip-interestingness-test-check"]
    command = [find_cvise(), *options, str(test), PROGRAM_FILE]
    with _short_name_of(scratch) as name:
        has_finished = _finishes_within(seconds, command, scratch, {**environment, "TMPDIR": name})
    if has_finished:
        _require_interesting(test, environment)
        return variant.read_bytes()
    # cvise may have been stopped while it rewrote its file, which is then not to be trusted.
    return min((scratch / _ACCEPTED_FOLDER).iterdir(), key=lambda path: int(path.name)).read_bytes()


@contextlib.contextmanager
def _short_name_of(folder: Path) -> Iterator[str]:
    """cvise makes a socket under TMPDIR, and a socket's path may have only 107 bytes."""
    descriptor = os.open(folder, os.O_PATH)
    try:
        yield f"/proc/{os.getpid()}/fd/{descriptor}"
    finally:
        os.close(descriptor)


def _write_test(scratch: Path, failure: Failure, plan: Plan) -> Path:
    compiling = [*reference_command(plan.settings), *plan.program_flags, "-O1", "-fstrict-aliasing"]
    compiling += ["-S", "-o", os.devnull]
    # Csmith's programs are sound, so a warning that this one draws already is a false alarm.
    said = subprocess.run(
        [*compiling, *(f"-W{name}" for name in _WARNINGS), scratch / PROGRAM_FILE],
        capture_output=True,
        check=False,
    ).stderr
    drawn = re.findall(r"\[-W([\w-]+)=?\]", os.fsdecode(said))
    compiling += [f"-W{'no-' if name in drawn else 'error='}{name}" for name in _WARNINGS]

    job = scratch / "job"
    job.write_bytes(pack((os.getcwd(), plan, failure.setup, failure.kind)))
    judging = [sys.executable, "-P", "-m", "c89.core.fuzz.interesting", str(job)]
    accepted = scratch / _ACCEPTED_FOLDER
    accepted.mkdir()
    # The reference's command may be relative to where it was given.
    lines = [
        "#!/bin/sh",
        f"export TMPDIR={shlex.quote(str(scratch))}",
        f"variant=$PWD/{PROGRAM_FILE}",
        f'(cd {shlex.quote(os.getcwd())} && {shlex.join(compiling)} "$variant") || exit',
        f"exec {shlex.join([*judging, str(accepted)])}\n",
    ]
    test = scratch / "test.sh"
    test.write_bytes(os.fsencode("\n".join(lines)))
    test.chmod(0o755)
    return test


def _require_interesting(test: Path, environment: dict[str, str]) -> None:
    finished = subprocess.run(
        [test], cwd=test.parent, env=environment, capture_output=True, check=False
    )
    if finished.returncode != 0:
        raise NotReduced(os.fsdecode(finished.stderr).strip().rpartition("\n")[2])


def _finishes_within(
    seconds: float, command: list[str], scratch: Path, environment: dict[str, str]
) -> bool:
    log = scratch / "log"
    with log.open("wb") as file:
        process = subprocess.Popen(
            command,
            cwd=scratch,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            start_new_session=True,
        )
    try:
        if process.wait(seconds) != 0:
            last_line = os.fsdecode(log.read_bytes()).strip().rpartition("\n")[2]
            raise NotReduced(f"cvise failed: {last_line}")
    except subprocess.TimeoutExpired:
        return False
    else:
        return True
    finally:
        # Gently first, so that a test under way can end the program that it is running.
        for stop in (signal.SIGTERM, signal.SIGKILL):
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, stop)
                process.wait(_SECONDS_TO_STOP)
