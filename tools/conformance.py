"""Writes docs/conformance.md from the report of a `c89 verify` run on tests/language."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import Any

from c89.contracts.constraints import CONSTRAINTS
from tests.language.choices import CHOICES
from tests.language.features import FEATURES

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "conformance.md"
SUITE = "tests/language"

Json = dict[str, Any]

_REFUSALS_NAMED = 3

_TEMPLATE = """\
# Conformance

<!-- Written by `make generate` from the report of `c89 verify {suite}`. -->

This is what `c89 verify {suite}` reports of the project's own suite, at `-O0` with the
default plugins. The tests also run its programs at `-O2`, with each allocator and with `llvm`.
Clauses are those of ISO/IEC 9899:1990. [language.md](language.md) has the dialects, the limits and
what is refused by name.

{counts}

## Features

Cases are in [{suite}/programs](../{suite}/programs), and name their features in `verify:`
comments. A feature passes if all its cases do.

{standard}

## Extensions

{extensions}

## Constraints

These are the constraints of clause 6, but for that of 6.1.7, which no program can break. A case
reaches one if it is refused at its marked line, and its errors show by their code and text that
this constraint was broken. Other refusals, such as syntax errors, count for none. Cases are in
[{suite}/refused](../{suite}/refused), and up to {named} are linked for each constraint.

{constraints}

## Grammar

A rule of [contracts/grammar.py](../contracts/grammar.py) is reached if it is in the syntax tree of
a case that passes.

Reached: {rules_reached}.

Missed: {rules_missed}.

## Implementation-defined behaviour

The System V AMD64 ABI decides these, or else gcc's choice does. The library's choices are glibc's.

{choices}
"""


def run_suite() -> Json:
    """The report, whether or not every case passed."""
    command = Path(sys.executable).with_name("c89")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.json")
        process = subprocess.run(
            [command, "verify", SUITE, "--no-blame", "--json", path],
            cwd=ROOT,
            capture_output=True,
            text=True,
            check=False,
        )
        if not path.exists():
            raise SystemExit(process.stderr)
        report: Json = json.loads(path.read_text())
    return report


def page(report: Json) -> str:
    programs = [case for case in report["cases"] if case["refused_at"] is None]
    refusals = [case for case in report["cases"] if case["refused_at"] is not None]
    rules = report["coverage"]["rules"]
    return _TEMPLATE.format(
        suite=SUITE,
        named=_REFUSALS_NAMED,
        counts=_counts(programs, refusals, report["coverage"]),
        standard=_features(programs, "standard", "clause"),
        extensions=_features(programs, "extension", "from"),
        constraints=_constraints(refusals),
        rules_reached=_names(rules["reached"]),
        rules_missed=_names(rules["missed"]),
        choices=_choices(programs),
    )


def status_of(cases: list[Json]) -> str:
    if not cases:
        return "untested"
    passed = len(_passing(cases))
    return "passes" if passed == len(cases) else f"{passed} of {len(cases)} pass"


def _passing(cases: list[Json]) -> list[Json]:
    return [case for case in cases if case["verdict"] == "pass"]


def _counts(programs: list[Json], refusals: list[Json], coverage: Json) -> str:
    rows = [
        ("programs that give their expected output", len(_passing(programs)), len(programs)),
        ("programs that are refused at their line", len(_passing(refusals)), len(refusals)),
    ]
    for title, key in (("grammar rules reached", "rules"), ("constraints reached", "constraints")):
        reached = len(coverage[key]["reached"])
        rows.append((title, reached, reached + len(coverage[key]["missed"])))
    return _table(("", "count", "of"), rows)


def _features(programs: list[Json], kind: str, source_heading: str) -> str:
    rows = []
    for name, feature in FEATURES.items():
        if feature.status == kind:
            cases = [case for case in programs if name in case["features"]]
            rows.append((feature.clause, feature.title, status_of(cases), _by_folder(cases)))
    return _table((source_heading, "feature", "status", "cases"), rows)


def _by_folder(programs: list[Json]) -> str:
    folders: dict[str, list[str]] = {}
    for case in programs:
        path = PurePath(case["path"]).relative_to(SUITE, "programs")
        label = f"**{path.parent}/** " if path.parent.name else ""
        folders.setdefault(label, []).append(path.stem)
    return "<br>".join(label + ", ".join(names) for label, names in sorted(folders.items()))


def _constraints(refusals: list[Json]) -> str:
    rows = []
    for name, constraint in CONSTRAINTS.items():
        cases = [case for case in _passing(refusals) if name in case["constraints"]]
        links = ", ".join(map(_link, cases[:_REFUSALS_NAMED])) or "**missed**"
        if len(cases) > _REFUSALS_NAMED:
            links += f" and {len(cases) - _REFUSALS_NAMED} more"
        rows.append((name, constraint.summary, links))
    return _table(("id", "constraint", "cases"), rows)


def _choices(programs: list[Json]) -> str:
    by_path = {case["path"]: case for case in programs}
    rows = []
    for choice in CHOICES:
        case = by_path[f"{SUITE}/programs/choices/{choice.case}.c"]
        rows.append((choice.subject, choice.choice, _link(case), status_of([case])))
    return _table(("subject", "choice", "case", "status"), rows)


def _link(case: Json) -> str:
    return f"[{PurePath(case['path']).stem}](../{case['path']})"


def _names(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names) or "none"


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [_row(headings), "|---" * len(headings) + "|", *map(_row, rows)]
    return "\n".join(lines)


def _row(cells: Sequence[object]) -> str:
    return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    PAGE.write_text(page(run_suite()))
