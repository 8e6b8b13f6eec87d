"""What every diagnosis needs: a budget for experiments, the wording of rules, and files."""

from __future__ import annotations

import dataclasses
import itertools
import os
import re
import tempfile
import time

from c89.contracts.roles import ROLES
from c89.core.conformance.isolation.cells import HASH_SEEDS, Cells
from c89.core.conformance.isolation.jobs import Fault, Job, Result
from c89.core.conformance.plan import Plan
from c89.core.conformance.report import Finding, Kind
from c89.core.host.checking import checker_of

FOLDER = "c89-failures"

MEANINGS: dict[Kind, str] = {
    "load": "A plugin must load, and have its role's hook.",
    "exception": "A plugin answers every request, reports an error in it, or declines it.",
    "crash": "A plugin answers every request, reports an error in it, or declines it.",
    "hang": "A plugin answers within the time limit, which --plugin-timeout sets.",
    "delegation": "Under --no-delegation, a plugin may neither ask the default nor decline.",
    "refused": "Valid input must not be refused.",
    "build": "The later roles, as and ld must be able to use the plugin's answers. "
    "These passed the checker, which cannot prove everything.",
    "accepted": "An invalid program must be refused.",
    "wrong-line": "The first error must be on the line that is at fault.",
    "wrong-behaviour": "A program must do what its source says. "
    "The plugin's answers passed the checker, which cannot prove everything.",
    "nondeterministic": "An answer, with its diagnostics, depends on the request alone.",
}
_ANSWER_TYPE = "An answer has exactly the declared types: no tuple for a list, no float for an int."

_LEAST_ATTEMPTS = 40
_USUAL_ATTEMPTS = 260
_SHRINKING_SECONDS = 60.0
# Each attempt that keeps a hang waits for the whole time limit.
_SHRINKING_SECONDS_OF_A_HANG = 15.0
HASTY_TIMEOUT = 1.0


class Inquiry:
    """Experiments on one fault. Shrinking may make `attempts` of them, while it `has_time`."""

    def __init__(self, plan: Plan, cells: Cells) -> None:
        self.plan = plan
        self.cells = cells
        self.attempts = _LEAST_ATTEMPTS + plan.scaled(_USUAL_ATTEMPTS)
        self._start = time.monotonic()

    def run(self, job: Job, hash_seed: int = HASH_SEEDS[0]) -> Result:
        return self.cells.run(self.plan, job, hash_seed)

    def has_time(self, fault: Fault | None = None) -> bool:
        is_hang = fault is not None and fault.kind == "hang"
        allowed = _SHRINKING_SECONDS_OF_A_HANG if is_hang else _SHRINKING_SECONDS
        return time.monotonic() - self._start < allowed

    def plan_for_shrinking(self, fault: Fault) -> Plan:
        """What this plan finds of a hang must be confirmed."""
        if fault.kind != "hang":
            return self.plan
        return dataclasses.replace(self.plan, timeout=min(self.plan.timeout, HASTY_TIMEOUT))

    def hash_seed_needed(self, job: Job, fault: Fault) -> int | None:
        """The seed under which the job fails so, unless it does under the others too."""
        if fault.kind == "hang":
            return None
        is_alike = all(fault.is_like(self.run(job, seed).fault) for seed in HASH_SEEDS[1:])
        return None if is_alike else HASH_SEEDS[0]

    def save(self, suffix: str, content: bytes) -> str:
        """The path of a new file, or of one that has this content already."""
        stem = re.sub(r"[^\w.+-]", "_", f"{self.plan.plugin().name}-{self.plan.role}")
        try:
            os.makedirs(FOLDER, exist_ok=True)
            return _save(os.path.join(FOLDER, stem), suffix, content)
        except OSError:
            return _save(os.path.join(tempfile.mkdtemp(prefix=FOLDER), stem), suffix, content)


def finding_of(plan: Plan, fault: Fault, found_in: str, commands: list[str]) -> Finding:
    finding = Finding(fault.kind, fault.message, found_in, commands=commands)
    finding.trace, finding.printed = fault.trace, fault.printed
    if fault.kind == "rule":
        finding.rule = fault.cause
        rules = {"answer-type": _ANSWER_TYPE, **checker_of(ROLES[plan.role]).RULES}
        finding.meaning = rules.get(fault.cause, "")
    else:
        finding.meaning = MEANINGS[fault.kind]
    if fault.kind == "refused":
        finding.message = f"valid input was refused: {fault.message}"
    return finding


def _save(stem: str, suffix: str, content: bytes) -> str:
    for number in itertools.count(1):
        path = f"{stem}-{number}{suffix}"
        try:
            with open(path, "xb") as new:
                new.write(content)
            break
        except FileExistsError:
            if os.path.isfile(path):
                with open(path, "rb") as old:
                    if old.read() == content:
                        break
    return path
