"""Writes the table of codes in docs/diagnostics.md, from the cases in tests/diagnostics/cases.

With --rewrite, it first replaces the cases' expected text by what the compiler says now.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from tests.diagnostics.catalogue import Case, all_cases, rewrite

PAGE = Path(__file__).parent.parent / "docs" / "diagnostics.md"

_MARKER = "<!-- The rest is written by `make generate` from tests/diagnostics/cases. -->\n"
_HEADING = "| code | severity | example |\n|---|---|---|\n"


def page() -> str:
    introduction, _ = PAGE.read_text(encoding="utf-8").split(_MARKER)
    first_cases: dict[str, Case] = {}
    for case in all_cases():
        first_cases.setdefault(case.code, case)
    rows = [_row(first_cases[code]) for code in sorted(first_cases)]
    return f"{introduction}{_MARKER}\n{_HEADING}{''.join(rows)}"


def _row(case: Case) -> str:
    severity, text, _ = case.headlines()[0]
    if case.flags:
        severity += f" with `{' '.join(case.flags)}`"
    example = text.replace("|", "\\|")
    return f"| `{case.code}` | {severity} | `` {example} `` |\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rewrite", action="store_true")
    if parser.parse_args().rewrite:
        rewrite()
    PAGE.write_text(page(), encoding="utf-8")
