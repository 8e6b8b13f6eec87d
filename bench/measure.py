"""Measures c89 beside gcc in one run, and prints Markdown tables.

    python -m bench.measure [--runs N] [NAME...]

It uses the c89 that is installed beside this Python. Outputs must agree before anything is timed,
runs are interleaved, and each figure is the median of CPU time, child processes included.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
C89 = str(Path(sys.executable).with_name("c89"))
DUKTAPE = Path("/usr/share/duktape")
DUKTAPE_FLAGS = (f"-I{DUKTAPE}", "-DDUK_VA_COPY(d,s)=va_copy(d,s)")

REFERENCE = "gcc -O2"
COMPILERS = {
    REFERENCE: ("gcc", "-O2"),
    "c89 -O2": (C89, "-O2"),
    "c89 -O2, linear scan": (C89, "-O2", "--plugins=regalloc_linear"),
    "c89 -O0": (C89, "-O0"),
    "gcc -O0": ("gcc", "-O0"),
}

Command = tuple[str | Path, ...]


@dataclass(frozen=True)
class Workload:
    build: Command
    arguments: Command = ()


@dataclass(frozen=True)
class Measurement:
    output: bytes
    seconds: float
    megabytes: float


WORKLOADS = {
    **{path.stem: Workload((path,)) for path in sorted(BENCH.parent.glob("core/bench/programs/*.c"))},
    "enough": Workload(("/usr/share/doc/zlib1g-dev/examples/enough.c",), ("200", "9", "15")),
    "duktape": Workload(
        (*DUKTAPE_FLAGS, DUKTAPE / "duktape.c", BENCH / "workloads/duktape_main.c"),
        (BENCH / "workloads/workload.js",),
    ),
}
COMPILES: dict[str, Command] = {
    "duktape.c": ("-c", *DUKTAPE_FLAGS, DUKTAPE / "duktape.c"),
    "hello.c": (BENCH.parent / "examples/hello.c",),
}


def measure(command: Command) -> Measurement:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Measurement(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def interleaved(commands: dict[str, Command], runs: int) -> dict[str, Measurement]:
    rounds = [{side: measure(command) for side, command in commands.items()} for _ in range(runs)]
    return {
        side: Measurement(
            rounds[0][side].output,
            statistics.median(each[side].seconds for each in rounds),
            max(each[side].megabytes for each in rounds),
        )
        for side in commands
    }


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def report_run_times(names: list[str], runs: int, scratch: Path) -> None:
    others = [side for side in COMPILERS if side != REFERENCE]
    print_heading("run time", REFERENCE, *others)
    ratios: dict[str, list[float]] = {side: [] for side in others}
    for name in names:
        workload = WORKLOADS[name]
        commands: dict[str, Command] = {}
        for index, (side, compiler) in enumerate(COMPILERS.items()):
            program = scratch / f"{name}{index}"
            measure((*compiler, "-w", *workload.build, "-lm", "-o", program))
            commands[side] = (program, *workload.arguments)
        if len({measure(command).output for command in commands.values()}) != 1:
            sys.exit(f"the builds of {name} disagree")
        results = interleaved(commands, runs)
        for side in others:
            ratios[side].append(results[side].seconds / results[REFERENCE].seconds)
        cells = [f"{ratios[side][-1]:.2f}×" for side in others]
        print_row(name, f"{results[REFERENCE].seconds:.2f} s", *cells)
    means = [f"{statistics.geometric_mean(ratios[side]):.2f}×" for side in others]
    print_row("geometric mean", "", *means)


def report_compile_times(names: list[str], runs: int, scratch: Path) -> None:
    print_heading("compile time", "gcc", "c89", "ratio", "gcc's memory", "c89's memory")
    for name in names:
        for level in ("-O2", "-O0"):
            words = (level, "-w", *COMPILES[name], "-o", scratch / "output")
            results = interleaved({"gcc": ("gcc", *words), "c89": (C89, *words)}, runs)
            gcc, ours = results["gcc"], results["c89"]
            print_row(
                f"{name} {level}",
                f"{gcc.seconds:.3f} s",
                f"{ours.seconds:.3f} s",
                f"{ours.seconds / gcc.seconds:.2f}×",
                f"{gcc.megabytes:.0f} MB",
                f"{ours.megabytes:.0f} MB",
            )


def main() -> None:
    known = [*WORKLOADS, *COMPILES]
    parser = argparse.ArgumentParser(description="Measure c89 beside gcc.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    names = options.names or known
    if not set(names) <= set(known):
        parser.error(f"the names are: {', '.join(known)}")
    print(measure((C89, "--version")).output.decode().strip())
    with tempfile.TemporaryDirectory() as scratch:
        for table, report in ((WORKLOADS, report_run_times), (COMPILES, report_compile_times)):
            chosen = [name for name in names if name in table]
            if chosen:
                report(chosen, options.runs, Path(scratch))


if __name__ == "__main__":
    main()
