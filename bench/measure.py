"""Measures c89 beside gcc and tcc in one run, and prints Markdown tables.

    python -m bench.measure [--runs N] [NAME...]

It uses the c89 that is installed beside this Python, and the machinery of `c89 bench`: outputs must
agree before anything is timed, and runs are interleaved. Times are medians.
"""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from c89.core.bench.campaign import Campaign
from c89.core.bench.comparison import compare
from c89.core.bench.estimates import Ratio
from c89.core.bench.plan import Plan, Program, Side
from c89.core.bench.timing import Run, in_turn, run_timed
from c89.core.bench.workloads import shipped_programs
from c89.core.errors import Error
from c89.core.version import version_line

BENCH = Path(__file__).resolve().parent
C89 = str(Path(sys.executable).with_name("c89"))
DUKTAPE = (
    "-I/usr/share/duktape",
    "-DDUK_VA_COPY(d,s)=va_copy(d,s)",
    "/usr/share/duktape/duktape.c",
)

REFERENCE = Side("gcc -O2", ("gcc", "-O2", "-w"), is_outside=True)
# As in a plain compile, colouring may hand a huge function to linear scan.
COLOURING = Side("c89 -O2", ("-O2", "--fallback"))
LINEAR_SCAN = Side("c89 -O2, linear scan", ("-O2", "--plugins=regalloc_linear"))
OTHERS = (
    COLOURING,
    LINEAR_SCAN,
    Side("c89 -O0", ("-O0",)),
    Side("gcc -O0", ("gcc", "-O0", "-w"), is_outside=True),
    Side("tcc", ("tcc", "-w"), is_outside=True),
)

PROGRAMS = (
    *shipped_programs(),
    Program("enough", ("/usr/share/doc/zlib1g-dev/examples/enough.c",), ("200", "9", "15")),
    Program(
        "duktape",
        (*DUKTAPE, str(BENCH / "workloads/duktape_main.c"), "-lm"),
        (str(BENCH / "workloads/workload.js"),),
    ),
)
COMPILES = {"duktape.c": ("-c", *DUKTAPE), "hello.c": (str(BENCH.parent / "examples/hello.c"),)}

_LIMIT_SECONDS = 600


def measure(command: Sequence[str | Path]) -> Run:
    words = [str(word) for word in command]
    run = run_timed(words, _LIMIT_SECONDS)
    if run.status != 0:
        sys.exit(f"{' '.join(words)} failed with {run.failure}")
    return run


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def with_interval(ratio: Ratio) -> str:
    interval = "" if ratio.low is None else f" ({ratio.low:.2f} to {ratio.high:.2f})"
    return f"{ratio.value:.2f}×{interval}"


def report_run_times(campaign: Campaign) -> None:
    print_heading("run time", REFERENCE.label, *(side.label for side in OTHERS))
    columns = [compare(campaign, side, REFERENCE, 1).run for side in OTHERS]
    for rows in zip(*(column.rows for column in columns)):
        ratios = (f"{row.ratio.value:.2f}×" for row in rows)
        print_row(rows[0].workload, f"{rows[0].baseline_median:.2f} s", *ratios)
    print_row("geometric mean", "", *(with_interval(column.geometric_mean) for column in columns))


def report_allocators(campaign: Campaign) -> None:
    figures = ("spills", "reloads", "weighted_spills", "weighted_reloads")
    titles = (name.replace("_", " ") for name in figures)
    print_heading("linear scan → colouring", "run time", "allocation time", *titles, "hand-overs")
    run = compare(campaign, COLOURING, LINEAR_SCAN, 1).run
    for row in run.rows:
        records = [campaign.records[row.workload][side] for side in (LINEAR_SCAN, COLOURING)]
        seconds = (statistics.median(record.seconds_in(["regalloc"])) for record in records)
        print_row(
            row.workload,
            f"{row.ratio.value:.2f}×",
            " → ".join(f"{each * 1000:,.1f}" for each in seconds) + " ms",
            *(" → ".join(f"{each.totals()[name]:,.0f}" for each in records) for name in figures),
            str(len(records[1].hand_overs)),
        )
    print_row("geometric mean", with_interval(run.geometric_mean), *[""] * (len(figures) + 2))


def report_compile_times(names: list[str], runs: int, scratch: Path) -> None:
    print_heading(
        "compile time",
        *("gcc, CPU", "c89, CPU", "ratio"),
        *("gcc, wall", "c89, wall", "ratio"),
        *("gcc's memory", "c89's memory"),
    )
    for name in names:
        for level in ("-O2", "-O0"):
            words = (level, "-w", *COMPILES[name], "-o", scratch / "output")
            results: dict[str, list[Run]] = {"gcc": [], C89: []}
            for number in range(runs):
                for compiler in in_turn(list(results), number):
                    results[compiler].append(measure((compiler, *words)))
            cells = []
            for clock in ("cpu_seconds", "wall_seconds"):
                gcc, ours = (
                    statistics.median(getattr(run, clock) for run in side)
                    for side in results.values()
                )
                cells += [f"{gcc:.3f} s", f"{ours:.3f} s", f"{ours / gcc:.2f}×"]
            cells += [f"{max(run.megabytes for run in side):.0f} MB" for side in results.values()]
            print_row(f"{name} {level}", *cells)


def main() -> None:
    known = [*(program.name for program in PROGRAMS), *COMPILES]
    parser = argparse.ArgumentParser(description="Measure c89 beside gcc and tcc.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--compile-runs", type=int, default=1, help="for the allocation times")
    options = parser.parse_args()
    names = options.names or known
    if not set(names) <= set(known):
        parser.error(f"the names are: {', '.join(known)}")
    if min(options.runs, options.compile_runs) < 1:
        parser.error("there must be at least one run")
    print(version_line())
    programs = [program for program in PROGRAMS if program.name in names]
    if programs:
        campaign = Campaign(
            Plan((REFERENCE, *OTHERS), programs, options.runs, options.compile_runs)
        )
        campaign.run()
        report_run_times(campaign)
        report_allocators(campaign)
    compiles = [name for name in names if name in COMPILES]
    if compiles:
        with tempfile.TemporaryDirectory() as scratch:
            report_compile_times(compiles, options.runs, Path(scratch))


if __name__ == "__main__":
    try:
        main()
    except Error as error:
        sys.exit(str(error))
