"""cvise's test: the variant in the working folder is still sound, and fails in the same way."""

from __future__ import annotations

import dataclasses
import os
import signal
import sys
from pathlib import Path

from c89.contracts.trials import Case, Setup, Trial
from c89.core.fuzz.csmith import NoProgram
from c89.core.fuzz.failures import PROGRAM_FILE, kind_of
from c89.core.fuzz.judging import reference_output
from c89.core.fuzz.plan import Plan
from c89.core.verify.cases import find_cases
from c89.core.verify.packing import unpack
from c89.core.verify.trial import run_trial

_CHECKING_BUILDS = ("-O2", "-fsanitize=address,undefined -fno-sanitize-recover=all")
# AddressSanitizer reserves terabytes of address space.
_UNLIMITED_MB = 1 << 40


def objection(case: Case, plan: Plan, setup: Setup, kind: str) -> str:
    """Why the variant will not do, or "" if it will."""
    patient = plan.patient_settings()
    try:
        expected = reference_output(case, plan.settings)
        outcome = run_trial(Trial(case, setup, []), patient)
        if (outcome.ending, outcome.status, outcome.output) == ("exited", 0, expected):
            return "the failure does not repeat"
        if kind_of(outcome) != kind:
            return f"it fails in another way: {kind_of(outcome)}"
        for words in _CHECKING_BUILDS:
            settings = dataclasses.replace(
                patient, reference=f"{patient.reference} {words}", memory_mb=_UNLIMITED_MB
            )
            if reference_output(case, settings) != expected:
                return f"the reference prints something else with {words}"
    except NoProgram as reason:
        return str(reason)
    return ""


def main(job: str, accepted: str) -> str | None:
    """A variant that will do is copied into the folder `accepted`, under its size."""
    # cvise ends the tests that it no longer needs, and their programs must end with them.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder, plan, setup, kind = unpack(Path(job).read_bytes())
    variant = Path(PROGRAM_FILE).absolute()
    [case] = find_cases([variant], plan.program_flags)
    # Plugins and their options may be relative to where the command was given.
    os.chdir(folder)
    if reason := objection(case, plan, setup, kind):
        return reason
    # By a rename, so that a test that is ended leaves no half of a file.
    copy = variant.with_suffix(".accepted")
    size = copy.write_bytes(variant.read_bytes())
    copy.replace(Path(accepted, str(size)))
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
