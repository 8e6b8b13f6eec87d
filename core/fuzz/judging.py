"""One seed: write its program, ask the reference once, then try each configuration in turn."""

from __future__ import annotations

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from c89.contracts.trials import Case, Trial
from c89.core.driver import flags
from c89.core.fuzz.csmith import NoProgram
from c89.core.fuzz.failures import PROGRAM_FILE, Failure, keep
from c89.core.fuzz.plan import Plan
from c89.core.verify.campaign import verify_cases
from c89.core.verify.cases import find_cases
from c89.core.verify.pool import TrialPool
from c89.core.verify.settings import Settings
from c89.core.verify.trial import run_trial


@dataclass(frozen=True)
class Judgement:
    """The program passed, unless it has a `failure` or a reason that it was `skipped`."""

    seed: int
    skipped: str = ""
    failure: Failure | None = None


def judge(seed: int, plan: Plan, pool: TrialPool, referee: TrialPool | None) -> Judgement:
    """A failure is on disk before this returns. Only a program's first one is looked into.

    Without a `referee`, the reference's trial runs in this process.
    """
    with tempfile.TemporaryDirectory(prefix="c89-fuzz-") as scratch:
        path = Path(scratch, PROGRAM_FILE)
        try:
            path.write_bytes(plan.as_case(plan.csmith.generate(seed, scratch)))
            [case] = find_cases([path])
            case.expected_output = reference_output(case, plan.settings, referee)
            case.expected_status = 0
        except NoProgram as reason:
            return Judgement(seed, skipped=str(reason).replace(scratch + os.sep, ""))
        for configuration in plan.configurations:
            options = flags.parse(configuration).options()
            request, answer = verify_cases([case], options, plan.patient_settings(), pool)
            if answer.results[0].verdict == "fail":
                return Judgement(seed, failure=keep(seed, plan, configuration, request, answer))
    return Judgement(seed)


def reference_output(case: Case, settings: Settings, pool: TrialPool | None = None) -> bytes:
    """Raises NoProgram unless the reference's build exits with 0."""
    trial = Trial(case, None, [])
    outcome = run_trial(trial, settings) if pool is None else pool.run([trial])[0]
    if outcome.ending == "exited" and outcome.status == 0:
        return outcome.output
    ending = f"status {outcome.status}" if outcome.ending == "exited" else outcome.ending
    raise NoProgram(f"with the reference compiler: {ending} {_gist(outcome.detail)}".rstrip())


def _gist(said: str) -> str:
    """A tool's first error, which may follow lines of context, or else its first line."""
    lines = said.strip().split("\n")
    return next((line for line in lines if "error:" in line.lower()), lines[0])
