"""What a check found, and its JSON form."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from c89.core.conformance.isolation.jobs import FaultKind, Tally

VERSION = 1
"""It rises if a key of the JSON form changes its meaning."""

Kind = FaultKind | Literal["accepted", "wrong-line", "wrong-behaviour", "nondeterministic"]
Status = Literal["passed", "failed", "not-run"]


@dataclass
class Finding:
    """The fields are the keys of the JSON form, which docs/checking-plugins.md explains."""

    kind: Kind
    message: str
    found_in: str = ""
    rule: str = ""
    meaning: str = ""
    trace: str = ""
    printed: str = ""
    request: str = ""
    request_file: str = ""
    program: str = ""
    program_file: str = ""
    expected: str = ""
    actual: str = ""
    commands: list[str] = field(default_factory=list)


@dataclass
class Stage:
    name: str
    status: Status
    summary: str = ""


@dataclass
class Report:
    """Of one plugin in one role. The check stops at the first `finding`."""

    plugin: str
    role: str
    seed: int
    count: int
    stages: list[Stage] = field(default_factory=list)
    requests: Tally = field(default_factory=Tally)
    notes: list[str] = field(default_factory=list)
    finding: Finding | None = None


def have_passed(reports: Sequence[Report]) -> bool:
    return all(report.finding is None for report in reports)


def as_json(reports: Sequence[Report]) -> str:
    checks = [{"passed": each.finding is None, **dataclasses.asdict(each)} for each in reports]
    document = {"version": VERSION, "passed": have_passed(reports), "checks": checks}
    return json.dumps(document, indent=1)
