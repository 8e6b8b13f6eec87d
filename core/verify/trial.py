"""One trial: build the case in a scratch folder, run it confined, and gather what was asked for."""

from __future__ import annotations

import os
import signal
import tempfile

from c89.contracts.trials import Outcome, Trial
from c89.core.errors import ToolError
from c89.core.verify import extras, written
from c89.core.verify.own_build import build_with_c89
from c89.core.verify.processes import Limits, run_command
from c89.core.verify.reference_build import build_with_reference
from c89.core.verify.sandbox import find_sandbox
from c89.core.verify.settings import Settings
from c89.core.verify.tools import find_qemu
from c89.core.verify.workspace import PROGRAM_NAME, Workspace, last_words

_ENVIRONMENT = {"PATH": "/usr/bin:/bin", "LC_ALL": "C", "TZ": "UTC0"}
# The address space that qemu takes for itself, most of it for translated code.
_QEMU_MB = 256
_KEPT_OF_A_FLOOD = 1 << 12


def run_trial(trial: Trial, settings: Settings, cancel: int | None = None) -> Outcome:
    """Call it only in a process with one thread, since it forks.

    It raises Cancelled as soon as the descriptor `cancel` can be read.
    """
    try:
        with tempfile.TemporaryDirectory(prefix="c89-trial-") as scratch:
            return _run(trial, Workspace(scratch, settings, cancel))
    except OSError as error:
        raise ToolError(f"cannot run a trial: {error}") from error


def _run(trial: Trial, space: Workspace) -> Outcome:
    if trial.case.is_written:
        objection = written.objection_to(trial.case)
        if objection:
            return Outcome("refused", detail=objection)
        trial = Trial(
            written.on_disk(trial.case, space), trial.setup, trial.extras, trial.listing_level
        )
    if trial.setup is None:
        outcome = build_with_reference(trial, space)
    else:
        outcome = build_with_c89(trial, trial.setup, space)
    if outcome.ending == "exited":
        run_program(outcome, space)
    if "findings" in trial.extras:
        outcome.findings = extras.findings(trial.case, space)
    if "disassembly" in trial.extras:
        outcome.disassembly = extras.disassembly(space)
    return outcome


def run_program(outcome: Outcome, space: Workspace) -> None:
    """Fill in how the program behaves."""
    settings = space.settings
    if not os.path.exists(space.program):
        outcome.ending, outcome.detail = "not-linked", "the compiler wrote no program"
        return
    if not os.access(space.program, os.X_OK):
        raise ToolError("programs cannot run in the temporary folder: set TMPDIR")
    command, memory_mb = [f"./{PROGRAM_NAME}"], settings.memory_mb
    if settings.runner == "qemu":
        command, memory_mb = [find_qemu(), *command], memory_mb + _QEMU_MB
    limits = Limits(settings.timeout, memory_mb << 20, settings.output_limit, space.cancel)
    sandbox = find_sandbox()
    run = run_command if sandbox is None else sandbox.run
    finished = run(command, limits, _ENVIRONMENT, space.run_folder)
    outcome.output, outcome.detail = finished.output, last_words(finished.errors)
    if finished.overrun is not None or finished.status == -signal.SIGXFSZ:
        outcome.ending = finished.overrun or "too-much-output"
        outcome.output = finished.output[:_KEPT_OF_A_FLOOD]
    else:
        outcome.ending = "exited" if finished.status >= 0 else "signalled"
        outcome.status = abs(finished.status)
