"""Shows what each pass of -O2 pays, by leaving it out, and prints Markdown tables.

    python -m bench.passes [NAME...]

The figures are valgrind's instruction counts on the programs that `c89 bench` ships, as multiples
of the count with every pass. A pass is left out at all its places in the table.

Those programs give some passes nothing to do, and a count cannot see a mispredicted branch or a
stalled load. So each such pass is also timed on a program of the kind that it is for, in
`pass_cases/`.
"""

from __future__ import annotations

import argparse
import sys

from bench.measure import BENCH, print_heading, print_row, with_interval
from c89.core.bench.campaign import Campaign
from c89.core.bench.comparison import Contrast, compare
from c89.core.bench.plan import Plan, Program, Side
from c89.core.bench.workloads import shipped_programs
from c89.core.errors import Error
from c89.core.host.pass_table import PASSES_AT_LEVEL

_TABLE = PASSES_AT_LEVEL[2]
# Enough that starting the process is a small part of the count.
_ROUNDS = "2"
_CASES = BENCH / "pass_cases"


def _without(omitted: str | None) -> Side:
    passes = ",".join(name for name in _TABLE if name != omitted)
    # As in a plain compile, colouring may hand a huge function to linear scan.
    return Side(f"without {omitted or 'nothing'}", ("-O2", "--fallback", f"--passes={passes}"))


def _cells(contrast: Contrast) -> list[str]:
    changed = [row for row in contrast.rows if not row.identical]
    worst = max(contrast.rows, key=lambda row: row.ratio.value)
    suffers = worst.ratio.verdict == "slower"
    return [
        f"{contrast.geometric_mean.value:.3f}×",
        f"{worst.workload}, {worst.ratio.value:.3f}×" if suffers else "none",
        f"{len(changed)} of {len(contrast.rows)}",
    ]


def report_counts(programs: list[Program]) -> None:
    whole, sides = _without(None), {name: _without(name) for name in _TABLE}
    campaign = Campaign(
        Plan([whole, *sides.values()], programs, compile_runs=0, counts_instructions=True)
    )
    campaign.run()
    contrasts = {name: compare(campaign, side, whole, 1).run for name, side in sides.items()}
    print_heading("instructions without", "geometric mean", "suffers most", "programs changed")
    for name in sorted(contrasts, key=lambda name: -contrasts[name].geometric_mean.value):
        print_row(f"`{name}`", *_cells(contrasts[name]))


def report_cases(cases: list[Program]) -> None:
    print_heading("run time without", "on its own case")
    for case in cases:
        whole, side = _without(None), _without(case.name)
        campaign = Campaign(Plan([whole, side], [case], compile_runs=0))
        campaign.run()
        (row,) = compare(campaign, side, whole, 1).run.rows
        print_row(f"`{case.name}`", with_interval(row.ratio))


def main() -> None:
    programs = shipped_programs(arguments=[_ROUNDS])
    cases = [Program(path.stem, (str(path), "-lm")) for path in sorted(_CASES.glob("*.c"))]
    known = [program.name for program in (*programs, *cases)]
    parser = argparse.ArgumentParser(description="Show what each pass of -O2 pays.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if not set(names) <= set(known):
        parser.error(f"the names are: {', '.join(known)}")
    for report, candidates in ((report_counts, programs), (report_cases, cases)):
        if chosen := [program for program in candidates if program.name in names]:
            report(chosen)


if __name__ == "__main__":
    try:
        main()
    except Error as error:
        sys.exit(str(error))
