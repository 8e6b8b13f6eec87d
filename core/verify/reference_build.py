"""Builds a case with the reference compiler, which takes gcc's flags."""

from __future__ import annotations

import re
import shlex
import shutil

from c89.contracts.trials import Complaint, Outcome, Trial
from c89.core.driver.operands import is_source
from c89.core.errors import UsageError
from c89.core.verify.case_flags import command_line, program_flags
from c89.core.verify.processes import Finished
from c89.core.verify.settings import Settings
from c89.core.verify.workspace import Workspace

_ERROR = re.compile(r"^(.+?):([0-9]+):(?:[0-9]+:)? (?:fatal )?error: (.*)$", re.MULTILINE)


def reference_command(settings: Settings) -> list[str]:
    try:
        words = shlex.split(settings.reference)
    except ValueError as error:
        raise UsageError(f"--reference: {str(error).lower()}") from None
    if not words:
        raise UsageError("--reference needs a command")
    return words


def build_with_reference(trial: Trial, space: Workspace) -> Outcome:
    """The ending is "exited" if there is now a program to run."""
    line = command_line(trial.case)
    # -w would silence the errors of -pedantic-errors and -Werror too.
    options = line.options()
    quiet = [] if options.pedantic_errors or options.warning_flags else ["-w"]
    command = [*reference_command(space.settings), *quiet, *program_flags(line)]
    if shutil.which(command[0]) is None:
        return Outcome("compiler-failed", detail="the reference compiler is not installed")
    runs = trial.case.refused_at is None
    inputs = line.inputs if runs else ["-c", line.inputs[0]]
    finished = space.run_tool([*command, *inputs, "-o", space.program])
    if not finished.has_succeeded:
        return _failure(finished, space)
    if runs and "disassembly" in trial.extras:
        for number, source in enumerate(filter(is_source, line.inputs)):
            object_file = space.object_file(number)
            words = [*command, f"-O{trial.listing_level}", "-c", source, "-o", object_file]
            if space.run_tool(words).has_succeeded:
                space.objects.append(object_file)
    return Outcome("exited" if runs else "not-linked")


def _failure(finished: Finished, space: Workspace) -> Outcome:
    detail = space.detail(finished.errors)
    if finished.overrun is not None or finished.status < 0:
        return Outcome("compiler-failed", detail=detail)
    complaints = tuple(
        Complaint(file, int(line), "", message)
        for file, line, message in _ERROR.findall(finished.errors.decode("latin-1"))
    )
    return Outcome("refused" if complaints else "not-linked", detail=detail, complaints=complaints)
