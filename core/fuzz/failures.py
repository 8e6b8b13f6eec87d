"""Keeps a failure in a folder of its own: the program as a case, and a record in JSON."""

from __future__ import annotations

import itertools
import json
import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from c89.contracts.text.verify import describe
from c89.contracts.trials import Outcome, Setup
from c89.contracts.verify import VerifyAnswer, VerifyRequest
from c89.core.errors import ToolError
from c89.core.fuzz.plan import Plan
from c89.core.host.byte_text import to_byte_text, to_native
from c89.core.verify import reports

JSON_VERSION = 1
PROGRAM_FILE = "program.c"

_OUTPUT_FILE = "program.out"
_RECORD_FILE = "failure.json"


@dataclass(frozen=True)
class Failure:
    """`account` is for people, and `record` is what failure.json holds."""

    folder: str
    setup: Setup
    kind: str
    account: str
    record: dict[str, object]


def kind_of(outcome: Outcome) -> str:
    """What two wrong outcomes share if they are likely to have one cause."""
    step = outcome.failed_step
    marks = [
        outcome.ending,
        str(outcome.status) if outcome.ending == "signalled" else "",
        f"{step.role} {step.plugin}" if step else "",
        outcome.broken_rule,
        outcome.complaints[0].code if outcome.complaints else "",
    ]
    return " ".join(filter(None, marks))


def keep(
    seed: int, plan: Plan, configuration: list[str], request: VerifyRequest, answer: VerifyAnswer
) -> Failure:
    [case], [result] = request.cases, answer.results
    expected = case.expected_output or b""
    try:
        folder = _new_folder(plan.out, f"seed-{seed}")
        path = os.path.join(folder, PROGRAM_FILE)
        result.path = to_byte_text(path)
        result.outcome.detail = result.outcome.detail.replace(case.path, PROGRAM_FILE)
        rerun = shlex.join(["c89", "verify", *configuration, path])
        report = json.loads(reports.as_json(request, answer))
        record = {
            "version": JSON_VERSION,
            "seed": seed,
            "csmith": {"version": plan.csmith.version, "options": plan.csmith.options},
            "reference": plan.settings.reference,
            "configuration": configuration,
            "setup": report["setup"],
            "reason": report["cases"][0]["reason"],
            "expected": {"status": 0, "output": expected.decode(errors="backslashreplace")},
            "actual": report["cases"][0]["outcome"],
            "blame": report["cases"][0]["blame"],
            "rerun": rerun,
        }
        Path(path).write_bytes(case.source.encode("latin-1"))
        Path(folder, _OUTPUT_FILE).write_bytes(expected)
        Path(folder, _RECORD_FILE).write_text(json.dumps(record, indent=1) + "\n")
    except OSError as error:
        raise ToolError(f"seed {seed} failed, but cannot be kept: {error}") from None
    account = "\n".join([*map(to_native, describe(result)), f"  rerun: {rerun}"])
    return Failure(folder, request.setup, kind_of(result.outcome), account, record)


def _new_folder(parent: str, name: str) -> str:
    """NAME, or if that is taken NAME.2, and so on."""
    os.makedirs(parent, exist_ok=True)
    folder = os.path.join(parent, name)
    attempts = itertools.count(2)
    while True:
        try:
            os.mkdir(folder)
        except FileExistsError:
            folder = os.path.join(parent, f"{name}.{next(attempts)}")
        else:
            return folder
