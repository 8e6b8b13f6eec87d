"""Runs `c89 verify` on parts of the suite."""

import json

from tests.support import TESTS, run_c89

PROGRAMS = TESTS / "language" / "programs"
REFUSED = TESTS / "language" / "refused"


def programs_in(folder):
    """The cases directly in a folder. A .c file without an expected output is part of another."""
    return [path for path in sorted(folder.glob("*.c")) if path.with_suffix(".out").exists()]


def verified(cases, flags, scratch):
    """The JSON report of a run in which every one of these files passed."""
    path = scratch / "report.json"
    run_c89("verify", "-j", "1", "--json", path, *flags, *cases)
    report = json.loads(path.read_text())
    assert [case["verdict"] for case in report["cases"]] == ["pass"] * len(cases)
    return report
